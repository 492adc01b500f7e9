package variant

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"

	"github.com/taquin/taquin/internal/search"
)

// A round is one pass of IDA*: it finds a solution of one length, or rules that length out.
// All shorter lengths must be ruled out already.
type round struct {
	*proof
	ctx    context.Context
	length int
	memo   memo
	// budget is the count of nodes, in the bounds, at which the round gives up.
	budget  int64
	stopped atomic.Bool
}

// run reports whether the round ruled its length out.
func (r *round) run(crew *search.Crew) bool {
	const (
		frontier = 1 << 13 // the nodes to share among the threads
		share    = 32
	)
	top := walker{round: r, levels: [][]node{slices.Clone(r.roots)}}
	last := top.levels[0]
	for len(last) > 0 && len(last) < frontier && !r.stopped.Load() {
		last = top.advance(nil, last, 0)
		top.levels = append(top.levels, last)
	}
	top.report()
	// Likely nodes first: that finds a solution sooner, and costs nothing if there is none.
	r.heuristic.rate(last, &top.entries)
	slices.SortStableFunc(last, func(a, b node) int { return cmp.Compare(a.score, b.score) })

	walkers, shares := make([]*walker, crew.Size()), (len(last)+share-1)/share
	crew.Each(shares, func(worker, i int) bool {
		if walkers[worker] == nil {
			walkers[worker] = &walker{round: r, levels: slices.Clone(top.levels), buffers: make([][]node, r.length+1)}
		}
		w := walkers[worker]
		w.levels[len(w.levels)-1] = last[i*share : min((i+1)*share, len(last))]
		w.descend()
		w.report()
		r.bounds.Advance(float64(i) / float64(shares))
		return !r.stopped.Load()
	})
	return !r.stopped.Load()
}

// A walker searches depth first, but a batch of nodes at a time.
type walker struct {
	*round
	levels  [][]node // the batch at each depth
	buffers [][]node
	entries []int
	nodes   int64
}

// descend searches below the last level.
func (w *walker) descend() {
	depth := len(w.levels)
	parents := w.levels[depth-1]
	for next := 0; next < len(parents) && !w.stopped.Load(); {
		children := w.buffers[depth][:0]
		for next < len(parents) && len(children) < batch/2 {
			to := min(next+batch/2, len(parents))
			children, next = w.advance(children, parents[next:to], next), to
		}
		if w.buffers[depth] = children; w.nodes > 1<<16 {
			w.report()
		}
		w.levels = append(w.levels, children)
		w.descend()
		w.levels = w.levels[:depth]
	}
}

// advance appends the children that may be on a solution. The parents are in the last level, from place on.
func (w *walker) advance(children, parents []node, place int) []node {
	const worthRemembering = 8 // moves to go
	old, depth := len(children), len(w.levels)
	for i, n := range parents {
		children = w.rules.expand(children, n, place+i)
	}
	born := children[old:]
	w.nodes += int64(len(born))
	if depth == w.length {
		if i := slices.IndexFunc(born, w.finish.met); i >= 0 {
			w.bounds.Offer(w.rules.trace(w.levels, born[i]))
			w.stopped.Store(true)
		}
		return children[:old]
	}
	born = w.heuristic.sift(born, w.length-depth-w.rules.lead, &w.entries)
	if w.length-depth >= worthRemembering {
		born = w.memo.fresh(w.rules, born, depth)
	}
	return children[:old+len(born)]
}

func (w *walker) report() {
	w.bounds.Count(w.nodes)
	if w.nodes = 0; w.bounds.Nodes() >= w.budget || w.ctx.Err() != nil {
		w.stopped.Store(true)
	}
}
