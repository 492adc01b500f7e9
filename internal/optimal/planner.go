package optimal

import (
	"context"
	"math"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/kernel"
)

// nextLength is the length to search. The last two are searched at once, which spares a seventh of
// the proof, unless a limit makes each rise of the bound count.
func (p *proof) nextLength() int {
	lower := p.bounds.Lower()
	if p.bounds.Upper() == lower+4 && p.Deadline.IsZero() && lower+2 <= p.bounds.Within() && !p.NoScout {
		return lower + 2
	}
	return lower
}

// plan chooses how to search the next length, by sampling the tree from each end.
func (p *proof) plan(ctx context.Context, next float64) Plan {
	least, length := p.bounds.Lower(), p.nextLength()
	if length > least {
		next *= growth
	}
	plan := Plan{
		Size: p.size(), Start: p.boards[forward].Tiles(), Goal: p.boards[backward].Tiles(), Least: least, Length: length,
		Partitions: p.partitions, Automaton: p.length, Budgets: [2]int{kernel.Unlimited, -1}, Nodes: next,
	}
	if half := least / 2; p.sights[backward] != nil && half > 0 {
		var sizes [2]census
		p.crew.Each(2, func(_, end int) bool {
			s := p.searcher(p.end(end, true).Tree(kernel.Limits{Length: length, Budget: kernel.Unlimited, Half: half}))
			defer p.searchers.Put(s)
			s.Found = func(moves board.Moves) { p.bounds.Offer(forwardOf(end, moves)) }
			sizes[end] = sample(ctx, s, half, int(min(8+next/50_000, 1000)))
			p.bounds.Count(s.Nodes)
			return true
		})
		plan.choose(&sizes, p.end(forward, true).Detours(length), p.Method)
	}
	plan.Frontier = int(min(256+plan.Nodes/4000, maxFrontier, float64(p.store.Room()/2048)))
	plan.Share = max(1, int(float64(plan.Frontier)/min(64+plan.Nodes/1e6, 1<<14)))
	return plan
}

// choose takes the cheapest of plain IDA* from either end, and the two-ended search with each split of its detours.
func (p *Plan) choose(sizes *[2]census, detours int, method Method) {
	const plainNode = 0.8 // it consults half as many views, which also prune a little less
	cost := math.Inf(1)
	for end := forward; end <= backward && method == Auto; end++ {
		if nodes := sizes[end].at(kernel.Unlimited); plainNode*nodes < cost {
			cost, p.Nodes, p.Budgets = plainNode*nodes, nodes, [2]int{-1, -1}
			p.Budgets[end] = kernel.Unlimited
		}
	}
	// A path makes at most f detours in its first half, or else at most detours-f-1 in the rest.
	for f := -1; f <= detours; f++ {
		if nodes := sizes[forward].at(f) + sizes[backward].at(detours-f-1); nodes < cost {
			cost, p.Nodes, p.Budgets, p.Half = nodes, nodes, [2]int{f, detours - f - 1}, p.Least/2
		}
	}
}
