package report

import (
	"context"
	"errors"

	"github.com/taquin/taquin"
	"github.com/taquin/taquin/notation"
)

// A Check is what grading some moves found out. Its Answer holds them, and has an error if the board is unsolvable.
type Check struct {
	Answer  *Answer
	Reading *notation.Reading
	Grade   taquin.Grade
}

// Check grades a reading of some moves from the answer's board. If ctx ends, it keeps what was graded.
func (a *Answer) Check(ctx context.Context, solver *taquin.Solver, reading *notation.Reading, options taquin.Options) (*Check, error) {
	a.Moves, a.Metric = reading.Moves, options.Metric
	grade, err := solver.Grade(ctx, a.Start, a.Goal, a.Moves, options)
	if a.Err = nil; !errors.Is(err, ctx.Err()) {
		a.Err = err
	}
	if a.Err != nil && a.Unsolvable() == nil {
		return nil, err
	}
	a.Explain(ctx, solver, 0)
	return &Check{a, reading, grade}, nil
}

// Solved reports whether the moves are legal and reach the goal.
func (c *Check) Solved() bool { return c.Reading.Solves(c.Answer.Goal) }

// Object returns the fields of the JSON object.
func (c *Check) Object() map[string]any {
	type loss struct {
		First    int `json:"first"`
		Last     int `json:"last"`
		Distance int `json:"distance"`
		Cost     int `json:"cost"`
	}
	a, losses := c.Answer, []loss{}
	at, counted := 0, 0 // an index of the moves, and the same place by the metric
	for _, l := range c.Grade.Losses {
		counted += a.Metric.Length(a.Moves.Slice(at, l.From))
		losses = append(losses, loss{counted + 1, counted + l.Away + l.Level, l.Distance, l.Cost()})
		at, counted = l.To, counted+l.Away+l.Level
	}
	object := map[string]any{
		"board": a.Start.String(), "goal": a.Goal.String(), "end": c.Reading.End.String(), "solvable": a.Err == nil, "solved": c.Solved(),
		"notation": c.Reading.Style, "metric": a.Metric.String(), "length": a.Length(), "moves": a.Moves.String(),
		"optimal": c.Solved() && a.Length() == c.Grade.LowerBound, "lower_bound": c.Grade.LowerBound, "graded": c.Grade.Graded, "losses": losses,
	}
	if c.Reading.Illegal != nil {
		object["illegal_move"], object["error"] = a.Moves.Len()+1, c.Reading.Illegal.Error()
	}
	if a.Err != nil {
		object["reason"] = a.Reason()
	} else if c.Grade.Rest.Optimal {
		object["left"] = c.Grade.Rest.Length()
	}
	return object
}
