// Package taquin solves sliding-tile puzzles of any size, to any goal.
//
// A [Solver] picks an engine for each board, and says whether its answer is proved shortest.
package taquin

import (
	"context"
	"fmt"
	"runtime"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/cache"
	"github.com/taquin/taquin/internal/exact"
	"github.com/taquin/taquin/internal/optimal"
	"github.com/taquin/taquin/internal/search"
	"github.com/taquin/taquin/internal/variant"
)

// A Solver owns tables, threads and memory. It is safe for concurrent use.
type Solver struct {
	crew     *search.Crew
	store    *cache.Store
	prover   *optimal.Engine
	variants *variant.Engine
	complete [exact.MaxCells/2 - 1][exact.MaxCells/2 - 1][exact.MaxCells]completeTable // by width, height and the goal's blank
}

// New returns a Solver. It loads and builds nothing until a board needs it.
func New(config Config) *Solver {
	if config.Threads <= 0 {
		config.Threads = runtime.GOMAXPROCS(0)
	}
	crew := search.NewCrew(config.Threads)
	store := cache.New(config.CacheDir, config.Memory, crew)
	s := &Solver{crew: crew, store: store, prover: optimal.New(store), variants: variant.New(store)}
	runtime.AddCleanup(s, (*cache.Store).DropIdle, store)
	return s
}

// Threads is the most threads that the Solver's searches share.
func (s *Solver) Threads() int { return s.crew.Size() }

// Close frees the tables that no running search is using. The error is always nil.
func (s *Solver) Close() error {
	s.store.DropIdle()
	return nil
}

// Solve finds moves that turn start into goal, or into any board that meets it (see [board.Board.Meets]).
//
// If there are none, the error is a [*board.UnsolvableError]. If ctx ends first,
// Solve returns the best solution so far together with the context's error.
// Running out of Options.Time is no error.
func (s *Solver) Solve(ctx context.Context, start, goal board.Board, options Options) (Result, error) {
	began := time.Now()
	if err := board.Check(start, goal); err != nil {
		return Result{}, err
	}
	if !classic(goal, options.Metric) {
		return s.solveVariant(ctx, start, goal, options)
	}
	if err := options.Check(goal); err != nil {
		return Result{}, err
	}
	var result Result
	var err error
	if table := s.completeTable(goal, &options); table != nil {
		moves := table.Solve(start, goal)
		result = Result{Moves: moves, LowerBound: moves.Len(), Optimal: true}
	} else {
		job := job{Solver: s, start: start, goal: goal, Options: options, began: began, bounds: search.NewBounds(options.Within)}
		result, err = job.run(ctx)
	}
	if fault := checkSolution(start, goal, result.Moves); fault != nil || result.LowerBound > result.Moves.Len() {
		return Result{}, fmt.Errorf("internal error: a solution of %d moves, with a bound of %d, fails its check", result.Moves.Len(), result.LowerBound)
	}
	result.Elapsed = time.Since(began)
	return result, err
}
