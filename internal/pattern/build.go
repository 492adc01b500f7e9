package pattern

import (
	"context"
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/taquin/taquin/internal/cache"
)

// A builder searches breadth first over bit sets. Neighbouring rows differ in parity, so one
// array holds two layers, and the next layer is the neighbours of the last less the one before.
// Each row pulls from rows of the other parity and writes only itself, so threads need no locks.
type builder struct {
	*Index
	*reorderings
	words, orders int // in a row
	bits          []uint64
	layers        []uint64
	filled        []bool   // by row: whether its layer has any bit
	missing       []uint16 // by row: how many of its entries are still to be reached
	pull          pullFunc
}

// A batch is rows of one parity for a thread to take together.
type batch struct {
	sets  []uint32
	links []link // for each row: its own number with the count of its moves, then those moves
}

// A link is a row, and above RowBits either a count or the reordering i*MaxTiles+j of a move to it.
type link uint32

func (l link) row() int { return int(l & rowField) }
func (l link) tag() int { return int(l >> RowBits) }

// buildScratch estimates the bytes that building needs, beside the table's own.
func (x *Index) buildScratch() int64 { return int64(x.rows()) * int64(12*x.Tiles+8) }

func (t *Table) build(ctx context.Context, lease *cache.Lease) (data []byte, err error) {
	size := t.rows() * t.RowBytes()
	if err := lease.Reserve(t.buildScratch()); err != nil {
		return nil, err
	}
	defer lease.Unreserve(t.buildScratch())
	layers, err := lease.Alloc(size)
	if err != nil {
		return nil, err
	}
	defer lease.Free(layers)
	if data, err = lease.Alloc(size); err != nil {
		return nil, err
	}
	b := builder{
		Index: t.Index, reorderings: newReorderings(t.Tiles, t.Width-1), words: rowWords(t.Tiles),
		bits: cache.As[uint64](data), layers: cache.As[uint64](layers),
		filled: make([]bool, t.rows()), missing: make([]uint16, t.rows()), pull: fastestPull(),
	}
	b.orders = 1
	for n := range t.Tiles {
		b.orders *= n + 1
	}
	if err := b.search(ctx, lease, t); err != nil {
		lease.Free(data)
		return nil, err
	}
	return data, nil
}

func (b *builder) search(ctx context.Context, lease *cache.Lease, t *Table) error {
	crew := lease.Crew()
	for row := range b.missing {
		b.missing[row] = uint16(b.orders)
	}
	batches := b.batches(t)
	home := t.homeRow()
	b.layers[home*b.words], b.filled[home] = 1, true
	b.missing[home]--
	var progress atomic.Int64
	for depth, before := 1, int64(-1); progress.Load() > before && ctx.Err() == nil; depth++ {
		before = progress.Load()
		due := batches[depth&1]
		crew.Each(len(due), func(_, i int) bool {
			if due[i].links == nil {
				due[i].links = b.link(due[i].sets)
			}
			total := progress.Add(b.advance(due[i].links, depth))
			lease.Status.Advance(float64(total) / float64(3*b.orders*b.rows()))
			return ctx.Err() == nil
		})
	}
	return ctx.Err()
}

func (b *builder) batches(t *Table) (batches [2][]batch) {
	var sets [2][]uint32
	for _, set := range b.allSets() {
		sets[t.parity(set)] = append(sets[t.parity(set)], set)
	}
	for parity := range sets {
		for some := range slices.Chunk(sets[parity], 1+8192/b.words) {
			batches[parity] = append(batches[parity], batch{sets: some})
		}
	}
	return batches
}

func (b *builder) link(sets []uint32) (links []link) {
	var moves [4][]link // by region
	for _, set := range sets {
		first := b.Row(set, lowest(^set))
		for tiles := set; tiles != 0; tiles &= tiles - 1 {
			from := lowest(tiles)
			for free := b.around(1<<from) &^ set; free != 0; free &= free - 1 {
				to := lowest(free)
				next, region := set^1<<from^1<<to, b.Row(set, to)-first
				moves[region] = append(moves[region], link((below(set, from)*MaxTiles+below(next, to))<<RowBits|b.Row(next, from)))
			}
		}
		for region, some := range moves {
			if len(some) > 0 {
				links = append(append(links, link(len(some)<<RowBits|(first+region))), some...)
			}
			moves[region] = some[:0]
		}
	}
	return slices.Clone(links)
}

// advance brings the rows to the layer at depth. It returns the entries reached, and a row's worth for
// each row begun or finished: most entries lie in a few layers, so alone they would measure time badly.
func (b *builder) advance(links []link, depth int) (progress int64) {
	var (
		room    [2 * 6 * 7 * 8]uint64
		sources [4 * MaxTiles]source
	)
	sum, mark := room[:b.words], -uint64(depth>>1&1)
	for len(links) > 0 {
		row, moves := links[0].row(), links[1:1+links[0].tag()]
		links = links[1+len(moves):]
		n := 0
		if b.missing[row] > 0 {
			for _, move := range moves {
				sources[n] = source{words: &b.layers[move.row()*b.words]}
				if move.tag()%(MaxTiles+1) != 0 {
					sources[n].steps = &b.steps[move.tag()][0]
				}
				if b.filled[move.row()] {
					n++
				}
			}
		}
		if n == 0 && !b.filled[row] {
			continue
		}
		b.pull(sum, sources[:n], b.reorderings)
		layer, table, count := b.layers[row*b.words:][:len(sum)], b.bits[row*b.words:][:len(sum)], 0
		for i, word := range sum {
			word &^= layer[i]
			layer[i] = word
			table[i] |= word & mark
			count += bits.OnesCount64(word)
		}
		if missing := int(b.missing[row]); count > 0 && (missing == b.orders || missing == count) {
			progress += int64(b.orders)
		}
		b.filled[row] = count > 0
		b.missing[row] -= uint16(count)
		progress += int64(count)
	}
	return progress
}
