package cli

import (
	"context"
	"encoding/json"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/cache"
	"github.com/taquin/taquin/internal/exact"
	"github.com/taquin/taquin/internal/report"
	"github.com/taquin/taquin/internal/search"
	"github.com/taquin/taquin/internal/variant"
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
		metric metricFlag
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
			census, err := takeCensus(cmd.Context(), goal, metric.Metric, int64(memory))
			if err != nil {
				return err
			}
			if asJSON {
				return json.NewEncoder(a.stdout).Encode(newStats(goal, metric.Metric, census))
			}
			var out output
			out.addGoal(goal)
			newStats(goal, metric.Metric, census).addText(&out)
			return a.write(&out, nil)
		},
	}
	input.register(cmd)
	cmd.Flags().Var(&memory, "memory", "refuse a size that needs more memory than this")
	metric.register(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "write a JSON object")
	return cmd
}

func takeCensus(ctx context.Context, goal board.Board, metric board.Metric, memory int64) (exact.Census, error) {
	size, classic := goal.Size(), goal.Plain() && metric == board.SingleTile
	need := variant.CensusBytes(goal, metric)
	switch {
	case goal.Plain() && size.Cells() > exact.MaxCensusCells:
		return exact.Census{}, Usagef("%v has too many boards to visit: the limit is %d cells", size, exact.MaxCensusCells)
	case classic:
		need = exact.PeakBytes(size)
	case need > variant.MaxCensusBytes:
		return exact.Census{}, Usagef("%v has too many boards to visit for this goal: the limits are %d cells and a table of %d MB", size, variant.MaxCells, variant.MaxCensusBytes>>20)
	}
	if memory > 0 && need > memory {
		return exact.Census{}, Usagef("%v needs --memory %dMB", size, need>>20+1)
	}
	if classic {
		return exact.TakeCensus(ctx, goal)
	}
	return variant.TakeCensus(ctx, cache.New("", memory, search.NewCrew(runtime.GOMAXPROCS(0))), goal, metric)
}

func newStats(goal board.Board, metric board.Metric, census exact.Census) *stats {
	s := &stats{Width: goal.Size().Width, Height: goal.Size().Height, Goal: goal.String(), Metric: metric.String(),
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
	out.printf("\nHardest: %s, %d moves away\n%s\n", report.Count(int(s.Histogram[s.Diameter]), "board"), s.Diameter, strings.Join(s.Hardest, "\n"))
	if unlisted := int(s.Histogram[s.Diameter]) - len(s.Hardest); unlisted > 0 {
		out.printf("and %d more\n", unlisted)
	}
}
