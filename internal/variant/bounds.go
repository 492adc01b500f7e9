package variant

import (
	"sync"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/search"
)

// Bounds is [search.Bounds] with solutions measured by a metric.
type Bounds struct {
	*search.Bounds
	Metric board.Metric

	mu    sync.Mutex
	best  board.Moves
	upper int
}

// NewBounds is like [search.NewBounds].
func NewBounds(metric board.Metric, within int) *Bounds {
	return &Bounds{Bounds: search.NewBounds(within), Metric: metric, upper: search.Unbounded}
}

// Offer records a solution if it is the shortest so far. The caller must not change it afterwards.
func (b *Bounds) Offer(moves board.Moves) {
	length := b.Metric.Length(moves)
	b.mu.Lock()
	defer b.mu.Unlock()
	if length < b.upper {
		b.best, b.upper = moves, length
	}
}

// Best returns the shortest solution offered, and its length, which is Unbounded if there is none.
func (b *Bounds) Best() (board.Moves, int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.best, b.upper
}

// Upper is the length of the best solution, or Unbounded.
func (b *Bounds) Upper() int {
	_, length := b.Best()
	return length
}

// Settled reports that there is nothing left to search for.
func (b *Bounds) Settled() bool { return b.Lower() >= b.Upper() || b.Lower() > b.Within() }
