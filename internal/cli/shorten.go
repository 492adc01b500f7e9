package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/taquin/taquin"
	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/report"
	"github.com/taquin/taquin/notation"
)

func (a *App) shortenCommand() *cobra.Command {
	var f replayFlags
	cmd := &cobra.Command{
		Use:   "shorten [BOARD | FILE] --moves MOVES",
		Short: "Improve a solution, and show the stretches replaced",
		Long:  "Improve a solution from anywhere. The answer is in the notation of the moves given.",
		Example: `  taquin shorten 283104765 --goal snail --moves DUULRLDR
  taquin shorten board.txt --moves solution.txt --time 10s`,
		RunE: func(cmd *cobra.Command, args []string) error {
			j, readings, err := a.boardAndMoves(cmd.Context(), &f, args)
			if err != nil {
				return err
			}
			ctx, solver, status := cmd.Context(), f.limits.newSolver(), a.newStatusLine()
			defer a.closeSolver(solver)
			var (
				out       output
				stretches []taquin.Stretch
			)
			out.spill = func() error { return a.write(&out, status) }
			answer, old, options := j.answer(), &readings[0], f.work.options()
			if board.Solvable(j.start, j.goal) && !old.Solves(j.goal) {
				out.fail(unsolvable, fmt.Errorf("the moves are no solution: %s (see taquin check)", verdict(old, j.goal)))
				return out.spill()
			}
			options.Progress = status.follow(1)
			answer.Solve(ctx, func(ctx context.Context, start, goal board.Board, options taquin.Options) (result taquin.Result, err error) {
				result, stretches, err = solver.Shorten(ctx, start, goal, old.Moves, options)
				return result, err
			}, options)
			if answer.Err != nil {
				answer.Explain(ctx, solver, 0)
				out.addRefusal(&answer, f.view.json)
				return out.spill()
			}
			if options.Optimal && !answer.Optimal {
				out.note(cutShort)
			}
			f.view.style.Style = old.Style
			if f.view.saveSVG(&answer, &out); f.view.json {
				out.addJSON(&answer, append(f.view.fields(&answer, &out), stretchFields(answer.Metric.Length(old.Moves), stretches)...)...)
				return out.spill()
			}
			out.addHeading(&answer)
			addStretches(&out, &answer, old, stretches)
			out.addLength(&answer)
			f.view.addMoves(&answer, &out)
			return errors.Join(f.view.addSteps(ctx, &answer, &out), out.spill())
		},
	}
	f.register(cmd)
	f.work.registerEffort(cmd)
	return cmd
}

func addStretches(out *output, answer *report.Answer, old *notation.Reading, stretches []taquin.Stretch) {
	out.printf("Given:  %s\n", countMoves(answer.Metric.Length(old.Moves), answer.Metric))
	before := excerpter{style: old.Style, moves: old.Moves, here: answer.Start}
	after := excerpter{style: old.Style, moves: answer.Moves, here: answer.Start}
	counted := counter{metric: answer.Metric, moves: old.Moves}
	for _, s := range stretches {
		from, to := counted.upTo(s.OldFrom), counted.upTo(s.OldTo)
		out.printf("Saved %d: %s (%s) became %s\n", to-from-answer.Metric.Length(answer.Moves.Slice(s.NewFrom, s.NewTo)), span(from, to),
			before.excerpt(s.OldFrom, s.OldTo), after.excerpt(s.NewFrom, s.NewTo))
	}
}

func stretchFields(given int, stretches []taquin.Stretch) []report.Field {
	type replaced struct {
		OldFrom int `json:"old_from"`
		OldTo   int `json:"old_to"`
		NewFrom int `json:"new_from"`
		NewTo   int `json:"new_to"`
	}
	list := []replaced{}
	for _, s := range stretches {
		list = append(list, replaced(s))
	}
	return []report.Field{{Name: "given_length", Value: given}, {Name: "replaced", Value: list}}
}
