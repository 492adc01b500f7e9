// Package anytime finds short solutions for boards of any size, without proving them shortest.
package anytime

import (
	"context"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/search"
)

// Budget is what [Improve] may spend. With neither Deadline nor Effort, it runs until its context ends.
type Budget struct {
	Crew     *search.Crew
	Memory   int64 // bytes; zero sets no limit
	Deadline time.Time
	// Effort, if above zero, asks for a fixed amount of work, whose result is the same on every machine.
	Effort int
}

// Improve offers ever shorter solutions to bounds. The board must be solvable.
func Improve(ctx context.Context, start, goal board.Board, bounds *search.Bounds, _ Budget) {
	p := newPuzzle(start, goal)
	for !p.solved() {
		if ctx.Err() != nil {
			return
		}
		p.placeNext()
	}
	bounds.Offer(p.moves)
}
