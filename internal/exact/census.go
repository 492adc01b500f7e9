package exact

import (
	"context"
	"fmt"
	"slices"

	"github.com/taquin/taquin/board"
)

// MaxCensusCells is the most cells for which [TakeCensus] works.
const MaxCensusCells = 12

// A Census describes all the boards that can reach a goal.
type Census struct {
	// Histogram counts the boards at each distance, from 0.
	Histogram []int64
	// Hardest lists the boards at the greatest distance, in dictionary order.
	Hardest []board.Board
}

// TakeCensus visits every board that can reach goal. With 12 cells that takes seconds; see [PeakBytes] for its memory.
func TakeCensus(ctx context.Context, goal board.Board) (Census, error) {
	size := goal.Size()
	if size.Cells() > MaxCensusCells {
		return Census{}, fmt.Errorf("a %v board has too many arrangements to visit them all: the limit is %d cells", size, MaxCensusCells)
	}
	var (
		census Census
		last   level
	)
	err := newTable(size).flood(ctx, goal.Blank(), func(l level) {
		census.Histogram, last = append(census.Histogram, int64(l.count())), l
	})
	if err != nil {
		return Census{}, err
	}
	for _, p := range slices.Concat(last...) {
		b, err := p.board(goal)
		if err != nil {
			return Census{}, err
		}
		census.Hardest = append(census.Hardest, b)
	}
	slices.SortFunc(census.Hardest, func(a, b board.Board) int { return slices.Compare(a.Tiles(), b.Tiles()) })
	return census, nil
}
