package optimal

import (
	"context"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/kernel"
)

// A ranger is a node of a beam.
type ranger struct {
	hash  uint32
	score uint32
}

func (p *proof) beamTree(end int) *kernel.Tree {
	lower := p.bounds.Lower()
	return p.end(end, false).Tree(kernel.Limits{Length: max(lower, min(p.bounds.Upper()-2, lower+lower/4*2+24, kernel.MaxLength)), Budget: kernel.Unlimited})
}

func (p *proof) beamBytes(width int) int64 {
	return int64(width) * int64(3*p.beamTree(forward).NodeBytes()+64)
}

func (p *proof) beam(ctx context.Context, end, width int, seed uint64) error {
	width = max(width, minWidth)
	s := p.searcher(p.beamTree(end))
	s.Found = func(moves board.Moves) { p.bounds.Offer(forwardOf(end, moves)) }
	var zobrist [32][32]uint32
	for i := range 32 * 32 {
		zobrist[i/32][i%32] = uint32(mix(uint64(i) + seed<<32))
	}
	seen := make([]uint32, 4*width)
	q, layer, next := s.Root(), []ranger{{hash: 1}}, []ranger(nil)
	defer s.Release(q)
	for depth := 0; q.Len() > 0 && ctx.Err() == nil && depth < p.bounds.Upper()-2; depth++ {
		var counts [1024]int
		s.Layer(q, func(children *kernel.Children) {
			kept := 0
			for i := range children.Len() {
				node := layer[children.Parent(i)]
				home, from, to := children.Slide(i)
				node.hash ^= zobrist[home&31][from&31] ^ zobrist[home&31][to&31]
				node.score += uint32(children.Detours(i))
				if slot := &seen[uint64(node.hash*0x9e3779b1)*uint64(len(seen))>>32]; *slot != node.hash {
					*slot = node.hash
					children.Move(kept, i)
					kept++
					counts[node.score]++
					next = append(next, node)
				}
			}
			children.Truncate(kept)
		}, running(ctx))
		layer, next = next, layer[:0]
		cut, room := 0, width
		for ; cut < len(counts)-1 && counts[cut] < room; cut++ {
			room -= counts[cut]
		}
		for i, node := range layer {
			if int(node.score) > cut || int(node.score) == cut && int(uint64(node.hash)*uint64(counts[cut])>>32) > room {
				q.Drop(i)
			}
		}
	}
	p.bounds.Count(s.Nodes)
	return ctx.Err()
}
