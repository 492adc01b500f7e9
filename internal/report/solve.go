package report

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/taquin/taquin"
	"github.com/taquin/taquin/board"
)

// A SolveFunc is [taquin.Solver.Solve], or something that works like it.
type SolveFunc func(ctx context.Context, start, goal board.Board, options taquin.Options) (taquin.Result, error)

// A Reach is a named goal that a board can reach.
type Reach struct {
	Goal string `json:"goal"`
	// Length is the fewest moves. It is nil if they are too many to find at once.
	Length *int `json:"length,omitempty"`
}

// Solve answers the board. A search that ctx cuts short still counts as an answer if it has a solution.
func (a *Answer) Solve(ctx context.Context, solve SolveFunc, options taquin.Options) {
	a.Result, a.Err = solve(ctx, a.Start, a.Goal, options)
	if a.Err != nil && errors.Is(a.Err, ctx.Err()) && (a.Moves.Len() > 0 || a.Start.Meets(a.Goal)) {
		a.Err = nil
	}
}

// Explain fills in Reaches for an unsolvable board, since its owner may have meant another goal.
// The number of boards expected is as in [taquin.Options].
func (a *Answer) Explain(ctx context.Context, solver *taquin.Solver, expected int) {
	// Every 3x3 board is this near, and a larger one that is further was hardly meant for that goal.
	const near = 32
	if a.Err == nil || a.Unsolvable() == nil || !a.Start.Plain() {
		return
	}
	size := a.Start.Size()
	for _, named := range board.NamedGoals() {
		goal := named.Board(size)
		if !board.Solvable(a.Start, goal) {
			continue
		}
		reach, options := Reach{Goal: named.Name}, taquin.Options{Expected: expected}
		if size.Cells() > 9 {
			options = taquin.Options{Optimal: true, Within: near, Time: 20 * time.Millisecond}
		}
		if size.Cells() <= 9 || board.Manhattan(a.Start, goal) <= near*3/4 {
			if result, err := solver.Solve(ctx, a.Start, goal, options); err == nil && result.Optimal {
				reach.Length = new(result.Moves.Len())
			}
		}
		a.Reaches = append(a.Reaches, reach)
	}
}

// Reason says in plain words why the board is unsolvable, and what would mend it.
func (a *Answer) Reason() string {
	parts := []string{a.Err.Error()}
	for _, reach := range a.Reaches {
		if reach.Length == nil {
			parts = append(parts, fmt.Sprintf("it does reach the %s goal", reach.Goal))
		} else {
			parts = append(parts, fmt.Sprintf("the %s goal is %s away", reach.Goal, Count(*reach.Length, "move")))
		}
	}
	return strings.Join(parts, "; ")
}

// Count writes "1 move" or "2 moves".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
