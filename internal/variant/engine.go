package variant

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/cache"
	"github.com/taquin/taquin/internal/search"
)

// Work is counted in nodes of the search.
const (
	nodeTime       = 35 * time.Nanosecond
	nodesPerEffort = int64(100 * time.Millisecond / nodeTime)
	buildCost      = 2   // the nodes that take as long as building one entry
	loadedPerNode  = 100 // the entries that are read from disk in the time of a node
)

// An Engine proves boards of up to MaxCells cells. It is safe for concurrent use.
type Engine struct {
	store  *cache.Store
	limits []int64 // the most entries of one table, for each tier in turn

	mu       sync.Mutex
	families map[picture]*family
}

// New returns an Engine that keeps its tables in store.
func New(store *cache.Store) *Engine {
	return &Engine{store: store, limits: []int64{110_000, 600_000, 6_000_000, 60_000_000, 300_000_000}}
}

// A family is what the boards with one goal share.
type family struct {
	rules  *rules
	finish finish
	tiers  []tier
	spent  atomic.Int64 // nodes, on all its boards so far
}

func (e *Engine) family(p picture) *family {
	const most = 64
	e.mu.Lock()
	defer e.mu.Unlock()
	f := e.families[p]
	if f == nil {
		if e.families == nil || len(e.families) >= most {
			e.families = map[picture]*family{}
		}
		f = &family{rules: newRules(p.size, p.metric), finish: finishOf(p)}
		f.tiers, e.families[p] = tiersOf(p, f.rules, e.limits), f
	}
	return f
}

// Budget is what a search may spend. With neither Deadline nor Effort, it runs until its context ends.
type Budget struct {
	// Deadline is when the context will end, if that is known.
	Deadline time.Time
	// Effort asks for a fixed amount of work, whose result depends on neither threads nor cache.
	Effort int
	// Expected is how many more boards with this goal are coming.
	Expected int
}

// A proof is one board on its way through the tiers.
type proof struct {
	*family
	Budget
	store     *cache.Store
	bounds    *Bounds
	roots     []node
	tier      int
	lease     *cache.Lease
	heuristic heuristic
	ceiling   int // no tier from this one on is to be had
}

// Prove tightens the bounds until they are settled, ctx ends or the effort is spent. The board must be solvable,
// and not at the goal. The error is [cache.ErrNoRoom] if not even the smallest tables fit.
func (e *Engine) Prove(ctx context.Context, start, goal board.Board, bounds *Bounds, budget Budget) error {
	picture, tiles := pictureOf(start, goal, bounds.Metric)
	f := e.family(picture)
	p := proof{family: f, Budget: budget, store: e.store, bounds: bounds, tier: -1, ceiling: len(f.tiers), lease: e.store.Lease(&bounds.Status)}
	p.roots = f.rules.roots(newNode(tiles, uint8(start.Blank())))
	defer func() {
		p.lease.Release()
		f.spent.Add(bounds.Nodes())
	}()
	allowed, crew := int64(math.MaxInt64), e.store.Crew()
	if p.Effort > 0 {
		allowed, crew = nodesPerEffort*int64(min(p.Effort, math.MaxInt32)), search.NewCrew(1)
	}
	for last := int64(0); ctx.Err() == nil && bounds.Nodes() < allowed; {
		next, err := p.invest(ctx)
		if err != nil {
			return err
		}
		if bounds.Metric == board.SingleTile && goal.Blank() >= 0 { // the blank's way home fixes the parity
			bounds.Raise(bounds.Lower() + (bounds.Lower()+start.Size().Distance(start.Blank(), goal.Blank()))%2)
		}
		if bounds.Settled() {
			return nil
		}
		before := bounds.Nodes()
		p.tryLength(ctx, crew, last, min(next, allowed))
		if last = bounds.Nodes() - before; bounds.Settled() {
			return nil
		}
	}
	return ctx.Err()
}

