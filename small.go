package taquin

import (
	"sync"
	"sync/atomic"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/exact"
)

// A completeTable is built once enough boards of its family have come, or are expected, to repay it.
type completeTable struct {
	boards atomic.Int64
	mu     sync.Mutex // held while it is built
	table  atomic.Pointer[exact.Table]
}

// completeTable returns the table that answers boards with this goal at once, or nil if they should be searched.
func (s *Solver) completeTable(goal board.Board, options *Options) *exact.Table {
	size := goal.Size()
	// With a fixed effort, the path must not depend on what was solved before.
	if size.Cells() > exact.MaxCells || options.Effort > 0 || options.Proof.pinned() {
		return nil
	}
	c := &s.complete[size.Width-2][size.Height-2][goal.Blank()]
	if table := c.table.Load(); table != nil {
		return table
	}
	const worthwhile = 100 // boards: the table costs about as much as searching for that many
	if c.boards.Add(1)+int64(options.Expected) < worthwhile {
		return nil
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.table.Load() == nil && s.store.Reserve(exact.PeakBytes(size)) == nil {
		c.table.Store(exact.Build(size, goal.Blank()))
		s.store.Unreserve(exact.PeakBytes(size) - exact.Bytes(size))
	}
	return c.table.Load()
}
