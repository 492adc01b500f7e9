package cli

import (
	"errors"
	"fmt"
	"time"

	"github.com/docker/go-units"
	"github.com/spf13/cobra"

	"github.com/taquin/taquin"
	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/report"
)

func (a *App) tablesCommand() *cobra.Command {
	var (
		input  inputFlags
		limits solverFlags
		metric metricFlag
	)
	command := func(name, short string, run func(*cobra.Command, *taquin.Solver) error) *cobra.Command {
		return &cobra.Command{Use: name, Short: short, Args: cobra.NoArgs, RunE: func(cmd *cobra.Command, _ []string) error {
			if taquin.DefaultCacheDir() == "" {
				return Usagef("there is no cache folder: set TAQUIN_CACHE")
			}
			solver := limits.newSolver()
			defer solver.Close()
			return run(cmd, solver)
		}}
	}
	list := func(_ *cobra.Command, solver *taquin.Solver) error { return a.listTables(solver.Tables()) }

	build := command("build", "Build ahead the tables that a long run would use", func(cmd *cobra.Command, solver *taquin.Solver) error {
		goal, err := input.onlyGoal(board.Size{Width: 4, Height: 4})
		if err != nil {
			return err
		}
		status := a.newStatusLine()
		err = solver.BuildTables(cmd.Context(), goal, metric.Metric, status.follow(1))
		status.hide(func() {})
		if err != nil {
			return err
		}
		return list(cmd, solver)
	})
	input.register(build)
	limits.register(build)
	metric.register(build)
	build.MarkFlagsOneRequired("size", "goal")

	cmd := command("tables", "List, build, verify or clear the cached tables", list)
	cmd.Long = "Tables are built when a search needs them, and kept in TAQUIN_CACHE or else the user's cache folder."
	cmd.Example = "  taquin tables list\n  taquin tables build --size 4x4 --goal blank-first"
	cmd.AddCommand(
		command("list", "List the tables", list),
		build,
		command("verify", "Check each table; the exit code is 4 if one is faulty", func(cmd *cobra.Command, solver *taquin.Solver) error {
			return a.listTables(solver.VerifyTables(cmd.Context()))
		}),
		command("clear", "Delete the tables, but no checkpoint", func(cmd *cobra.Command, solver *taquin.Solver) error {
			if err := solver.ClearTables(); err != nil {
				return err
			}
			return list(cmd, solver)
		}),
	)
	return cmd
}

func (a *App) listTables(tables []taquin.TableInfo, err error) error {
	if err != nil {
		return err
	}
	var (
		out   output
		total int64
	)
	for _, table := range tables {
		total += table.Bytes
		out.printf("%9s  %s  %s\n", units.BytesSize(float64(table.Bytes)), table.LastUse.Format(time.DateOnly), printable(table.Name))
		if table.Err != nil {
			out.fail(failed, fmt.Errorf("%s is faulty, and is rebuilt when next needed: %w", table.Name, table.Err))
		}
	}
	out.printf("%s, %s of at most %s, in %s\n", report.Count(len(tables), "table"),
		units.BytesSize(float64(total)), units.BytesSize(taquin.CacheCap), printable(taquin.DefaultCacheDir()))
	return a.write(&out, nil)
}

// closeSolver also warns if the cache could not be written, which costs time but no answer.
func (a *App) closeSolver(solver *taquin.Solver) {
	if err := errors.Join(solver.Close(), solver.CacheError()); err != nil {
		a.warn(fmt.Errorf("the cache could not be written (TAQUIN_CACHE moves it): %w", err))
	}
}
