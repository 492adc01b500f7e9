package taquin

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/exact"
	"github.com/taquin/taquin/internal/near"
	"github.com/taquin/taquin/internal/pattern"
	"github.com/taquin/taquin/internal/variant"
)

// completions returns the few plain boards that meet a nearly plain goal. The main engine proves
// them all far sooner than the variant one proves the goal. The list is nil for any other puzzle.
func completions(start, goal board.Board, metric board.Metric) (from board.Board, ends []board.Board) {
	const most = 128
	if cells := goal.Size().Cells(); metric != board.SingleTile || cells <= exact.MaxCells || cells > pattern.MaxCells {
		return from, nil
	}
	return variant.Completions(start, goal, most)
}

// proveEach searches toward each end, the likeliest first, for a solution shorter than the best so far.
func (j *variantJob) proveEach(ctx context.Context, from board.Board, ends []board.Board) (err error) {
	j.crew.Leave() // Solve enters for itself
	defer j.crew.Enter()
	slices.SortStableFunc(ends, func(a, b board.Board) int { return cmp.Compare(near.Estimate(from, a), near.Estimate(from, b)) })
	least := j.bounds.Upper()
	for i, end := range ends {
		bound, within := near.Estimate(from, end), min(j.bounds.Upper()-1, j.bounds.Within())
		if err == nil && bound <= within {
			options := Options{Optimal: true, Within: within, Expected: j.Expected + len(ends) - i - 1}
			if j.Progress != nil {
				options.Progress = func(p Progress) {
					j.bounds.Offer(p.Moves)
					j.bounds.Begin(fmt.Sprintf("ending %d of %d: %s", i+1, len(ends), p.Task), p.Done)
				}
			}
			var result Result
			if result, err = j.Solve(ctx, from, end, options); err == nil || ctx.Err() != nil && result.Moves.Len() > 0 {
				j.bounds.Offer(result.Moves)
				j.bounds.Count(result.Nodes)
				bound = max(bound, result.LowerBound)
			}
		}
		least = min(least, bound)
	}
	j.bounds.Raise(least)
	return err
}
