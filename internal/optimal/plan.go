package optimal

import (
	"context"
	"errors"
	"fmt"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/cache"
	"github.com/taquin/taquin/internal/kernel"
	"github.com/taquin/taquin/internal/pattern"
	"github.com/taquin/taquin/internal/search"
)

// The two ends of a proof, and the boards that each has views of.
const (
	forward  = 0 // from the start, with views of the goal ahead
	backward = 1
)

// A Plan is a search that finds a solution of at most Length moves, if the shortest has from Least to Length.
// It pins all that its units must share, so that another process, or a later run, can do any of them.
type Plan struct {
	Size          board.Size
	Start, Goal   []board.Tile
	Least, Length int
	// Partitions are the views of the goal, then the views of the start.
	Partitions [2][]pattern.Partition
	Automaton  int
	// Budgets are the detours that the forward and the backward search allow in their first Half moves.
	// Below zero, that search is left out.
	Budgets [2]int
	Half    int
	// Each search is expanded until a layer has Frontier nodes. A unit is Share of those in a row, with all below them.
	Frontier, Share int
	// Units counts the units, and Fingerprint sums their roots. A process that gets others must not take part.
	Units       int
	Fingerprint uint64
	// Nodes is about how many the whole search generates.
	Nodes float64
}

// TwoEnded reports whether the plan shares the detours between two searches.
func (p *Plan) TwoEnded() bool { return p.Half > 0 }

func (p *Plan) boards() (start, goal board.Board, err error) {
	start, errStart := board.New(p.Size, p.Start)
	goal, errGoal := board.New(p.Size, p.Goal)
	return start, goal, errors.Join(errStart, errGoal)
}

// ErrMismatch means that a plan was made by a version that cuts the search differently.
var ErrMismatch = errors.New("the plan's units differ from this version's")

// An Outcome is what one unit found.
type Outcome struct {
	Nodes int64
	// Moves is a solution, if Solved. The unit stops at the first that it meets.
	Moves  board.Moves
	Solved bool
}

// forwardOf turns a path that one end found into a solution.
func forwardOf(end int, path board.Moves) board.Moves {
	if end == backward {
		return path.Inverse()
	}
	return path
}

func (o *Outcome) offer(moves board.Moves) {
	if !o.Solved || moves.Len() < o.Moves.Len() {
		o.Moves, o.Solved = moves, true
	}
}

// Work is a plan with its tables open and its units cut. Its units may run side by side.
type Work struct {
	Plan
	// Above is what the search found above the units' roots.
	Above Outcome

	engine    *Engine
	trees     [2]*kernel.Tree
	frontiers [2]*kernel.Queue
	release   func()
}

// Open prepares to run the units of a plan that was made elsewhere. The caller must close the work.
func (e *Engine) Open(ctx context.Context, plan Plan, status *search.Status) (work *Work, err error) {
	lease := e.store.Lease(status)
	defer func() {
		if err != nil {
			lease.Release()
		}
	}()
	o, err := plan.outlook(ctx, lease)
	if err != nil {
		return nil, err
	}
	if work, err = e.cut(ctx, plan, o); err != nil {
		return nil, err
	}
	if work.release = lease.Release; work.Units != plan.Units || work.Fingerprint != plan.Fingerprint {
		return nil, ErrMismatch
	}
	return work, nil
}

// Close lets go of the tables. No unit may be running.
func (w *Work) Close() { w.release() }

// outlook checks a plan that comes from outside, and opens what it names.
func (p *Plan) outlook(ctx context.Context, lease *cache.Lease) (*outlook, error) {
	start, goal, err := p.boards()
	if err == nil {
		err = errors.Join(board.Check(start, goal), checkPins(p.Size, p.Partitions[forward], p.Automaton), checkPins(p.Size, p.Partitions[backward], p.Automaton))
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrMismatch, err)
	}
	o := &outlook{boards: [2]board.Board{start, goal}, lease: lease}
	for end, partitions := range p.Partitions {
		if err := o.look(ctx, end, partitions); err != nil {
			return nil, err
		}
		if partitions == nil && p.Budgets[end] >= 0 {
			return nil, ErrMismatch
		}
	}
	if p.Length < o.estimate() || p.Half > p.Least/2 || p.Length > kernel.MaxLength || p.Share < 1 || p.Frontier > maxFrontier || p.Automaton == 0 {
		return nil, ErrMismatch
	}
	return o, o.prune(ctx, p.Automaton)
}

// cut expands each end to its frontier, and numbers the units: the forward search's come first.
func (e *Engine) cut(ctx context.Context, plan Plan, o *outlook) (*Work, error) {
	w := &Work{Plan: plan, engine: e, release: func() {}}
	w.Units, w.Fingerprint = 0, 0
	var above [2]Outcome
	var sums [2]uint64
	e.crew.Each(2, func(_, end int) bool {
		if w.frontiers[end] = new(kernel.Queue); plan.Budgets[end] < 0 {
			return true
		}
		w.trees[end] = o.end(end, plan.TwoEnded()).Tree(kernel.Limits{Length: plan.Length, Budget: plan.Budgets[end], Half: plan.Half})
		s := kernel.NewSearcher() // not from the pool: the frontier keeps its blocks
		s.Use(w.trees[end])
		s.Found = func(moves board.Moves) { above[end].offer(forwardOf(end, moves)) }
		w.frontiers[end], sums[end] = frontier(ctx, s, plan.Frontier)
		above[end].Nodes = s.Nodes
		return true
	})
	for end := range above {
		w.Units += w.unitsOf(end)
		w.Fingerprint = mix(w.Fingerprint + sums[end])
		if w.Above.Nodes += above[end].Nodes; above[end].Solved {
			w.Above.offer(above[end].Moves)
		}
	}
	return w, ctx.Err()
}

func (w *Work) unitsOf(end int) int { return (w.frontiers[end].Len() + w.Share - 1) / w.Share }

// Run searches one unit, from 0 to Units-1. If ctx ends first, it returns that error, and the unit is not done.
// Now and then it passes count the nodes generated since the last time.
func (w *Work) Run(ctx context.Context, unit int, count func(nodes int64)) (Outcome, error) {
	// Neighbouring units are alike. Taking them in a scattered order makes the share
	// done a fair measure of progress, and lets both ends try their luck early.
	end, index := forward, int(int64(unit)*scatter%int64(w.Units))
	if index >= w.unitsOf(forward) {
		end, index = backward, index-w.unitsOf(forward)
	}
	roots := w.frontiers[end]
	return w.engine.walk(ctx, w.trees[end], end, count, func(s *kernel.Searcher) *kernel.Queue {
		return s.Copy(roots, index*w.Share, min((index+1)*w.Share, roots.Len()))
	})
}

// scatter is a prime above any count of units, so multiplying by it permutes them.
const scatter = 2_654_435_761
