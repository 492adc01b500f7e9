package optimal

import (
	"context"
	"runtime"
	"slices"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/cache"
	"github.com/taquin/taquin/internal/kernel"
	"github.com/taquin/taquin/internal/pattern"
	"github.com/taquin/taquin/internal/search"
)

// Build opens, one after another, every table that a long run toward this goal would use and that fits in memory.
func (e *Engine) Build(ctx context.Context, goal board.Board, status *search.Status) error {
	size, lease := goal.Size(), e.store.Lease(status)
	defer lease.Release()
	for _, length := range automatonLengths() {
		if _, err := kernel.OpenAutomaton(ctx, lease, size, length); err != nil {
			return err
		}
	}
	open := func(target board.Board, o *offer) error {
		if lease.Release(); e.store.Dir() != "" {
			e.store.DropIdle() // they are on disk
		}
		_, err := openViews(ctx, lease, target, o.partitions)
		return optional(err, true)
	}
	offers := e.account(goal).offers
	for level := range offers {
		if err := open(goal, &offers[level]); err != nil {
			return err
		}
	}
	for blank := range size.Cells() {
		start := goal.Swap(goal.Blank(), blank)
		if behind := e.account(start).behind(size); behind.tiles == offers[len(offers)-1].tiles {
			if err := open(start, behind); err != nil {
				return err
			}
		}
	}
	return nil
}

// standard returns a tier that builds in a second or less, for work whose result must not depend on the cache.
func (e *Engine) standard(goal board.Board) []pattern.Partition {
	return e.account(goal).best(func(tiles int) bool { return tiles <= 6 }).partitions
}

// An Estimator gives a length that no solution is below. It is safe for concurrent use.
type Estimator struct {
	views []pattern.View
	goal  []board.Tile
}

// Estimator opens tables toward a goal. They stay in memory for as long as the estimator is reachable.
func (e *Engine) Estimator(ctx context.Context, goal board.Board) (*Estimator, error) {
	lease := e.store.Lease(new(search.Status))
	views, err := openViews(ctx, lease, goal, e.standard(goal))
	if err != nil {
		lease.Release()
		return nil, err
	}
	for _, view := range views {
		view.Remember()
	}
	estimator := &Estimator{views, board.Homes(board.BlankFirst(goal.Size()), goal)}
	runtime.AddCleanup(estimator, (*cache.Lease).Release, lease)
	return estimator, nil
}

// Estimate takes the tiles of a board that can reach the goal.
func (x *Estimator) Estimate(tiles []board.Tile) (length int) {
	var where pattern.Cells
	for cell, tile := range tiles {
		where[x.goal[tile]] = uint8(cell)
	}
	blank := uint8(slices.Index(tiles, board.Blank))
	for _, view := range x.views {
		length = max(length, view.Distance(&where, blank))
	}
	runtime.KeepAlive(x)
	return length
}
