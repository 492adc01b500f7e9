package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/taquin/taquin"
	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/report"
)

// solving is one run of the solve command.
type solving struct {
	input      inputFlags
	limits     solverFlags
	work       workFlags
	view       viewFlags
	proof      proofFlags
	all, tally bool

	solver *taquin.Solver
	solve  report.SolveFunc
	remote bool
	status *statusLine
}

// SolveCommand returns the solve command. The backend is nil for solving on this machine.
func (a *App) SolveCommand(backend Backend) *cobra.Command {
	s := &solving{remote: backend != nil}
	cmd := &cobra.Command{
		Use:   "solve [BOARD | FILE ...]",
		Short: "Solve boards",
		Long: `Solve the boards in the arguments, or else on standard input.

A board of up to 4x4, or of up to 12 cells, gets a proved shortest solution.
Any other gets the best found in about a second, unless --optimal, --time or
--effort says otherwise. Ctrl-C prints the best solution so far.`,
		Example: `  taquin solve 283104765 --goal snail
  taquin solve "1 2 3 4/5 6 7 8/9 10 0 11/13 14 15 12" --steps
  taquin solve boards.txt --json
  taquin shuffle --size 10x10 | taquin solve --time 5s --notation runs`,
		RunE: func(cmd *cobra.Command, args []string) error {
			in, err := a.newInput(&s.input)
			if err != nil {
				return err
			}
			s.solver, s.status = s.limits.newSolver(), a.newStatusLine()
			defer a.closeSolver(s.solver)
			s.work.optimal = s.work.optimal || s.remote || s.all || s.tally
			if s.solve = s.solver.Solve; s.remote {
				return backend(cmd, a.host(&s.limits, s.status), func(ctx context.Context, solve report.SolveFunc) error {
					s.solve = solve
					return a.runBatch(ctx, batch{jobs: in.jobs(args), threads: backendBoards, pace: s.pace, work: s.answer, status: s.status})
				})
			}
			return a.runBatch(cmd.Context(), batch{jobs: in.jobs(args), threads: s.solver.Threads(), pace: s.pace, work: s.answer, status: s.status})
		},
	}
	s.input.register(cmd)
	s.limits.register(cmd)
	s.view.register(cmd)
	s.proof.register(cmd)
	s.work.metric.register(cmd)
	if !s.remote {
		s.work.register(cmd)
		s.work.registerEffort(cmd)
		cmd.Flags().BoolVar(&s.all, "all", false, "list every shortest solution")
		cmd.Flags().BoolVar(&s.tally, "tally", false, "count the shortest solutions")
		cmd.MarkFlagsMutuallyExclusive("all", "tally", "effort")
	}
	return cmd
}

func (s *solving) pace(j *job) pace {
	size, pace := j.start.Size(), provedPace(j)
	limited := s.work.time > 0 || s.work.effort > 0 || !s.work.optimal && !taquin.ProvedByDefault(size)
	if s.remote && !s.view.steps && s.view.svg == "" {
		return sideBySide
	}
	if s.all || s.view.steps || s.view.svg != "" || size.Cells() > 16 || limited && pace != inBulk {
		return alone
	}
	return pace
}

func (s *solving) answer(ctx context.Context, j *job, out *output) error {
	answer, options := j.answer(), s.work.options()
	if options.Expected, options.Proof = j.expected, s.proof.Proof; s.remote || provedPace(j) != inBulk {
		options.Progress = s.status.follow(j.index)
	}
	if answer.Err == nil {
		if err := s.check(j, &options); err != nil {
			answer.Err = Usagef("board %d: %w", j.index, err)
		}
	}
	var solutions *taquin.Solutions
	switch {
	case answer.Err != nil:
	case s.all || s.tally:
		solutions = s.findAll(ctx, &answer, options, out)
	default:
		answer.Solve(ctx, s.solve, options)
	}
	if answer.Err != nil {
		if ctx.Err() == nil {
			answer.Explain(ctx, s.solver, j.expected)
			out.addRefusal(&answer, s.view.json)
		}
		return nil
	}
	if options.Optimal && !answer.Optimal {
		out.note(cutShort)
	}
	s.view.saveSVG(&answer, out)
	if s.view.json {
		s.addObject(&answer, solutions, out)
		return nil
	}
	return s.addText(ctx, &answer, solutions, out)
}

func (s *solving) check(j *job, options *taquin.Options) error {
	if s.remote && (options.Metric != board.SingleTile || !j.goal.Plain()) {
		return errors.New("a cluster proves only single-tile moves to a goal with a cell for each tile: use taquin solve")
	}
	return options.Check(j.goal)
}

// findAll returns nil, and leaves one solution in the answer, if it could not find them all.
func (s *solving) findAll(ctx context.Context, answer *report.Answer, options taquin.Options, out *output) *taquin.Solutions {
	solutions, err := s.solver.AllShortest(ctx, answer.Start, answer.Goal, options)
	switch answer.Result = solutions.Result; {
	case err == nil:
		return &solutions
	case answer.Moves.Len() == 0:
		answer.Err = err
	case errors.Is(err, taquin.ErrUnproved), ctx.Err() != nil:
		out.fail(cutShort, fmt.Errorf("board %d: stopped before all shortest solutions were found", answer.Index))
	default:
		out.fail(cutShort, fmt.Errorf("board %d: %w", answer.Index, err))
	}
	return nil
}

func (s *solving) addObject(answer *report.Answer, solutions *taquin.Solutions, out *output) {
	extra := s.view.fields(answer, out)
	if solutions != nil {
		const most = 1_000_000 // one object is held in memory
		count := solutions.Count()
		extra = append(extra, report.Field{Name: "count", Value: count})
		if s.all && (!count.IsInt64() || count.Int64() > most) {
			out.fail(cutShort, fmt.Errorf("board %d: --json lists up to %d solutions; list these without it", answer.Index, most))
		} else if s.all {
			var list []string
			for moves := range solutions.All() {
				list = append(list, s.view.style.Format(answer.Start, moves))
			}
			extra = append(extra, report.Field{Name: "solutions", Value: list})
		}
	}
	out.addJSON(answer, extra...)
}

func (s *solving) addText(ctx context.Context, answer *report.Answer, solutions *taquin.Solutions, out *output) error {
	out.addHeading(answer)
	if out.addLength(answer); s.proof.lengths {
		addLengths(answer, out)
	}
	if solutions != nil {
		out.printf("Shortest solutions: %v\n", solutions.Count())
	}
	if solutions == nil || !s.all {
		s.view.addMoves(answer, out)
	} else {
		for moves := range solutions.All() {
			out.text = append(s.view.style.Append(out.text, answer.Start, moves), '\n')
			if err := errors.Join(out.drain(), ctx.Err()); err != nil {
				return err
			}
		}
	}
	return s.view.addSteps(ctx, answer, out)
}
