package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"iter"
	"math/rand/v2"
	"time"

	"github.com/spf13/cobra"

	"github.com/taquin/taquin"
	"github.com/taquin/taquin/board"
)

func (a *App) shuffleCommand() *cobra.Command {
	var (
		input    inputFlags
		limits   solverFlags
		count    countFlag = 1
		distance countFlag
		patience timeFlag
		metric   metricFlag
		seed     int64
	)
	cmd := &cobra.Command{
		Use:   "shuffle",
		Short: "Print random solvable boards",
		Long:  "Print uniformly random solvable boards, one a line. The size is 4x4 unless --size or --goal gives another.",
		Example: `  taquin shuffle --size 5x5 --count 10 --seed 1
  taquin shuffle --size 3x3 --distance 31`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			goal, err := input.onlyGoal(board.Size{Width: 4, Height: 4})
			if err != nil {
				return err
			}
			if !cmd.Flags().Changed("seed") {
				seed = rand.Int64()
			}
			ctx, random := cmd.Context(), rand.New(rand.NewPCG(uint64(seed), 0))
			if !cmd.Flags().Changed("distance") {
				return a.printBoards(shuffles(ctx, goal, random), int(count), false)
			}
			solver := limits.newSolver()
			defer a.closeSolver(solver)
			options := taquin.Options{Metric: metric.Metric, Time: time.Duration(patience), Expected: int(count)}
			return a.printBoards(solver.AtDistance(ctx, goal, int(distance), random, options), int(count), true)
		},
	}
	input.register(cmd)
	limits.register(cmd)
	metric.register(cmd)
	cmd.Flags().Var(&count, "count", "how many boards")
	cmd.Flags().Int64Var(&seed, "seed", 0, "the same `number` gives the same boards (default: a random one)")
	cmd.Flags().Var(&distance, "distance", "only boards exactly this many moves from the goal; up to 16 cells")
	cmd.Flags().Var(&patience, "time", "how long to look for each board at that distance (default: 30s)")
	return cmd
}

func shuffles(ctx context.Context, goal board.Board, random *rand.Rand) iter.Seq2[board.Board, error] {
	return func(yield func(board.Board, error) bool) {
		for more := true; more; {
			more = yield(board.Shuffle(goal, random), ctx.Err())
		}
	}
}

// printBoards writes each board at once if they are slow to come.
func (a *App) printBoards(boards iter.Seq2[board.Board, error], count int, slow bool) (err error) {
	if count == 0 {
		return nil
	}
	out := bufio.NewWriterSize(a.stdout, 1<<16)
	for b, failure := range boards {
		if err = failure; err == nil {
			_, err = out.Write(append(b.Append(out.AvailableBuffer()), '\n'))
		}
		if slow && err == nil {
			err = out.Flush()
		}
		if count--; count == 0 || err != nil {
			break
		}
	}
	if errors.As(err, new(*taquin.DistanceError)) {
		err = usageError{err}
	}
	return cmp.Or(out.Flush(), err)
}
