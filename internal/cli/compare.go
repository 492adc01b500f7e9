package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/taquin/taquin"
	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/lab"
)

// everything, in a list of names, stands for them all.
const everything = "all"

func (a *App) compareCommand() *cobra.Command {
	c := &comparison{labFlags: labFlags{time: timeFlag(5 * time.Second)}}
	cmd := &cobra.Command{
		Use:   "compare [BOARD | FILE ...]",
		Short: "Compare textbook searches side by side",
		Long: `Compare textbook searches side by side, on one board or averaged over many.

It runs each combination of the methods, stores and heuristics that you list, one at a time.`,
		Example: `  taquin compare "8 6 7/2 5 4/3 0 1"
  taquin compare 867254301 --method bfs,bibfs --store all
  taquin shuffle --size 3x3 --count 100 | taquin compare --method astar --heuristic all --csv`,
		RunE: func(cmd *cobra.Command, args []string) error { return a.compare(cmd.Context(), c, args) },
	}
	cmd.Flags().StringSliceVar(&c.methods, "method", []string{everything}, "all, or some of "+listOf(lab.Methods()))
	cmd.Flags().StringSliceVar(&c.stores, "store", nil, "all, or some of "+listOf(lab.Stores())+" (default: each method's own)")
	cmd.Flags().StringSliceVar(&c.heuristics, "heuristic", []string{lab.Manhattan().Name}, "all, or some of "+listOf(heuristicNames()))
	cmd.Flags().BoolVar(&c.asCSV, "csv", false, "write comma-separated values")
	c.register(cmd)
	cmd.MarkFlagsMutuallyExclusive("csv", "json")
	cmd.MarkFlagsMutuallyExclusive("csv", "trace")
	return cmd
}

type comparison struct {
	labFlags
	methods, stores, heuristics []string
	asCSV                       bool

	solver *taquin.Solver
	tracer tracer
	rows   []*comparisonRow
	boards int
	first  job
}

// A comparisonRow sums the results of one trial.
type comparisonRow struct {
	*trial
	// optional is true if the user asked for all stores or heuristics, not for this one by name.
	optional bool
	// stores is those used: the default may differ from one size to another.
	stores []string
	note   string // about the first board that was not solved

	runs, solved, moved                int     // moved leaves out the boards that began at the goal
	length, branching                  float64 // over those solved, and those moved
	expanded, generated, stored, bytes float64 // over all runs
	elapsed                            time.Duration
}

func (a *App) compare(ctx context.Context, c *comparison, args []string) error {
	if err := c.validate(); err != nil {
		return err
	}
	c.solver = c.newSolver(c.heuristics...)
	defer c.solver.Close()
	if err := c.plan(); err != nil {
		return err
	}
	in, err := a.newInput(&c.input)
	if err != nil {
		return err
	}
	// One search at a time, so that their times can be compared.
	err = a.runBatch(ctx, batch{jobs: in.jobs(args), threads: 1, pace: func(*job) pace { return alone }, work: c.addBoard})
	if err != nil || c.boards == 0 {
		return err
	}
	var out output
	if err := c.write(&out); err != nil {
		return err
	}
	return a.write(&out, nil)
}

// plan makes a row for each combination that differs in something that its method uses.
func (c *comparison) plan() error {
	optional := slices.Contains(c.stores, everything) || slices.Contains(c.heuristics, everything)
	for _, method := range expandNames(c.methods, lab.Methods()) {
		for _, store := range expandNames(c.stores, lab.Stores()) {
			for _, heuristic := range expandNames(c.heuristics, heuristicNames()) {
				trial, err := c.newTrial(c.solver, method, store, heuristic)
				if err != nil {
					return err
				}
				if c.trace {
					trial.options.Trace = c.tracer.write
				}
				same := func(r *comparisonRow) bool { return searchName(r.options) == searchName(trial.options) }
				if !slices.ContainsFunc(c.rows, same) {
					c.rows = append(c.rows, &comparisonRow{trial: trial, optional: optional})
				}
			}
		}
	}
	return nil
}

// expandNames spells out "all". No names become one empty name.
func expandNames[T ~string](names []string, all []T) (list []string) {
	for _, name := range names {
		if name != everything {
			list = append(list, name)
			continue
		}
		for _, name := range all {
			list = append(list, string(name))
		}
	}
	if list == nil {
		return []string{""}
	}
	return list
}

// addBoard runs every trial on a board. What it has to say goes to standard error, to keep the table whole.
func (c *comparison) addBoard(ctx context.Context, j *job, out *output) error {
	answer := j.answer()
	if answer.Err == nil && !j.goal.Plain() {
		answer.Err = Usagef("board %d: %w", j.index, lab.ErrLooseGoal)
	}
	if answer.Err != nil {
		out.addRefusal(&answer, false)
		return nil
	}
	if answer.Err = board.Check(j.start, j.goal); answer.Err != nil {
		answer.Explain(ctx, c.solver, j.expected)
		out.note(unsolvable)
		out.messages = append(out.messages, fmt.Errorf("board %d is unsolvable: %s", j.index, answer.Reason()))
		return nil
	}
	if c.boards++; c.boards == 1 {
		c.first = *j
	}
	for _, row := range c.rows {
		if ctx.Err() != nil {
			break
		}
		if c.trace {
			c.tracer.begin(out, j, row.trial)
		}
		if err := row.add(ctx, j, out); err != nil {
			return err
		}
	}
	return nil
}

func (r *comparisonRow) add(ctx context.Context, j *job, out *output) error {
	used, result, err := r.run(ctx, j)
	if !slices.Contains(r.stores, string(used.Store)) {
		r.stores = append(r.stores, string(used.Store))
	}
	if err != nil && r.note == "" {
		r.note = err.Error()
	}
	switch {
	case err == nil:
		r.solved, r.moved = r.solved+1, r.moved+min(result.Moves.Len(), 1)
		r.length += float64(result.Moves.Len())
		r.branching += result.BranchingFactor()
	case errors.As(err, new(*lab.StoppedError)):
		out.note(cutShort)
	case errors.As(err, new(usageError)):
		if !r.optional {
			out.note(badInput)
		}
		return nil
	default:
		return err
	}
	r.runs++
	r.expanded += float64(result.Expanded)
	r.generated += float64(result.Generated)
	r.stored += float64(result.Stored)
	r.bytes += float64(result.Bytes)
	r.elapsed += result.Elapsed
	return nil
}
