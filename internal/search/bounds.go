package search

import (
	"math"
	"sync"
	"sync/atomic"

	"github.com/taquin/taquin/board"
)

// Unbounded is the upper bound while no solution is known.
const Unbounded = math.MaxInt32

// Bounds is what is known about one board: the best solution, and a length
// that no solution is below. It is safe for concurrent use.
type Bounds struct {
	Status

	lower, upper, nodes atomic.Int64
	within              int

	mu   sync.Mutex
	best board.Moves
}

// NewBounds starts from knowing nothing. The bounds count as settled
// once the lower one passes within, if that is above zero.
func NewBounds(within int) *Bounds {
	b := &Bounds{within: Unbounded}
	if within > 0 {
		b.within = within
	}
	b.upper.Store(Unbounded)
	return b
}

// Lower is a length that no solution is below.
func (b *Bounds) Lower() int { return int(b.lower.Load()) }

// Upper is the length of the best solution, or Unbounded.
func (b *Bounds) Upper() int { return int(b.upper.Load()) }

// Within is the length past which the search may stop, or Unbounded.
func (b *Bounds) Within() int { return b.within }

// Settled reports that there is nothing left to search for.
func (b *Bounds) Settled() bool { return b.Lower() >= b.Upper() || b.Lower() > b.within }

// Raise records a proof that no solution is shorter than length.
func (b *Bounds) Raise(length int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.lower.Store(int64(max(b.Lower(), length)))
}

// Offer records a solution if it is the shortest so far. The caller must not change it afterwards.
func (b *Bounds) Offer(moves board.Moves) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if moves.Len() < b.Upper() {
		b.best = moves
		b.upper.Store(int64(moves.Len()))
	}
}

// Best returns the shortest solution offered, and whether there is one. The caller must not change it.
func (b *Bounds) Best() (board.Moves, bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.best, b.Upper() != Unbounded
}

// Count adds to the nodes generated.
func (b *Bounds) Count(nodes int64) { b.nodes.Add(nodes) }

// Nodes is the sum of all counts.
func (b *Bounds) Nodes() int64 { return b.nodes.Load() }
