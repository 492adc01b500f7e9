package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/taquin/taquin/internal/judge"
	"github.com/taquin/taquin/notation"
)

func (a *App) judgeCommand() *cobra.Command {
	var (
		limits solverFlags
		names  []string
	)
	judges := judge.All()
	for _, j := range judges {
		names = append(names, j.Name)
	}
	cmd := &cobra.Command{
		Use:       "judge NAME",
		Short:     "Read and write as an online judge does",
		Long:      "Read standard input and write standard output as an online judge does.\n\nJudges:\n  " + strings.Join(names, "\n  "),
		Example:   "  echo 283104765 | taquin judge luogu-p1379\n  taquin judge uva-10181 < input.txt",
		ValidArgs: names,
		RunE: func(cmd *cobra.Command, args []string) error {
			i := slices.Index(names, strings.ToLower(strings.Join(args, " ")))
			if i < 0 {
				return Usagef("name one of these judges: %s", strings.Join(names, ", "))
			}
			return a.judge(cmd.Context(), &judges[i], &limits)
		},
	}
	limits.register(cmd)
	return cmd
}

func (a *App) judge(ctx context.Context, format *judge.Judge, limits *solverFlags) error {
	solver := limits.newSolver()
	defer a.closeSolver(solver)
	return a.runBatch(ctx, batch{
		threads: solver.Threads(),
		jobs: func(yield func(job) bool) {
			reader, index := notation.NewReader(a.stdin), 0
			reader.Live = fileLength(a.stdin) == 0
			for entry, expected := range format.Cases(reader) {
				index++
				j := job{index: index, start: entry.Start, goal: entry.Goal, expected: expected}
				if entry.Err != nil {
					j.err = usageError{fmt.Errorf("standard input, line %d: %w", entry.Line, entry.Err)}
				}
				if !yield(j) {
					return
				}
			}
		},
		pace: provedPace,
		work: func(ctx context.Context, j *job, out *output) (err error) {
			if err = j.err; err == nil {
				out.text, err = format.AppendAnswer(ctx, out.text, solver, j.index, j.start, j.goal, j.expected)
			}
			return err
		},
	})
}
