// Package taquin solves sliding-tile puzzles of any size, to any goal.
//
// A [Solver] picks an engine for each board, and says whether its answer is proved shortest.
package taquin

import (
	"cmp"
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/near"
	"github.com/taquin/taquin/internal/search"
)

// A Solver owns tables, threads and memory. It is safe for concurrent use.
type Solver struct {
	crew *search.Crew
}

// New returns a Solver. It loads and builds nothing until a board needs it.
func New(config Config) *Solver {
	return &Solver{crew: search.NewCrew(cmp.Or(config.Threads, runtime.GOMAXPROCS(0)))}
}

// DefaultCacheDir is TAQUIN_CACHE, or else a folder in the user's cache folder. It is empty if there is neither.
func DefaultCacheDir() string {
	if dir := os.Getenv("TAQUIN_CACHE"); dir != "" {
		return dir
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "taquin")
}

// Threads is the most threads that the Solver's searches share.
func (s *Solver) Threads() int { return s.crew.Size() }

// Close frees the tables.
func (s *Solver) Close() error { return nil }

// Solve finds moves that turn start into goal.
//
// If there are none, the error is a [*board.UnsolvableError]. If ctx ends first,
// Solve returns the best solution so far together with the context's error.
func (s *Solver) Solve(ctx context.Context, start, goal board.Board, options Options) (Result, error) {
	began := time.Now()
	if err := board.Check(start, goal); err != nil {
		return Result{}, err
	}
	bounds := search.NewBounds(options.Within)
	near.Prove(ctx, start, goal, bounds, math.MaxInt64)
	moves, found := bounds.Best()
	if end, err := start.Replay(moves); found && (err != nil || !end.Equal(goal)) {
		return Result{}, errors.New("the solution does not replay")
	}
	return Result{moves, bounds.Lower(), bounds.Lower() == bounds.Upper(), bounds.Nodes(), time.Since(began)}, ctx.Err()
}
