// Package anytime finds short solutions for boards of any size, without proving them shortest.
package anytime

//go:generate go test -run TestFit -fit weights.go

import (
	"context"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/search"
)

// Budget is what a search may spend. With neither Deadline nor Effort, it runs until its context ends.
type Budget struct {
	Crew     *search.Crew
	Memory   int64 // bytes; zero sets no limit
	Deadline time.Time
	// Effort, if above zero, asks for a fixed amount of work, whose result is the same on
	// every machine. A unit is about a tenth of a second of one core. Deadline is then ignored.
	Effort int
}

// Improve offers ever shorter solutions to bounds, until the budget is spent, ctx ends or
// the bounds are settled. The board must be solvable. If bounds has no solution yet, the first
// is that of [Construct], whatever the deadline.
func Improve(ctx context.Context, start, goal board.Board, bounds *search.Bounds, budget Budget) {
	if bounds.Upper() == search.Unbounded {
		p := newPuzzle(start, goal)
		if !p.build(func() bool { return ctx.Err() != nil }) {
			return
		}
		bounds.Offer(p.moves)
	}
	if start.Equal(goal) {
		return
	}
	start, goal = crop(start, goal)
	c := newCampaign(ctx, start, goal, bounds, budget)
	// Polishing would get through too little of a longer solution to repay copying it.
	if c.solve(); c.best.Len() < 1<<20 {
		c.polish()
	}
}

// Polish offers ever shorter versions of a solution to bounds, by solving its stretches anew. It stops as [Improve] does.
func Polish(ctx context.Context, start, goal board.Board, moves board.Moves, bounds *search.Bounds, budget Budget) {
	c := newCampaign(ctx, start, goal, bounds, budget)
	c.offer(moves)
	c.polish()
}
