package cli

import (
	"encoding/json"
	"errors"

	"github.com/spf13/cobra"

	"github.com/taquin/taquin/internal/draw"
	"github.com/taquin/taquin/internal/report"
	"github.com/taquin/taquin/notation"
)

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
			answer, options := j.answer(), f.work.options()
			options.Progress = status.follow(1)
			c, err := answer.Check(ctx, solver, &readings[0], options)
			if err != nil {
				return err
			}

			var out output
			out.spill = func() error { return a.write(&out, status) }
			if !c.Solved() {
				out.note(unsolvable)
			} else if f.work.optimal && !c.Grade.Complete {
				out.note(cutShort)
			}
			if f.view.saveSVG(c.Answer, &out); f.view.json {
				err = addCheckJSON(c, &f.view, &out)
			} else {
				addCheckText(c, readings[1:], &out)
				err = f.view.addSteps(ctx, c.Answer, &out)
			}
			return errors.Join(err, out.spill())
		},
	}
	f.register(cmd)
	return cmd
}

// addCheckText also says what the other readings of the moves, if any, would do.
func addCheckText(c *report.Check, others []notation.Reading, out *output) {
	best, goal, length := c.Reading, c.Answer.Goal, c.Answer.Length()
	count := func(n int) string { return countMoves(n, c.Answer.Metric) }
	out.addHeading(c.Answer)
	out.printf("Moves:  %s\n", verdict(best, goal))
	if len(others) > 0 && length > 0 {
		out.printf("        %s\n", verdict(&others[0], goal))
	}
	if !c.Solved() {
		out.printf("After %s:\n", count(length))
		out.text = draw.AppendGrid(out.text, best.End)
	}
	if c.Answer.Err != nil {
		out.printf("Unsolvable: %s.\n", c.Answer.Reason())
		return
	}
	switch rest, over := c.Grade.Rest, length-c.Grade.LowerBound; {
	case !c.Solved() && rest.Optimal:
		out.printf("Left:   %s: %s\n", count(rest.Length()), best.Style.Format(best.End, rest.Moves))
	case !c.Solved():
		out.printf("Left:   at least %s\n", count(rest.LowerBound))
	case over == 0:
		out.printf("Length: %s, proved shortest\n", count(length))
		return
	case c.Grade.Complete:
		out.printf("Length: %s, %d more than the shortest\n", count(length), over)
	default:
		out.printf("Length: %s; at least %d are needed\n", count(length), c.Grade.LowerBound)
	}
	if !c.Grade.Complete {
		out.printf("Graded: only the last %s, in the time given\n", count(c.Grade.Graded))
	}
	e := excerpter{style: best.Style, moves: best.Moves, here: c.Answer.Start}
	counted := counter{metric: c.Answer.Metric, moves: best.Moves}
	for _, loss := range c.Grade.Losses {
		out.printf("Lost %d: %s (%s), from %d away to %d\n", loss.Cost(), span(counted.upTo(loss.From), counted.upTo(loss.To)), e.excerpt(loss.From, loss.To),
			loss.Distance, loss.Distance+loss.Away)
	}
}

func addCheckJSON(c *report.Check, view *viewFlags, out *output) error {
	object := c.Object()
	for _, field := range view.fields(c.Answer, out) {
		object[field.Name] = field.Value
	}
	text, err := json.Marshal(object)
	out.text = append(append(out.text, text...), '\n')
	return err
}
