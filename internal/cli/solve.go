package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/taquin/taquin"
)

func (a *App) solveCommand() *cobra.Command {
	var (
		input   inputFlags
		limits  solverFlags
		options taquin.Options
		asJSON  bool
	)
	cmd := &cobra.Command{
		Use:   "solve [BOARD | FILE ...]",
		Short: "Solve boards",
		RunE: func(cmd *cobra.Command, args []string) error {
			in, err := a.newInput(&input)
			if err != nil {
				return err
			}
			solver, status := limits.newSolver(), a.newStatusLine()
			defer solver.Close()
			return a.runBatch(cmd.Context(), in, args, batch{
				threads: solver.Threads(),
				status:  status,
				pace: func(j *job) pace {
					if j.start.Size().Cells() <= 10 {
						return inBulk
					}
					return sideBySide
				},
				work: func(ctx context.Context, j *job, out *output) error {
					answer, options := j.answer(), options
					if options.Expected, options.Progress = j.expected, status.follow(j.index); j.err == nil {
						answer.Solve(ctx, solver.Solve, options)
					}
					switch {
					case answer.Err != nil:
						answer.Explain(ctx, solver, j.expected)
						out.addRefusal(&answer, asJSON)
					case asJSON:
						out.addJSON(&answer)
					default:
						out.addHeading(&answer)
						out.addLength(&answer)
						out.printf("Blank:  %v\n", answer.Moves)
					}
					return out.drain()
				},
			})
		},
	}
	input.register(cmd)
	limits.register(cmd)
	cmd.Flags().BoolVar(&options.Optimal, "optimal", false, "run until the answer is proved shortest")
	cmd.Flags().DurationVar(&options.Time, "time", 0, "the best answer within this time for each board")
	cmd.Flags().BoolVar(&asJSON, "json", false, "write one JSON object a line")
	return cmd
}
