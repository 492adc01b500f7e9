package variant

import (
	"context"
	"slices"
)

func scoutDepth(lower int) int { return min(2*lower+16, unreached) }

func scoutBytes(width int64, lower int) int64 {
	const nodeBytes, children = 24, 16
	return width * int64(scoutDepth(lower)+children) * nodeBytes
}

// scout offers the solution, if any, that a beam of this width finds. With a complete table, a width of 1 finds a shortest.
func (p *proof) scout(ctx context.Context, width int, seen memo) {
	var (
		levels   [][]node
		entries  []int
		children = slices.Clone(p.roots)
	)
	for len(children) > 0 && len(levels)+1 < min(p.bounds.Upper(), scoutDepth(p.bounds.Lower())) && ctx.Err() == nil {
		if seen != nil {
			children = seen.fresh(p.rules, children, len(levels))
		}
		p.heuristic.rate(children, &entries)
		level := best(children, width)
		levels, children = append(levels, level), children[:0]
		for i, n := range level {
			children = p.rules.expand(children, n, i)
		}
		p.bounds.Count(int64(len(children)))
		if i := slices.IndexFunc(children, p.finish.met); i >= 0 {
			p.bounds.Offer(p.rules.trace(levels, children[i]))
			return
		}
	}
}

// best returns a copy of the nodes with the lowest scores.
func best(nodes []node, width int) []node {
	var counts [256]int32
	for _, n := range nodes {
		counts[n.score]++
	}
	cut, ties := uint8(0), int32(width)
	for ; cut < 255 && counts[cut] < ties; cut++ {
		ties -= counts[cut]
	}
	kept := make([]node, 0, min(width, len(nodes)))
	for _, n := range nodes {
		if n.score == cut {
			ties--
		}
		if n.score < cut || n.score == cut && ties >= 0 {
			kept = append(kept, n)
		}
	}
	return kept
}
