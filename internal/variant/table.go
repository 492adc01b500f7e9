package variant

import (
	"bytes"
	"context"
	"sync/atomic"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/cache"
)

const (
	unreached = 0xff
	// batch is how many nodes are looked up together.
	batch = 256
)

func identity() (labels labelling) {
	for class := range labels {
		labels[class] = uint8(class)
	}
	return labels
}

// A builder fills a picture's table by breadth-first search from its goals.
//
// Threads share the table without locks: during one level, every write leaves either
// the entry's old value or that level's depth, so the order of writes does not matter.
type builder struct {
	picture
	rules *rules
	lens  *lens
	table []byte
}

// A scratch is one thread's buffers.
type scratch struct {
	nodes, stack []node
	entries      []int
	_            [64]byte // keeps the next thread's off this cache line
}

// buildTable returns memory from the lease's Alloc.
func buildTable(ctx context.Context, lease *cache.Lease, p picture, r *rules, x *index) ([]byte, error) {
	table, err := lease.Alloc(int(p.entries()))
	if err != nil {
		return nil, err
	}
	lease.Status.Begin("building tables", 0)
	table[0] = unreached
	for filled := 1; filled < len(table); filled *= 2 {
		copy(table[filled:], table[:filled])
	}
	b, scratches := builder{p, r, newLens(x, p, r, identity()), table}, make([]scratch, lease.Crew().Size())
	p.eachGoal(func(goal node) {
		scratches[0].nodes = append(scratches[0].nodes, r.roots(goal)...)
		b.mark(&scratches[0], 0)
	})
	var expanded atomic.Int64
	for depth, before := byte(0), int64(-1); expanded.Load() > before && ctx.Err() == nil; depth++ {
		before = expanded.Load()
		lease.Crew().Each(len(x.blocks), func(worker, i int) bool {
			if n := b.expand(&scratches[worker], &x.blocks[i], depth); n > 0 {
				lease.Status.Advance(float64(expanded.Add(n)) / float64(len(table)))
			}
			return ctx.Err() == nil
		})
	}
	if err := ctx.Err(); err != nil {
		lease.Free(table)
		return nil, err
	}
	return table, nil
}

// expand marks the neighbours of a block's entries at this depth, and counts those entries.
func (b *builder) expand(s *scratch, block *block, depth byte) (count int64) {
	slots := b.slots()
	part := b.table[block.first*slots:][:block.orders()*slots]
	for at := 0; ; at++ {
		skip := bytes.IndexByte(part[at:], depth)
		if skip < 0 {
			b.mark(s, depth+1)
			return count
		}
		at, count = at+skip, count+1
		n := withBlank(block.order(uint32(at)/uint32(slots)), b.rules.blankIn[uint32(at)%uint32(slots)])
		if s.nodes = b.rules.expand(s.nodes, n, 0); b.metric == board.MultiTile {
			s.nodes = append(s.nodes, b.rules.turned(n))
		}
		if len(s.nodes) >= batch {
			b.mark(s, depth+1)
		}
	}
}

// mark gives this depth to those of the scratch's nodes that have none, and empties it.
func (b *builder) mark(s *scratch, depth byte) {
	for len(s.nodes) > 0 {
		s.entries = b.lens.locate(s.entries, s.nodes)
		if !b.additive {
			for _, entry := range s.entries {
				b.table[entry] = min(b.table[entry], depth)
			}
			break
		}
		// All that free moves lead to has the same depth.
		s.stack = s.stack[:0]
		for i, entry := range s.entries {
			if n := s.nodes[i]; b.table[entry] == unreached {
				b.table[entry] = depth
				for _, cell := range b.rules.neighbours[n.blank] {
					if n.tiles>>(4*cell)&15 == 0 {
						s.stack = append(s.stack, n.step(cell))
					}
				}
			}
		}
		s.nodes, s.stack = s.stack, s.nodes
	}
	s.nodes = s.nodes[:0]
}
