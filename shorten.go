package taquin

import (
	"context"
	"errors"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/anytime"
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
	best := anytime.Unloop(start, moves)
	result, err := s.Solve(ctx, start, goal, options)
	if err != nil && ctx.Err() == nil {
		return Result{}, nil, err
	}
	if checkSolution(start, goal, result.Moves) == nil {
		best, _ = anytime.Splice(start, best, result.Moves)
	}
	best, replaced := anytime.Splice(start, moves, best)
	if checkSolution(start, goal, best) != nil {
		return Result{}, nil, errors.New("the shortened solution does not replay")
	}
	stretches := make([]Stretch, len(replaced))
	for i, stretch := range replaced {
		stretches[i] = Stretch(stretch)
	}
	result.Moves, result.Optimal, result.Elapsed = best, best.Len() == result.LowerBound, time.Since(began)
	return result, stretches, err
}

func checkSolution(start, goal board.Board, moves board.Moves) error {
	end, err := start.Replay(moves)
	if err == nil && !end.Equal(goal) {
		return ErrNotASolution
	}
	return err
}