// tryLength searches at the lower bound, until the count of nodes reaches budget. The last try took this many.
func (p *proof) tryLength(ctx context.Context, crew *search.Crew, last, budget int64) {
	length := p.bounds.Lower()
	seen, free := p.newMemo(last)
	defer free()
	// A solution found cheaply spares the last round, and is there if time runs out.
	if width := min(last/40, int64(len(seen)/4)) / int64(length); width >= 4 && p.store.Reserve(scoutBytes(width, length)) == nil {
		p.bounds.Begin("looking for a shorter solution", 0)
		p.scout(ctx, int(width), seen)
		p.store.Unreserve(scoutBytes(width, length))
		if clear(seen); p.bounds.Settled() {
			return
		}
	}
	p.bounds.Begin(fmt.Sprintf("ruling out %d moves", length), 0)
	r := round{proof: p, ctx: ctx, length: length, memo: seen, budget: budget}
	if r.run(crew) {
		p.bounds.Raise(length + 1)
	}
}

// newMemo returns one that suits the round after one of this many nodes, and the memory there is.
func (p *proof) newMemo(nodes int64) (m memo, free func()) {
	const least, most = 1 << 10, 1 << 25
	for words := min(1<<bits.Len64(uint64(nodes/2)), most); words > 16*least; words /= 2 {
		if data, err := p.store.Alloc(8 * words); err == nil {
			return cache.As[atomic.Uint64](data), func() { p.store.Free(data) }
		}
	}
	return make(memo, min(max(1<<bits.Len64(uint64(nodes/2)), least), 16*least)), func() {}
}

// invest moves to the best tier that the work so far has earned. It returns the count of nodes that earns another.
func (p *proof) invest(ctx context.Context) (next int64, err error) {
	next = math.MaxInt64
	for tier := p.ceiling - 1; tier > p.tier; tier-- {
		if price := p.price(tier); tier > 0 && price > p.bounds.Nodes() {
			next = min(next, price)
			continue
		}
		lease := p.store.Lease(&p.bounds.Status)
		heuristic, err := p.tiers[tier].open(ctx, lease, p.rules)
		if err == nil {
			p.lease.Release()
			p.tier, p.lease, p.heuristic = tier, lease, heuristic
			p.bounds.Raise(p.rules.lead + heuristic.rate(slices.Clone(p.roots), new([]int)))
			if len(heuristic) == 1 && len(heuristic[0]) == 1 {
				p.scout(ctx, 1, nil)
			}
			break
		}
		if lease.Release(); tier == 0 || !errors.Is(err, cache.ErrNoRoom) {
			return 0, err
		}
		p.ceiling = tier
	}
	return next, nil
}

// price is the nodes that this board must have cost before a tier is worth getting.
func (p *proof) price(tier int) int64 {
	var cost, whole, missing int64
	for _, table := range p.tiers[tier].tables {
		entries := table.entries()
		switch whole += entries; p.store.Find(table.name) {
		case cache.Unbuilt:
			cost, missing = cost+entries*buildCost, missing+entries
		case cache.OnDisk:
			cost, missing = cost+entries/loadedPerNode, missing+entries
		case cache.InMemory:
		}
	}
	switch wait := time.Duration(cost) * nodeTime / time.Duration(p.store.Crew().Size()); {
	case p.Effort > 0:
		return whole * buildCost
	case missing == 0:
		return 0
	case whole > p.store.Limit() || missing > p.store.Room() || !p.Deadline.IsZero() && 2*wait > time.Until(p.Deadline):
		return math.MaxInt64
	}
	// One board may be a hard one, so it vouches for only a few of those to come.
	return (cost - p.spent.Load()) / int64(1+min(p.Expected, 8))
}

// Build makes the largest tables for this goal that fit in memory, and the smaller ones that easy boards use.
func (e *Engine) Build(ctx context.Context, goal board.Board, metric board.Metric, status *search.Status) error {
	picture, _ := pictureOf(goal.Example(), goal, metric)
	f := e.family(picture)
	for i := range f.tiers {
		var whole int64
		for _, table := range f.tiers[i].tables {
			whole += table.entries()
		}
		if i > 0 && whole > e.store.Limit() {
			break
		}
		lease := e.store.Lease(status)
		_, err := f.tiers[i].open(ctx, lease, f.rules)
		if lease.Release(); err != nil {
			return err
		}
	}
	return nil
}
