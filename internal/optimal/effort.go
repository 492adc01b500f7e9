package optimal

import (
	"cmp"
	"context"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/search"
)

// Repeatably tightens the bounds with about this many nodes of work on one thread, in the same way on every machine.
func (e *Engine) Repeatably(ctx context.Context, start, goal board.Board, bounds *search.Bounds, nodes int64) error {
	o := outlook{boards: [2]board.Board{start, goal}, lease: e.store.Lease(&bounds.Status)}
	defer o.lease.Release()
	if err := cmp.Or(o.look(ctx, forward, e.standard(goal)), o.prune(ctx, 10)); err != nil {
		return err
	}
	bounds.Raise(o.estimate())
	p := &proof{Engine: e, outlook: o, bounds: bounds, offer: new(offer)}
	// The next length takes several times the nodes of all before it.
	for began := bounds.Nodes(); !bounds.Settled() && bounds.Nodes()-began < nodes/(2*growth); {
		if err := p.searchDirectly(ctx); err != nil {
			return err
		}
	}
	if bounds.Settled() {
		return nil
	}
	return p.beam(ctx, forward, max(p.widthFor(float64(nodes)), minWidth), 0)
}
