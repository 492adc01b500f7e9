package lab

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/taquin/taquin/board"
)

// Result is a solution, and what it cost. All but Elapsed is the same in every run.
type Result struct {
	Moves board.Moves
	// Guaranteed is true when the method, with its heuristic, always finds a shortest path.
	Guaranteed bool
	// LowerBound is a length that no solution is below.
	LowerBound int
	// Optimal is true when the solution is known to be shortest: its length is LowerBound.
	Optimal bool

	// Expanded counts the times that a board's children were listed.
	Expanded int64
	// Generated counts those children. The move that undoes the last one is never tried.
	Generated int64
	// Stored counts the different boards kept; for a method without a store, those on its longest path.
	Stored int64
	// Bytes estimates the most memory held, apart from the heuristic's tables.
	Bytes   int64
	Elapsed time.Duration
}

// BranchingFactor is the effective branching factor: the b for which a uniform tree as deep as the
// solution has as many nodes as were generated, b + b² + … + bᵈ. It is 0 if there are no moves.
func (r Result) BranchingFactor() float64 {
	depth, nodes := float64(r.Moves.Len()), float64(r.Generated)
	if depth == 0 {
		return 0
	}
	low, high := 1.0, nodes
	for high-low > 1e-9*high {
		if b := (low + high) / 2; b*(math.Pow(b, depth)-1)/(b-1) < nodes {
			low = b
		} else {
			high = b
		}
	}
	return high
}

// Why a search may stop, besides the end of its context.
var (
	ErrMemory  = errors.New("reached the memory limit")
	ErrDeadEnd = errors.New("ran out of boards to expand")
)

// A StoppedError says why a search ended without a solution, and what might find one.
type StoppedError struct {
	// Cause is [ErrMemory], [ErrDeadEnd] or the context's error.
	Cause      error
	Suggestion string
}

func (e *StoppedError) Error() string { return fmt.Sprintf("%s; %s", e.Reason(), e.Suggestion) }

func (e *StoppedError) Unwrap() error { return e.Cause }

// Reason puts the cause in words.
func (e *StoppedError) Reason() string {
	switch {
	case errors.Is(e.Cause, context.DeadlineExceeded):
		return "reached the time limit"
	case errors.Is(e.Cause, context.Canceled):
		return "was interrupted"
	}
	return e.Cause.Error()
}

func (s *Searcher) stopped(cause error) error {
	return &StoppedError{cause, s.suggestion(cause)}
}

func (s *Searcher) suggestion(cause error) string {
	o, noMemory := s.options, errors.Is(cause, ErrMemory)
	switch {
	case errors.Is(cause, ErrDeadEnd):
		return "try a wider beam"
	case noMemory && o.Store == Cantor:
		return "try the hash store, which takes room only for the boards that it sees"
	case !o.Method.Informed():
		return "try idastar, which is guided by a heuristic and keeps only its path"
	case o.Method == Beam:
		return "try a narrower beam, or the linear-conflict heuristic"
	case !o.Method.Exact():
		return "try beam, or the linear-conflict heuristic"
	case noMemory && o.Method == AStar:
		return "try idastar, which keeps only its path"
	case o.Heuristic.Name != patternName && s.goal.Size().Cells() <= patternCells:
		return "try the pattern heuristic, or wastar or beam if a longer path will do"
	}
	return "try wastar or beam, if a longer path will do"
}
