package variant

import (
	"context"
	"math"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/anytime"
	"github.com/taquin/taquin/internal/search"
)

// Construct returns some solution, in time in proportion to its length. The board must be solvable.
func Construct(start, goal board.Board) board.Moves {
	moves, _ := trim(start, goal, anytime.Construct(assign(start, goal)))
	return moves
}

// Improve offers ever shorter solutions of a board of any size, until the budget is spent,
// ctx ends or the bounds are settled. The bounds must already have a solution.
func Improve(ctx context.Context, start, goal board.Board, bounds *Bounds, budget anytime.Budget) {
	m := improver{start, goal, bounds, budget}
	switch {
	case budget.Effort > 0:
		m.turn(ctx, time.Duration(min(budget.Effort, math.MaxInt32))*100*time.Millisecond)
	case budget.Deadline.IsZero():
		for slice := 50 * time.Millisecond; ctx.Err() == nil && !bounds.Settled(); slice *= 4 {
			m.turn(ctx, slice)
			proving, cancel := context.WithTimeout(ctx, 2*slice)
			bounds.Begin("raising the lower bound", 0)
			ProveNear(proving, start, goal, bounds, math.MaxInt64)
			cancel()
		}
	default:
		// A short turn first tells the long one how many moves to expect.
		if time.Until(budget.Deadline) > time.Duration(bounds.Upper())*20*time.Microsecond {
			m.turn(ctx, time.Until(budget.Deadline)/8)
		}
		m.turn(ctx, time.Until(budget.Deadline))
	}
}

type improver struct {
	start, goal board.Board
	bounds      *Bounds
	budget      anytime.Budget
}

// until returns a context that ends at this time, unless the work is fixed.
func (m *improver) until(ctx context.Context, end time.Time) (context.Context, context.CancelFunc) {
	if m.budget.Effort > 0 {
		return context.WithCancel(ctx)
	}
	return context.WithDeadline(ctx, end)
}

// turn builds a fresh solution, and then looks for shortcuts in the best one.
func (m *improver) turn(ctx context.Context, slice time.Duration) {
	const nodeTime = 60 * time.Nanosecond
	if m.bounds.Settled() {
		return
	}
	m.bounds.Begin("looking for a shorter solution", 0)
	began, size, metric := time.Now(), m.start.Size(), m.bounds.Metric
	branches := 3
	if metric == board.MultiTile {
		branches = (size.Width + size.Height) / 2
	}
	level := time.Duration(branches)*nodeTime + time.Duration(size.Cells())*time.Nanosecond/8
	width := int(slice/3/level) / min(m.bounds.Upper(), 8*m.bounds.Lower()+20)
	var moves board.Moves
	// A beam that has no time to get near the goal only takes time from the single-tile engine.
	if metric == board.MultiTile && width > 0 || hasOpenCells(m.goal) {
		limited, cancel := m.until(ctx, began.Add(slice/2))
		var nodes int64
		moves, nodes = approach(limited, m.start, m.goal, metric, width, m.budget.Memory)
		cancel()
		m.bounds.Count(nodes)
	}
	forShortcuts := slice / 4
	if width == 0 { // too little to pass over so long a solution
		forShortcuts = slice / 32
	}
	m.finish(ctx, moves, began.Add(slice-forShortcuts))

	limited, cancel := m.until(ctx, began.Add(slice))
	defer cancel()
	left := int64(math.MaxInt64)
	if m.budget.Effort > 0 {
		left = int64(forShortcuts / nodeTime)
	}
	for radius := 2; radius <= widestRadius && left > 0 && limited.Err() == nil && !m.bounds.Settled(); {
		best, before := m.bounds.Best()
		shorter, nodes := shortcuts(limited, m.start, m.goal, best, metric, radius, left, m.budget.Memory)
		if m.bounds.Count(nodes); shorter.Len() != best.Len() || metric.Length(shorter) < before {
			m.offer(shorter)
		}
		if left -= nodes; before-m.bounds.Upper() <= before/200 {
			radius++
		}
	}
}

func hasOpenCells(goal board.Board) bool {
	for cell := range goal.Size().Cells() {
		if goal.IsAny(cell) {
			return true
		}
	}
	return false
}

// finish has the single-tile engine carry on from where the moves lead.
func (m *improver) finish(ctx context.Context, moves board.Moves, end time.Time) {
	if here, _ := m.start.Replay(moves); !here.Meets(m.goal) {
		from, to := assign(here, m.goal)
		rest, budget := search.NewBounds(0), m.budget
		if known, _ := m.bounds.Best(); moves.Len() == 0 && m.goal.Plain() {
			rest.Offer(known) // spares it constructing the same again
		}
		budget.Deadline, budget.Effort = end, (budget.Effort+1)/2
		anytime.Improve(ctx, from, to, rest, budget)
		m.bounds.Count(rest.Nodes())
		best, _ := rest.Best()
		moves.Extend(best)
	}
	m.offer(moves)
}

// offer checks the moves first, since a shortcut rests on hashes.
func (m *improver) offer(moves board.Moves) {
	if _, err := m.start.Replay(moves); err == nil {
		if moves, ok := trim(m.start, m.goal, moves); ok {
			m.bounds.Offer(moves)
		}
	}
}
