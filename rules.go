package taquin

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/anytime"
	"github.com/taquin/taquin/internal/cache"
	"github.com/taquin/taquin/internal/near"
	"github.com/taquin/taquin/internal/variant"
)

// classic reports the rules of the main engines: single-tile moves, to a goal with a cell for each tile.
func classic(goal board.Board, metric board.Metric) bool {
	return metric == board.SingleTile && goal.Plain()
}

// estimate returns a length that no solution is below. It is zero only at the goal.
func estimate(start, goal board.Board, metric board.Metric) int {
	if classic(goal, metric) {
		return near.Estimate(start, goal)
	}
	return variant.Estimate(start, goal, metric)
}

// A variantJob is a job under rules that are not classic.
type variantJob struct {
	*Solver
	Options
	start, goal board.Board
	began       time.Time
	bounds      *variant.Bounds
}

// solveVariant also improves on any solutions that it is given.
func (s *Solver) solveVariant(ctx context.Context, start, goal board.Board, options Options, given ...board.Moves) (Result, error) {
	if err := options.Check(goal); err != nil {
		return Result{}, err
	}
	j := variantJob{s, options, start, goal, time.Now(), variant.NewBounds(options.Metric, options.Within)}
	s.crew.Enter()
	defer s.crew.Leave()
	for _, moves := range append(given, variant.Construct(start, goal)) {
		j.bounds.Offer(moves)
	}
	j.bounds.Raise(variant.Estimate(start, goal, j.Metric))
	const replay = 30 * time.Nanosecond // for each move, kept back for trimming, counting and the final check
	first, _ := j.bounds.Best()
	stop := watch(j.Progress, &j.bounds.Status, j.result)
	err := searchFor(ctx, j.began, j.timeFor(start.Size()), time.Duration(first.Len())*replay, j.search, j.bounds.Settled)
	stop()
	result := j.result()
	if checkSolution(start, goal, result.Moves) != nil || result.LowerBound > j.bounds.Upper() {
		return Result{}, fmt.Errorf("internal error: a solution of %d moves, with a bound of %d, fails its check", result.Length(), result.LowerBound)
	}
	return result, err
}

func (j *variantJob) result() Result {
	lower := j.bounds.Lower()
	moves, length := j.bounds.Best()
	return Result{Moves: moves, Metric: j.Metric, LowerBound: lower, Optimal: lower == length, Nodes: j.bounds.Nodes(), Elapsed: time.Since(j.began)}
}

func (j *variantJob) search(ctx context.Context) error {
	var deadline time.Time
	if j.Effort == 0 {
		deadline, _ = ctx.Deadline()
	}
	cells := j.start.Size().Cells()
	if j.bounds.Settled() {
		return nil
	}
	if from, ends := completions(j.start, j.goal, j.Metric); ends != nil && j.Effort == 0 && (j.Optimal || cells <= variant.MaxCells) {
		return j.proveEach(ctx, from, ends)
	}
	if cells <= variant.MaxCells {
		err := j.variants.Prove(ctx, j.start, j.goal, j.bounds, variant.Budget{Deadline: deadline, Effort: j.Effort, Expected: j.Expected})
		if !errors.Is(err, cache.ErrNoRoom) {
			return err
		}
		if deadline.IsZero() && j.Effort == 0 {
			return fmt.Errorf("%w for the smallest tables", err)
		}
	}
	// A board near its goal is proved in a few milliseconds.
	const glanceCells = 100_000
	if variant.ProveNear(ctx, j.start, j.goal, j.bounds, int64(glanceCells/cells)); j.bounds.Settled() {
		return nil
	}
	memory, release := j.store.ReserveShare()
	defer release()
	if j.Optimal { // take turns with the proof, until ctx ends
		deadline = time.Time{}
	}
	variant.Improve(ctx, j.start, j.goal, j.bounds, anytime.Budget{Crew: j.crew, Memory: memory, Deadline: deadline, Effort: j.Effort})
	return nil
}

func (s *Solver) shortenVariant(ctx context.Context, start, goal board.Board, moves board.Moves, options Options) (Result, []anytime.Stretch, error) {
	result, err := s.solveVariant(ctx, start, goal, options, moves)
	if err != nil && ctx.Err() == nil {
		return Result{}, nil, err
	}
	var replaced []anytime.Stretch
	result.Moves, replaced = variant.Splice(start, goal, options.Metric, moves, result.Moves)
	return result, replaced, err
}
