package taquin

import (
	"context"
	"errors"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/anytime"
	"github.com/taquin/taquin/internal/pattern"
	"github.com/taquin/taquin/internal/search"
)

// ErrNotASolution reports legal moves that do not end at the goal.
var ErrNotASolution = errors.New("the moves do not reach the goal")

// A Stretch says that the old moves from OldFrom up to, but without, OldTo
// became the new moves from NewFrom to NewTo. Indexes count from 0.
type Stretch struct{ OldFrom, OldTo, NewFrom, NewTo int }

// Shorten improves a solution, and lists in order the stretches that it replaced, each by
// a shorter one. All other moves are kept. The options mean what they do for [Solver.Solve].
//
// If the moves are no solution, the error is a [*board.IllegalMoveError] or [ErrNotASolution].
// If ctx ends first, Shorten returns the best solution so far together with the context's error.
func (s *Solver) Shorten(ctx context.Context, start, goal board.Board, moves board.Moves, options Options) (Result, []Stretch, error) {
	began := time.Now()
	if err := board.Check(start, goal); err != nil {
		return Result{}, nil, err
	}
	if err := checkSolution(start, goal, moves); err != nil {
		return Result{}, nil, err
	}
	shorten := s.shortenClassic
	if !classic(goal, options.Metric) {
		shorten = s.shortenVariant
	}
	result, replaced, err := shorten(ctx, start, goal, moves, options)
	if err != nil && ctx.Err() == nil {
		return Result{}, nil, err
	}
	if checkSolution(start, goal, result.Moves) != nil {
		return Result{}, nil, errors.New("the shortened solution does not replay")
	}
	stretches := make([]Stretch, len(replaced))
	for i, stretch := range replaced {
		stretches[i] = Stretch(stretch)
	}
	result.Optimal, result.Elapsed = result.Length() == result.LowerBound, time.Since(began)
	return result, stretches, err
}

func (s *Solver) shortenClassic(ctx context.Context, start, goal board.Board, moves board.Moves, options Options) (Result, []anytime.Stretch, error) {
	began, best := time.Now(), anytime.Unloop(start, moves)
	solving, polishing := splitBudget(options, start.Size())
	result, err := s.Solve(ctx, start, goal, solving)
	if err != nil && ctx.Err() == nil {
		return Result{}, nil, err
	}
	if checkSolution(start, goal, result.Moves) == nil {
		best, _ = anytime.Splice(start, best, result.Moves)
	}
	if err == nil && (polishing.Time > 0 || polishing.Effort > 0) {
		polisher := job{Solver: s, Options: polishing, start: start, goal: goal, began: began, bounds: search.NewBounds(options.Within)}
		polisher.bounds.Raise(result.LowerBound)
		polisher.bounds.Count(result.Nodes)
		polisher.polish(ctx, best, moves.Len())
		result, err = polisher.result(), ctx.Err()
		best = result.Moves
	}
	var replaced []anytime.Stretch
	result.Moves, replaced = anytime.Splice(start, moves, best)
	return result, replaced, err
}

// splitBudget gives half of a large board's budget to a fresh solution, which beats a poor one by far,
// and the rest to stretches of the better of the two. On a small board the fresh one is as good as any.
func splitBudget(options Options, size board.Size) (solving, polishing Options) {
	if size.Cells() <= pattern.MaxCells || options.Optimal {
		return options, Options{}
	}
	if options.Time == 0 && options.Effort == 0 {
		options.Time = defaultTime
	}
	solving, polishing = options, options
	solving.Time, solving.Effort = options.Time-options.Time/2, options.Effort-options.Effort/2
	polishing.Effort = solving.Effort
	return solving, polishing
}

// polish shortens a solution until the job's time, counted from when it began, or its effort is spent.
func (j *job) polish(ctx context.Context, moves board.Moves, given int) {
	j.crew.Enter()
	defer j.crew.Leave()
	if j.Time > 0 {
		const splice = 40 * time.Nanosecond // for each move, kept back to find the stretches
		var cancel context.CancelFunc
		j.deadline = j.began.Add(j.Time - time.Duration(given)*splice)
		ctx, cancel = context.WithDeadline(ctx, j.deadline)
		defer cancel()
	}
	j.bounds.Offer(moves)
	j.bounds.Begin("shortening stretches", 0)
	defer watch(j.Progress, &j.bounds.Status, j.result)()
	memory, release := j.store.ReserveShare()
	defer release()
	budget := anytime.Budget{Crew: j.crew, Memory: memory, Deadline: j.deadline, Effort: j.Effort}
	anytime.Polish(ctx, j.start, j.goal, moves, j.bounds, budget)
}

func checkSolution(start, goal board.Board, moves board.Moves) error {
	end, err := start.Replay(moves)
	if err == nil && !end.Equal(goal) && !end.Meets(goal) { // Equal first, which shows in a batch of small boards
		return ErrNotASolution
	}
	return err
}
