package cli

import (
	"encoding/json"
	"errors"

	"github.com/spf13/cobra"

	"github.com/taquin/taquin"
	"github.com/taquin/taquin/internal/draw"
	"github.com/taquin/taquin/internal/report"
	"github.com/taquin/taquin/notation"
)

// A checked is what check found out.
type checked struct {
	answer   report.Answer      // has an error if the board is unsolvable
	readings []notation.Reading // the first is the one graded
	grade    taquin.Grade
}

func (a *App) checkCommand() *cobra.Command {
	var f replayFlags
	cmd := &cobra.Command{
		Use:   "check [BOARD | FILE] --moves MOVES",
		Short: "Replay moves and grade them",
		Long: `Replay moves, and say which of them lost ground. The exit code is 1 if they do not reach the goal.

Without --notation, directions are tried both as the blank's and as the tiles'.`,
		Example: `  taquin check 283104765 --goal snail --moves ULDR
  taquin check "1 2 3/4 5 6/0 7 8" --moves "7 8"
  taquin check board.txt --moves solution.txt --notation runs`,
		RunE: func(cmd *cobra.Command, args []string) error {
			j, readings, err := a.boardAndMoves(cmd.Context(), &f, args)
			if err != nil {
				return err
			}
			ctx, solver, status := cmd.Context(), f.limits.newSolver(), a.newStatusLine()
			defer a.closeSolver(solver)
			c, options := checked{answer: j.answer(), readings: readings}, f.work.options()
			options.Progress, c.answer.Moves, c.answer.Metric = status.follow(1), readings[0].Moves, options.Metric
			if c.grade, err = solver.Grade(ctx, j.start, j.goal, c.answer.Moves, options); !errors.Is(err, ctx.Err()) {
				c.answer.Err = err
			}
			if c.answer.Err != nil && c.answer.Unsolvable() == nil {
				return err
			}
			c.answer.Explain(ctx, solver, 0)

			var out output
			out.spill = func() error { return a.write(&out, status) }
			if !solves(&readings[0], j.goal) {
				out.note(unsolvable)
			} else if f.work.optimal && !c.grade.Complete {
				out.note(cutShort)
			}
			if f.view.saveSVG(&c.answer, &out); f.view.json {
				err = c.addJSON(&out, &f.view)
			} else {
				c.addText(&out)
				err = f.view.addSteps(ctx, &c.answer, &out)
			}
			return errors.Join(err, out.spill())
		},
	}
	f.register(cmd)
	return cmd
}

func (c *checked) addText(out *output) {
	best, goal, length := &c.readings[0], c.answer.Goal, c.answer.Length()
	count := func(n int) string { return countMoves(n, c.answer.Metric) }
	out.addHeading(&c.answer)
	out.printf("Moves:  %s\n", verdict(best, goal))
	if len(c.readings) > 1 && length > 0 {
		out.printf("        %s\n", verdict(&c.readings[1], goal))
	}
	if !solves(best, goal) {
		out.printf("After %s:\n", count(length))
		out.text = draw.AppendGrid(out.text, best.End)
	}
	if c.answer.Err != nil {
		out.printf("Unsolvable: %s.\n", c.answer.Reason())
		return
	}
	switch rest, over := c.grade.Rest, length-c.grade.LowerBound; {
	case !solves(best, goal) && rest.Optimal:
		out.printf("Left:   %s: %s\n", count(rest.Length()), best.Style.Format(best.End, rest.Moves))
	case !solves(best, goal):
		out.printf("Left:   at least %s\n", count(rest.LowerBound))
	case over == 0:
		out.printf("Length: %s, proved shortest\n", count(length))
		return
	case c.grade.Complete:
		out.printf("Length: %s, %d more than the shortest\n", count(length), over)
	default:
		out.printf("Length: %s; at least %d are needed\n", count(length), c.grade.LowerBound)
	}
	if !c.grade.Complete {
		out.printf("Graded: only the last %s, in the time given\n", count(c.grade.Graded))
	}
	e := excerpter{style: best.Style, moves: best.Moves, here: c.answer.Start}
	counted := counter{metric: c.answer.Metric, moves: best.Moves}
	for _, loss := range c.grade.Losses {
		out.printf("Lost %d: %s (%s), from %d away to %d\n", loss.Cost(), span(counted.upTo(loss.From), counted.upTo(loss.To)), e.excerpt(loss.From, loss.To),
			loss.Distance, loss.Distance+loss.Away)
	}
}

func (c *checked) addJSON(out *output, view *viewFlags) error {
	type loss struct {
		First    int `json:"first"`
		Last     int `json:"last"`
		Distance int `json:"distance"`
		Cost     int `json:"cost"`
	}
	best, length := &c.readings[0], c.answer.Length()
	solved, losses := solves(best, c.answer.Goal), []loss{}
	counted := counter{metric: c.answer.Metric, moves: best.Moves}
	for _, l := range c.grade.Losses {
		losses = append(losses, loss{counted.upTo(l.From) + 1, counted.upTo(l.To), l.Distance, l.Cost()})
	}
	object := map[string]any{
		"board": c.answer.Start.String(), "goal": c.answer.Goal.String(), "end": best.End.String(),
		"solvable": c.answer.Err == nil, "solved": solved, "notation": best.Style, "metric": c.answer.Metric.String(), "length": length, "moves": best.Moves.String(),
		"optimal": solved && length == c.grade.LowerBound, "lower_bound": c.grade.LowerBound, "graded": c.grade.Graded, "losses": losses,
	}
	if best.Illegal != nil {
		object["illegal_move"], object["error"] = best.Moves.Len()+1, best.Illegal.Error()
	}
	if c.answer.Err != nil {
		object["reason"] = c.answer.Reason()
	} else if c.grade.Rest.Optimal {
		object["left"] = c.grade.Rest.Length()
	}
	for _, field := range view.fields(&c.answer, out) {
		object[field.Name] = field.Value
	}
	text, err := json.Marshal(object)
	out.text = append(append(out.text, text...), '\n')
	return err
}
