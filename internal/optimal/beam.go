package optimal

import (
	"context"
	"math/bits"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/anytime"
	"github.com/taquin/taquin/internal/cache"
	"github.com/taquin/taquin/internal/kernel"
)

// A beam keeps the nodes of each layer that have the lowest scores. A score is the mean of two estimates
// that err in different ways: the pattern tables', and the fitted model's.
//
// A node's tag holds its score in the low bits, and a hash of its board in the rest. A move adds to both at once.
type beam struct {
	width       int
	detour      uint64         // its weight in a score
	hashes      [32][32]uint64 // by a tile's home and cell
	tree        *kernel.Tree
	rater       *anytime.Rater
	pictures    [64]anytime.Picture // of the parents in one block
	layer, next []uint64
	seen        []uint32
	counts      [scores]int32
	bar         uint64 // no child with a higher score is stored
}

const (
	// Scores are compared in this many classes, each of this many points.
	scores, grain = 1 << 11, 16
	// level is where each layer's highest score is put back to, which keeps scores within their bits.
	level = scores - 256
	// Children are screened by a forecast of their layer's highest score, with this much to spare.
	leeway = 6
	// A layer holds at most this many times the width before it is thinned.
	overflow = 2
)

func (p *proof) beamTree(end int) *kernel.Tree {
	lower := p.bounds.Lower()
	length := min(p.bounds.Upper()-2, lower+lower/4*2+24, kernel.MaxLength-lower%2)
	return p.end(end, false).Tree(kernel.Limits{Length: max(lower, length), Budget: kernel.Unlimited})
}

// beamBytes is the memory that a beam needs for each place: its nodes, two layers of tags, and its share of seen.
func beamBytes(tree *kernel.Tree) int { return overflow*(tree.NodeBytes()+2*8) + 4*4 }

// beam searches from one end, and offers the first solution that it meets. The seed varies how ties fall.
func (p *proof) beam(ctx context.Context, end, width int, seed uint64) error {
	tree := p.beamTree(end)
	memory, err := p.store.Alloc(width * beamBytes(tree))
	if err != nil {
		return err
	}
	defer p.store.Free(memory)
	take := func(bytes int) (part []byte) {
		part, memory = memory[:bytes:bytes], memory[bytes:]
		return part
	}
	b := &beam{width: width, tree: tree, rater: anytime.NewRater(p.size()), detour: uint64(2 * anytime.ModelUnit / len(p.sights[end])), bar: scores}
	for lane := range b.pictures {
		b.pictures[lane] = b.rater.Empty()
	}
	b.layer, b.next = cache.As[uint64](take(8 * overflow * width))[:0], cache.As[uint64](take(8 * overflow * width))[:0]
	b.seen = cache.As[uint32](take(4 * 4 * width))
	for home := range p.size().Cells() {
		for cell := range p.size().Cells() {
			b.hashes[home][cell] = mix(mix(seed)+uint64(home<<5|cell)) &^ 0xffff
		}
	}
	s := kernel.NewSearcher()
	s.Lend(memory)
	s.Use(tree)
	s.Found = func(moves board.Moves) { p.bounds.Offer(forwardOf(end, moves)) }

	q := s.Root()
	b.layer = append(b.layer, 1<<63|level/2*grain)
	rises := [2]uint64{scores, scores} // layers two apart have the blank on cells of one colour, and are alike
	for depth := 0; q.Len() > 0 && depth < p.bounds.Upper()-2 && s.Layer(q, b.screen, running(ctx)); depth++ {
		rises[depth%2] = b.thin(q)
		b.bar = max(rises[1-depth%2], level) + leeway
		p.bounds.Count(s.Nodes)
		p.bounds.Advance(float64(depth) / float64(p.bounds.Upper()))
		s.Nodes = 0
	}
	return ctx.Err()
}

func score(tag uint64) uint64 { return min(tag&0xffff/grain, scores-1) }

// screen drops the children that score too high or were seen before, and tags the rest.
func (b *beam) screen(children *kernel.Children) {
	var tags [256]uint64
	var passed [256]uint8
	b.draw(children)
	n := 0
	for i := range children.Len() {
		home, from, to := children.Slide(i)
		lane, move := children.Step(i)
		points := uint64(anytime.ModelUnit+b.rater.Change(&b.pictures[lane%64], move, home, from, to)) + b.detour*uint64(children.Detours(i))
		tag := b.layer[children.Parent(i)] + b.hashes[home%32][to%32] - b.hashes[home%32][from%32] + points
		tags[uint8(n)], passed[uint8(n)] = tag, uint8(i)
		n += int((score(tag) - b.bar - 1) >> 63) // no branch, here or below: neither test can be predicted
	}
	room, kept := b.next[len(b.next):cap(b.next)], 0
	for i, tag := range tags[:min(n, len(room))] {
		slot, check := &b.seen[tag>>32*uint64(len(b.seen))>>32], uint32(tag>>16)
		children.Copy(kept, int(passed[i]))
		room[kept] = tag
		kept += int((uint64(*slot^check) + 1<<32 - 1) >> 32)
		*slot = check
	}
	children.Truncate(kept)
	b.next = b.next[:len(b.next)+kept]
}

// draw pictures the parents that have children.
func (b *beam) draw(children *kernel.Children) {
	var fertile uint64
	for i := range children.Len() {
		lane, _ := children.Step(i)
		fertile |= 1 << (lane % 64)
	}
	var room [64]uint8
	lanes := room[:0]
	for ; fertile != 0; fertile &= fertile - 1 {
		lanes = append(lanes, uint8(bits.TrailingZeros64(fertile)))
	}
	for home, cells := range children.Tiles(b.tree) {
		b.rater.Draw(&b.pictures, lanes, home, cells)
	}
}

// thin makes the children the layer, drops all but the best, and returns the highest score that it would have kept.
func (b *beam) thin(q *kernel.Queue) (highest uint64) {
	b.layer, b.next = b.next, b.layer[:0]
	clear(b.counts[:])
	for _, tag := range b.layer {
		b.counts[score(tag)]++
	}
	room, top := uint64(b.width), uint64(0)
	for ; highest < scores && uint64(b.counts[highest]) < room; highest++ {
		if room -= uint64(b.counts[highest]); b.counts[highest] > 0 {
			top = highest
		}
	}
	if highest == scores { // all stay, so the bar may have been too low
		highest, room = min(b.bar, scores)+leeway, 1<<16
	} else {
		top, room = highest, room<<16/uint64(b.counts[highest])
	}
	for i, tag := range b.layer {
		q.DropIf(i, score(tag)<<16|tag>>16&0xffff > top<<16+room)
		b.layer[i] = tag&^0xffff | (max(tag&0xffff+level*grain, (top+256)*grain) - top*grain) // the best must not sink below zero
	}
	return highest
}
