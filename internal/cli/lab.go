package cli

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/docker/go-units"
	"github.com/spf13/cobra"

	"github.com/taquin/taquin"
	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/report"
	"github.com/taquin/taquin/lab"
)

func (a *App) labCommand() *cobra.Command {
	var (
		flags                    labFlags
		method, store, heuristic string
	)
	cmd := &cobra.Command{
		Use:   "lab [BOARD | FILE ...]",
		Short: "Run one textbook search, and count its work",
		Long: `Run one textbook search, and count its work.

A method ignores what it has no use for: bfs, bibfs and iddfs have no heuristic,
and idastar and iddfs no store. wastar, greedy and beam may miss the shortest path.`,
		Example: `  taquin lab 283104765 --goal snail --method bfs --store cantor
  taquin lab "8 6 7/2 5 4/3 0 1" --method idastar --heuristic linear-conflict
  taquin lab 283104765 --goal snail --trace`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := flags.validate(); err != nil {
				return err
			}
			solver := flags.newSolver(heuristic)
			defer solver.Close()
			trial, err := flags.newTrial(solver, method, store, heuristic)
			if err != nil {
				return err
			}
			in, err := a.newInput(&flags.input)
			if err != nil {
				return err
			}
			run := &labRun{labFlags: &flags, solver: solver, trial: trial}
			if flags.trace {
				trial.options.Trace = run.tracer.write
			}
			return a.runBatch(cmd.Context(), batch{jobs: in.jobs(args), threads: solver.Threads(), pace: run.pace, work: run.answer})
		},
	}
	cmd.Flags().StringVar(&method, "method", string(lab.AStar), listOf(lab.Methods()))
	cmd.Flags().StringVar(&store, "store", "", listOf(lab.Stores())+" (default: cantor for bfs on up to 9 cells, else hash)")
	cmd.Flags().StringVar(&heuristic, "heuristic", lab.Manhattan().Name, listOf(heuristicNames()))
	flags.register(cmd)
	return cmd
}

type labRun struct {
	*labFlags
	solver *taquin.Solver
	trial  *trial
	tracer tracer
}

// pace lets boards share the threads only if they are too small to matter to a limit.
func (r *labRun) pace(j *job) pace {
	if j.start.Size().Cells() > tinyCells || r.trace || r.limits.memory > 0 || r.time > 0 {
		return alone
	}
	return inBulk
}

func (r *labRun) answer(ctx context.Context, j *job, out *output) error {
	answer := j.answer()
	if answer.Err == nil {
		answer.Err = board.Check(j.start, j.goal)
	}
	if answer.Err != nil {
		answer.Explain(ctx, r.solver, j.expected)
		out.addRefusal(&answer, r.asJSON)
		return nil
	}
	if r.trace {
		r.tracer.begin(out, j, r.trial)
	}
	used, result, err := r.trial.run(ctx, j)
	stopped := answer.FromLab(result, err)
	switch {
	case errors.As(err, new(usageError)):
		out.note(badInput)
		if out.messages = append(out.messages, fmt.Errorf("board %d: %w", j.index, err)); r.asJSON {
			out.addJSON(&answer)
		}
		return nil
	case stopped != nil:
		out.note(cutShort)
	case err != nil:
		return err
	}
	if r.asJSON {
		out.addJSON(&answer, report.LabFields(used, result, stopped)...)
	} else {
		out.addLabResult(&answer, used, result, stopped)
	}
	return nil
}

func (o *output) addLabResult(answer *report.Answer, used lab.Options, result lab.Result, stopped *lab.StoppedError) {
	o.addHeading(answer)
	promise := "guarantees"
	if !used.Guaranteed() {
		promise = "does not guarantee"
	}
	o.printf("Search: %s, which %s a shortest path\n", searchName(used), promise)
	if stopped != nil {
		o.printf("Result: none, as the search %v\n", stopped)
	} else if o.addLength(answer); result.Moves.Len() > 0 {
		o.printf("Blank:  %v\n", result.Moves)
	}
	o.printf("Nodes:  %d expanded, %d generated, %d stored", result.Expanded, result.Generated, result.Stored)
	if b := result.BranchingFactor(); b > 0 {
		o.printf("; effective branching factor %.2f", b)
	}
	o.printf("\nCost:   %s, %s\n", describeBytes(float64(result.Bytes)), describeTime(result.Elapsed))
}

func describeBytes(bytes float64) string {
	return units.CustomSize("%.1f %s", bytes, 1024, []string{"B", "KiB", "MiB", "GiB", "TiB"})
}

func describeTime(d time.Duration) string {
	if d >= time.Second {
		return fmt.Sprintf("%.2f s", d.Seconds())
	}
	return fmt.Sprintf("%.2f ms", d.Seconds()*1000)
}
