package cli

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/exact"
	"github.com/taquin/taquin/internal/report"
)

// stats describes all the boards that can reach one goal.
type stats struct {
	Width     int      `json:"width"`
	Height    int      `json:"height"`
	Goal      string   `json:"goal"`
	Metric    string   `json:"metric"`
	Boards    int64    `json:"boards"`
	Mean      float64  `json:"mean"`
	Diameter  int      `json:"diameter"`
	Histogram []int64  `json:"histogram"`
	Hardest   []string `json:"hardest"`
}

func (a *App) statsCommand() *cobra.Command {
	var (
		input  inputFlags
		memory bytesFlag
		asJSON bool
	)
	cmd := &cobra.Command{
		Use:     "stats",
		Short:   "Count the boards at each distance, and show the hardest",
		Long:    "Visit every solvable board of a shape of up to 12 cells. The size is 3x3 unless --size or --goal gives another.",
		Example: "  taquin stats --size 3x3 --goal snail\n  taquin stats --size 5x2 --json",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			goal, err := input.onlyGoal(board.Size{Width: 3, Height: 3})
			if err != nil {
				return err
			}
			if size := goal.Size(); size.Cells() > exact.MaxCensusCells {
				return Usagef("%v has too many boards to visit: the limit is %d cells", size, exact.MaxCensusCells)
			} else if need := exact.PeakBytes(size); memory > 0 && need > int64(memory) {
				return Usagef("%v needs --memory %dMB", size, need>>20+1)
			}
			census, err := exact.TakeCensus(cmd.Context(), goal)
			if err != nil {
				return err
			}
			if asJSON {
				return json.NewEncoder(a.stdout).Encode(newStats(goal, census))
			}
			var out output
			out.addGoal(goal)
			newStats(goal, census).addText(&out)
			return a.write(&out, nil)
		},
	}
	input.register(cmd)
	cmd.Flags().Var(&memory, "memory", "refuse a size that needs more memory than this")
	cmd.Flags().Var(new(metricFlag), "metric", "stm: each tile moved counts as one move")
	cmd.Flags().BoolVar(&asJSON, "json", false, "write a JSON object")
	return cmd
}

func newStats(goal board.Board, census exact.Census) *stats {
	s := &stats{Width: goal.Size().Width, Height: goal.Size().Height, Goal: goal.String(), Metric: "stm",
		Diameter: len(census.Histogram) - 1, Histogram: census.Histogram}
	for distance, count := range census.Histogram {
		s.Boards += count
		s.Mean += float64(int64(distance) * count)
	}
	s.Mean /= float64(s.Boards)
	for _, b := range census.Hardest {
		s.Hardest = append(s.Hardest, b.String())
	}
	return s
}

func (s *stats) addText(out *output) {
	const barWidth = 40
	out.printf("Boards: %d, on average %.2f moves away\n\nMoves     Boards\n", s.Boards, s.Mean)
	most := slices.Max(s.Histogram)
	for distance, count := range s.Histogram {
		out.printf("%5d %10d %s\n", distance, count, strings.Repeat("#", int((count*barWidth+most-1)/most)))
	}
	out.printf("\nHardest: %s, %d moves away\n%s\n", report.Count(len(s.Hardest), "board"), s.Diameter, strings.Join(s.Hardest, "\n"))
}
