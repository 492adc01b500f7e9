package taquin

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/anytime"
	"github.com/taquin/taquin/internal/cache"
	"github.com/taquin/taquin/internal/near"
	"github.com/taquin/taquin/internal/optimal"
	"github.com/taquin/taquin/internal/pattern"
	"github.com/taquin/taquin/internal/search"
)

const (
	// glance is the nodes that a search without tables gets first: a millisecond or two, less than tables take to open.
	glance = 150_000
	// nodesPerEffort is about a tenth of a second of the search with tables.
	nodesPerEffort = 12_000_000
)

// A job is one board on its way through the engines.
type job struct {
	*Solver
	Options
	start, goal     board.Board
	began, deadline time.Time // the deadline is zero if there is none
	bounds          *search.Bounds
	rounds          []optimal.Round
}

func (j *job) run(ctx context.Context) (Result, error) {
	j.crew.Enter()
	defer j.crew.Leave()
	j.bounds.Offer(anytime.Construct(j.start, j.goal))
	const replay = 2 * time.Nanosecond // for each move, kept back for the final check
	stop := watch(j.Progress, &j.bounds.Status, j.result)
	err := searchFor(ctx, j.began, j.timeFor(j.start.Size()), time.Duration(j.bounds.Upper())*replay, j.search, j.bounds.Settled)
	stop()
	result := j.result()
	result.Lengths = lengthsOf(j.rounds)
	return result, err
}

func (j *job) result() Result {
	lower := j.bounds.Lower()
	moves, _ := j.bounds.Best()
	return Result{Moves: moves, LowerBound: lower, Optimal: lower == moves.Len(), Nodes: j.bounds.Nodes(), Elapsed: time.Since(j.began)}
}

// search picks the engines.
func (j *job) search(ctx context.Context) (err error) {
	if j.Effort == 0 {
		j.deadline, _ = ctx.Deadline()
	}
	tables := j.start.Size().Cells() <= pattern.MaxCells
	if !j.Proof.pinned() && (j.Effort > 0 || !tables || !j.prover.Warm(j.goal)) {
		near.Prove(ctx, j.start, j.goal, j.bounds, glance)
	}
	j.bounds.Raise(board.Manhattan(j.start, j.goal))
	switch {
	case j.bounds.Settled():
		return nil
	case tables && j.Effort > 0:
		err = j.prover.Repeatably(ctx, j.start, j.goal, j.bounds, nodesPerEffort*int64(min(j.Effort, math.MaxInt32)))
		if errors.Is(err, cache.ErrNoRoom) {
			err = fmt.Errorf("%w: a fixed effort cannot do with smaller tables or a narrower search, so raise the limit or give a time", err)
		}
		return err
	case j.Effort > 0:
		j.improve(ctx, time.Time{})
		return nil
	}
	// Tables that memory does not allow now may fit once other searches end.
	for wait := time.Second; tables; wait *= 2 {
		j.rounds, err = j.prover.Prove(ctx, j.start, j.goal, j.bounds, optimal.Options{
			Pins: j.Proof.pins(), Deadline: j.deadline, Expected: j.Expected, NoCheckpoint: j.NoCheckpoint,
			Meanwhile: func(d time.Duration) { j.improve(ctx, time.Now().Add(d)) },
		})
		if errors.Is(err, optimal.ErrNoTime) {
			break
		}
		if j.Proof.pinned() || !errors.Is(err, cache.ErrNoRoom) {
			return err
		}
		if !j.deadline.IsZero() {
			break
		}
		turn, cancel := context.WithTimeout(ctx, wait)
		j.searchWithoutTables(turn)
		if cancel(); j.bounds.Settled() {
			return nil
		}
	}
	j.searchWithoutTables(ctx)
	return nil
}

// searchWithoutTables shortens the solution, and tries for a proof as well while one seems within reach.
func (j *job) searchWithoutTables(ctx context.Context) {
	const (
		farAway   = 150 // a lower bound from which no proof is likely
		bridgable = 16  // a gap between the bounds that a proof may close
	)
	j.bounds.Raise(near.Estimate(j.start, j.goal))
	for slice := 20 * time.Millisecond; ctx.Err() == nil && !j.bounds.Settled(); slice *= 4 {
		timed := !j.deadline.IsZero()
		if timed && (j.bounds.Lower() > farAway || time.Until(j.deadline) < 4*slice) {
			break
		}
		j.improve(ctx, time.Now().Add(slice))
		if timed && j.bounds.Upper()-j.bounds.Lower() > bridgable {
			break
		}
		j.bounds.Begin("raising the lower bound", 0)
		turn, cancel := context.WithTimeout(ctx, 2*slice)
		near.Prove(turn, j.start, j.goal, j.bounds, math.MaxInt64)
		cancel()
	}
	if ctx.Err() == nil && !j.bounds.Settled() {
		j.improve(ctx, j.deadline)
	}
}

func (j *job) improve(ctx context.Context, deadline time.Time) {
	j.bounds.Begin("looking for a shorter solution", 0)
	memory, release := j.store.ReserveShare()
	defer release()
	anytime.Improve(ctx, j.start, j.goal, j.bounds, anytime.Budget{Crew: j.crew, Memory: memory, Deadline: deadline, Effort: j.Effort})
}
