package taquin

import (
	"context"
	"errors"
	"time"

	"github.com/taquin/taquin/board"
)

// ErrUnproved says that a limit ended the search before it had proved what was asked.
var ErrUnproved = errors.New("the limit was reached before the proof was finished")

// An oracle answers many exact questions about distances to one goal, within one time limit.
type oracle struct {
	ctx      context.Context
	solver   *Solver
	goal     board.Board
	options  Options
	began    time.Time
	deadline time.Time // zero for none
	nodes    int64
}

func (s *Solver) newOracle(ctx context.Context, goal board.Board, options Options) *oracle {
	o := &oracle{ctx: ctx, solver: s, goal: goal, options: options, began: time.Now()}
	o.options.Optimal, o.options.Effort = true, 0
	o.restart()
	return o
}

// restart grants the whole time again.
func (o *oracle) restart() {
	if o.options.Time > 0 {
		o.deadline = time.Now().Add(o.options.Time)
	}
}

// solve proves a shortest solution or, if within is above zero, that more moves than that are needed.
func (o *oracle) solve(start board.Board, within int) (Result, error) {
	options := o.options
	if options.Within = within; !o.deadline.IsZero() {
		options.Time = max(time.Until(o.deadline), time.Nanosecond)
	}
	result, err := o.solver.Solve(o.ctx, start, o.goal, options)
	o.nodes += result.Nodes
	if err == nil && !result.Optimal && (within == 0 || result.LowerBound <= within) {
		err = ErrUnproved
	}
	return result, err
}

// expired returns why no more questions may be asked, or nil.
func (o *oracle) expired() error {
	if !o.deadline.IsZero() && time.Now().After(o.deadline) {
		return ErrUnproved
	}
	return o.ctx.Err()
}

// reaches returns a shortest solution, and true, if that has at most this many moves.
func (o *oracle) reaches(start board.Board, length int) (board.Moves, bool, error) {
	if err := o.expired(); err != nil || estimate(start, o.goal, o.options.Metric) > length {
		return board.Moves{}, false, err
	}
	if length == 0 {
		return board.Moves{}, true, nil
	}
	result, err := o.solve(start, length)
	return result.Moves, err == nil && result.Optimal && result.Length() <= length, err
}

// total puts all the work done so far into a result.
func (o *oracle) total(result Result) Result {
	result.Nodes, result.Elapsed = o.nodes, time.Since(o.began)
	return result
}
