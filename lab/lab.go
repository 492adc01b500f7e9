// Package lab holds the textbook searches, written to be read, measured and compared.
//
// A search is a [Method], a [Store] for the boards that it has seen, and a [Heuristic].
// Each method is written once, for any store, heuristic, shape and goal.
// To just solve boards, use the Solver of package taquin, which is far faster on hard ones.
package lab

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/cache"
)

// The values that [Options] left at zero stand for.
const (
	DefaultWeight = 2
	DefaultWidth  = 100
	DefaultMemory = 1 << 30
)

// Options describes a search. The zero value is A* with a hash store and Manhattan distance.
// A method ignores what it has no use for, as BFS does a heuristic.
type Options struct {
	Method Method
	// Store, if empty, is [Cantor] for BFS on up to 9 cells, and otherwise [Hash].
	Store     Store
	Heuristic Heuristic
	// Weight multiplies the heuristic in [WeightedAStar]. It is at least 1.
	Weight float64
	// Width is how many boards [Beam] keeps at each depth.
	Width int
	// Memory is the most bytes that one search may hold, apart from its heuristic's tables.
	Memory int64
	// Trace is called for each expansion. If it returns an error, so does the search.
	Trace func(Expansion) error
}

// Search runs one search: it is [Prepare] and [Searcher.Search] in one call.
func Search(ctx context.Context, start, goal board.Board, options Options) (Result, error) {
	if err := board.Check(start, goal); err != nil {
		return Result{}, err
	}
	searcher, err := Prepare(ctx, goal, options)
	if err != nil {
		return Result{}, err
	}
	return searcher.Search(ctx, start)
}

// ErrLooseGoal refuses a goal with repeated tiles, groups or cells that do not matter.
var ErrLooseGoal = errors.New("the lab needs a goal with a cell for each tile, since its stores rank permutations and its heuristics measure each tile's way home")

// A Searcher searches from many boards to one goal, and builds its heuristic's tables only once.
// It is safe for concurrent use if its heuristic and trace are.
type Searcher struct {
	options    Options
	goal       board.Board
	estimate   Estimator
	neighbours [][4]int
}

// Prepare builds what the options need for this goal, or says why they cannot work.
// If the context ends first, or the tables do not fit in memory, the error is a [*StoppedError].
func Prepare(ctx context.Context, goal board.Board, options Options) (*Searcher, error) {
	if !goal.Plain() {
		return nil, ErrLooseGoal
	}
	options, err := options.Resolve(goal.Size())
	if err != nil {
		return nil, err
	}
	s := &Searcher{options: options, goal: goal, neighbours: neighboursOf(goal.Size())}
	if options.Method.Informed() {
		const noTables = "try manhattan or linear-conflict, which have no tables to build"
		switch s.estimate, err = options.Heuristic.For(ctx, goal); {
		case err == nil:
		case ctx.Err() != nil:
			return nil, &StoppedError{ctx.Err(), noTables}
		case errors.Is(err, cache.ErrNoRoom):
			return nil, &StoppedError{ErrMemory, noTables}
		default:
			return nil, fmt.Errorf("the %s heuristic: %w", options.Heuristic.Name, err)
		}
	}
	return s, nil
}

// Search looks for moves that turn start into the goal, and replays them before it returns them.
//
// If there are none, it returns a [*board.UnsolvableError] at once. If the context ends,
// memory runs out or a beam dies out, it returns its counts together with a [*StoppedError].
func (s *Searcher) Search(ctx context.Context, start board.Board) (Result, error) {
	if err := board.Check(start, s.goal); err != nil {
		return Result{}, err
	}
	var (
		began  = time.Now()
		result Result
		err    error
	)
	if start.Size().Cells() <= packedCells {
		result, err = run(ctx, s, pack(start), pack(s.goal))
	} else {
		result, err = run(ctx, s, spell(start), spell(s.goal))
	}
	result.Elapsed, result.LowerBound = time.Since(began), board.Manhattan(start, s.goal)
	result.Guaranteed = s.options.Guaranteed()
	if err != nil {
		return result, err
	}
	if end, err := start.Replay(result.Moves); err != nil || !end.Equal(s.goal) {
		return Result{}, errors.New("the solution does not replay")
	}
	if result.Guaranteed {
		result.LowerBound = result.Moves.Len()
	}
	result.Optimal = result.LowerBound == result.Moves.Len()
	return result, nil
}

// Resolve returns the options as a search on this size uses them: defaults are filled in, and
// what the method ignores is cleared. Its error says why they cannot work.
func (o Options) Resolve(size board.Size) (Options, error) {
	r := Options{Method: cmp.Or(o.Method, AStar), Memory: cmp.Or(o.Memory, DefaultMemory), Trace: o.Trace}
	switch {
	case !slices.Contains(Methods(), r.Method):
		return r, fmt.Errorf("%q is not a method: choose from %v", r.Method, Methods())
	case o.Store != "" && !slices.Contains(Stores(), o.Store):
		return r, fmt.Errorf("%q is not a store: choose from %v", o.Store, Stores())
	case o.Weight != 0 && (o.Weight < 1 || math.IsNaN(o.Weight) || math.IsInf(o.Weight, 0)):
		return r, fmt.Errorf("the weight must be a number from 1 up, not %v", o.Weight)
	case o.Width < 0 || o.Memory < 0:
		return r, errors.New("the width and the memory cannot be negative")
	case size.Validate() != nil:
		return r, size.Validate()
	}
	if r.Method.Informed() {
		if r.Heuristic = o.Heuristic; r.Heuristic.For == nil {
			r.Heuristic = Manhattan()
		}
	}
	if r.Method == WeightedAStar {
		r.Weight = cmp.Or(o.Weight, DefaultWeight)
	}
	if r.Method == Beam {
		r.Width = cmp.Or(o.Width, DefaultWidth)
	}
	if r.Method.KeepsStates() {
		r.Store = cmp.Or(o.Store, defaultStore(r.Method, size))
	}
	return r, r.Store.check(size)
}

// Guaranteed reports whether a search with these options, once resolved, always finds a shortest path.
func (o Options) Guaranteed() bool {
	exact := o.Method.Exact() || o.Method == WeightedAStar && o.Weight == 1
	return exact && (!o.Method.Informed() || o.Heuristic.Admissible)
}
