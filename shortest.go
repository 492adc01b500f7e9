package taquin

import (
	"context"
	"fmt"
	"iter"
	"math/big"

	"github.com/taquin/taquin/board"
)

// First returns the shortest solution that comes first in the alphabet, with D < L < R < U, and a shorter slide before a longer.
// Unlike that of [Solver.Solve], it is always the same.
//
// It works as if options.Optimal were set. If more than options.Within moves are needed, the
// result is that of Solve. If options.Time runs out, the best so far comes with [ErrUnproved].
func (s *Solver) First(ctx context.Context, start, goal board.Board, options Options) (Result, error) {
	o := s.newOracle(ctx, goal, options)
	result, err := o.solve(start, options.Within)
	if err != nil || options.Within > 0 && result.LowerBound > options.Within {
		return result, err
	}
	var done board.Moves
	for left, rest := result.Length(), result.Moves; left > 0; left-- {
		known, after := firstSlide(rest, options.Metric)
		for slide, next := range options.Metric.Neighbours(start) {
			if n := done.Len(); n > 0 && slide.Move == done.At(n-1).Opposite() {
				continue
			}
			nearer := slide == known
			if rest = after; !nearer {
				if rest, nearer, err = o.reaches(next, left-1); err != nil {
					return o.total(result), err
				}
			}
			if nearer {
				done.Extend(slide.Moves())
				result.Moves, start = done.Clone(), next
				result.Moves.Extend(rest)
				break
			}
		}
	}
	return o.total(result), nil
}

// firstSlide splits a solution that is not empty after its first counted move.
func firstSlide(moves board.Moves, metric board.Metric) (first board.Slide, rest board.Moves) {
	for _, first = range metric.Slides(moves) {
		break
	}
	return first, moves.Slice(first.Tiles, moves.Len())
}

// Solutions holds every shortest solution of a board. They share the boards
// that they pass, so there may be far more of them than would fit in a list.
type Solutions struct {
	// Result has one of them, and the work of finding them all.
	Result
	start *waypoint
}

// A waypoint is a board on some shortest solution.
type waypoint struct {
	next  []leg   // in alphabetical order; none at the goal
	count big.Int // the shortest solutions from here
}

type leg struct {
	board.Slide
	to *waypoint
}

// maxWaypointCells bounds the memory of one Solutions to about 200 MB.
const maxWaypointCells = 1 << 24

// AllShortest finds every shortest solution. It works as if options.Optimal were set.
// With an error, such as [ErrUnproved] when options.Time runs out, only the Result is filled in.
func (s *Solver) AllShortest(ctx context.Context, start, goal board.Board, options Options) (Solutions, error) {
	o := s.newOracle(ctx, goal, options)
	result, err := o.solve(start, 0)
	if err != nil {
		return Solutions{Result: result}, err
	}
	o.options.Expected += result.Length()
	c := charter{o, map[string]charted{}}
	first, err := c.chart(start.Labelled(goal), result.Moves)
	return Solutions{o.total(result), first}, err
}

type charter struct {
	*oracle
	known map[string]charted
}

// charted is a board next to, or on, a shortest solution.
type charted struct {
	distance int
	waypoint *waypoint
}

// chart links a board to all its neighbours that are nearer the goal. It is given one shortest solution.
func (c *charter) chart(b board.Board, path board.Moves) (*waypoint, error) {
	here, distance := new(waypoint), c.options.Metric.Length(path)
	c.known[b.String()] = charted{distance, here}
	if distance == 0 {
		here.count.SetInt64(1)
		return here, nil
	}
	if len(c.known)*max(b.Size().Cells(), 16) > maxWaypointCells {
		return nil, fmt.Errorf("the shortest solutions pass more than %d boards, too many to count", len(c.known))
	}
	first, after := firstSlide(path, c.options.Metric)
	for slide, next := range c.options.Metric.Neighbours(b) {
		seen, ok := c.known[next.String()]
		if !ok {
			rest, nearer, err := after, true, error(nil)
			if slide != first {
				rest, nearer, err = c.reaches(next, distance-1)
			}
			if nearer {
				seen.distance = distance - 1
				seen.waypoint, err = c.chart(next, rest)
			}
			if err != nil {
				return nil, err
			}
		}
		if seen.waypoint != nil && seen.distance < distance {
			here.next = append(here.next, leg{slide, seen.waypoint})
			here.count.Add(&here.count, &seen.waypoint.count)
		}
	}
	return here, nil
}

// Count says how many there are.
func (s Solutions) Count() *big.Int {
	if s.start == nil {
		return new(big.Int)
	}
	return new(big.Int).Set(&s.start.count)
}

// All yields them in alphabetical order.
func (s Solutions) All() iter.Seq[board.Moves] {
	return func(yield func(board.Moves) bool) {
		var (
			path board.Moves
			walk func(*waypoint) bool
		)
		walk = func(w *waypoint) bool {
			if len(w.next) == 0 {
				return yield(path.Clone())
			}
			for _, leg := range w.next {
				for range leg.Tiles {
					path.Push(leg.Move)
				}
				if !walk(leg.to) {
					return false
				}
				for range leg.Tiles {
					path.Pop()
				}
			}
			return true
		}
		if s.start != nil {
			walk(s.start)
		}
	}
}
