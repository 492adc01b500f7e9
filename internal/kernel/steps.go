package kernel

import (
	"iter"
	"math/bits"
	"unsafe"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/pattern"
)

// Children are the live children of one block of parents, in the order of parent and move.
type Children struct {
	code    [4 * lanes]uint8 // the parent's lane * 4 + the move
	tile    [4 * lanes]uint8 // the home of the tile that slides
	blank   [4 * lanes]uint8 // the cell that it leaves
	budget  [4 * lanes]uint8
	detours [4 * lanes]uint8 // a bit for each view

	// Each child's entry in the view at hand.
	entry [4 * lanes]*byte
	mask  [4 * lanes]uint8

	// Scratch space of the vector code.
	part, shift, value [4 * lanes]uint8            //nolint:unused // by assembly
	set, offset        [4 * lanes]uint32           //nolint:unused // by assembly
	spill              [pattern.MaxTiles + 3]plane //nolint:unused // by assembly

	parents block
	n       int
	first   int       // the index of the block's first node in its queue
	_       [3]uint64 // keeps the next one in an array aligned to a cache line
}

// Len counts the children.
func (c *Children) Len() int { return c.n }

// Parent returns the index of child i's parent in its queue.
func (c *Children) Parent(i int) int { return c.first + int(c.code[uint8(i)]>>2) }

// Detours counts the views for which the move to child i is a detour.
func (c *Children) Detours(i int) int { return bits.OnesCount8(c.detours[uint8(i)]) }

// Slide returns the home of the tile that moves to make child i, and the cells that it leaves and enters.
func (c *Children) Slide(i int) (home, from, to uint8) {
	return c.tile[uint8(i)], c.blank[uint8(i)], c.parents[blankPlane][c.code[uint8(i)]>>2]
}

// Step returns the lane of child i's parent in its block, and the move from there.
func (c *Children) Step(i int) (lane uint8, move board.Move) {
	return c.code[uint8(i)] >> 2, board.Move(c.code[uint8(i)] & 3)
}

// Tiles yields the home of each tile, with its cell in each lane of the parents' block.
func (c *Children) Tiles(t *Tree) iter.Seq2[uint8, *[lanes]uint8] {
	return func(yield func(uint8, *[lanes]uint8) bool) {
		for p, home := range t.homes[:t.tiles] {
			if !yield(uint8(home), &c.parents[tilePlanes+p]) {
				return
			}
		}
	}
}

// Copy puts child from in the place of child to.
func (c *Children) Copy(to, from int) {
	i, j := uint8(to), uint8(from)
	c.code[i], c.tile[i], c.blank[i], c.budget[i], c.detours[i] = c.code[j], c.tile[j], c.blank[j], c.budget[j], c.detours[j]
}

// Truncate keeps the first n children.
func (c *Children) Truncate(n int) { c.n = n }

// Steps are the four steps that turn parents into children. Every implementation gives the same bytes.
type steps struct {
	// generate lists the moves that the automaton allows the first n parents.
	generate func(t *Tree, c *Children, n int)
	// locate finds each child's entry for a view, and prefetches it.
	locate func(l *lens, c *Children)
	// filter reads the entries, and keeps the children that are still in credit.
	filter func(l *lens, c *Children)
	// store writes children, from the given one on, to the lanes of a block that are set in a mask, all
	// but their states. It returns the lanes that are at the target, and those at the midpoint.
	store func(t *Tree, c *Children, from int, to *plane, mask uint64) (atTarget, atHalf uint64)
}

func portableSteps() steps { return steps{generate, locate, filter, store} }

func generate(t *Tree, c *Children, n int) {
	c.n = 0
	tiles := c.parents[tilePlanes:][:t.tiles]
	var homeAt [256]uint8
	for lane := range min(n, lanes) {
		allowed := c.parents[allowedPlane][lane] & 15
		if allowed == 0 {
			continue
		}
		for p := range tiles {
			homeAt[tiles[p][lane]] = uint8(t.homes[p])
		}
		for ; allowed != 0; allowed &= allowed - 1 {
			i, move := uint8(c.n), bits.TrailingZeros8(allowed)&3
			blank := c.parents[blankPlane][lane] + t.offsets[move]
			c.code[i], c.tile[i], c.blank[i] = uint8(4*lane+move), homeAt[blank], blank
			c.budget[i], c.detours[i] = c.parents[budgetPlane][lane], 0
			c.n++
		}
	}
}

func locate(l *lens, c *Children) {
	var room [pattern.MaxTiles]uint8
	for i, code := range c.code[:c.n] {
		lane, p := code>>2, l.partOf[c.tile[i]%lanes]%pattern.MaxParts
		part, image, cells := &l.view[p], &l.images[p], room[:l.tiles[p]]
		from := image[c.blank[i]%lanes]
		for j, offset := range l.planes[p][:len(cells)] {
			cell := c.parents[offset/lanes][lane]
			if blank := c.parents[blankPlane][lane]; cell == c.blank[i] {
				cell = blank
			}
			cells[j] = image[cell%lanes]
		}
		c.entry[i], c.mask[i] = part.Locate(cells, from)
	}
	prefetch(&c.entry[0], c.n)
}

func filter(l *lens, c *Children) {
	slack, up, kept := &c.parents[l.at+slackPlane], &c.parents[l.at+upPlane], 0
	for i, code := range c.code[:c.n] {
		lane, budget := code>>2, c.budget[i]
		downhill := nonzero(*c.entry[i]&c.mask[i]) ^ nonzero(up[lane]&l.partBit[c.tile[i]%lanes])
		detour := downhill ^ uint8(l.toward&1)
		c.budget[i] -= detour & nonzero(budget^Unlimited)
		c.detours[i] |= l.bit & -detour
		c.Copy(kept, i)
		kept += int(detour ^ 1 | nonzero(min(slack[lane], budget)))
	}
	c.n = kept
}

// nonzero is 1 or 0, without a branch that would be mispredicted half the time.
func nonzero(b uint8) uint8 { return uint8((uint32(b) + 255) >> 8) }

func store(t *Tree, c *Children, from int, to *plane, mask uint64) (atTarget, atHalf uint64) {
	parents, children := c.parents, block(unsafe.Slice(to, t.planes()))
	for i := uint8(from); mask != 0; i, mask = i+1, mask&(mask-1) {
		lane, parent, tile := bits.TrailingZeros64(mask)%lanes, c.code[i]>>2, c.tile[i]%lanes
		page, misplaced := parents[pagePlane][parent], uint8(0)
		for p, home := range t.homes[:t.tiles] {
			cell := parents[tilePlanes+p][parent]
			if blank := parents[blankPlane][parent]; cell == c.blank[i] {
				cell = blank
			}
			children[tilePlanes+p][lane] = cell
			misplaced |= cell ^ uint8(home)
		}
		for v := range t.lenses {
			l := &t.lenses[v]
			detour, parity := nonzero(c.detours[i]&l.bit), parents[l.at+parityPlane][parent]
			uphill := -(detour ^ uint8(^l.toward&1))
			children[l.at+slackPlane][lane] = parents[l.at+slackPlane][parent] - detour
			children[l.at+upPlane][lane] = parents[l.at+upPlane][parent] ^ l.partBit[tile]&(parity^uphill)
			children[l.at+parityPlane][lane] = parity ^ l.partBit[tile]
		}
		for p := t.pathAt; p < t.pathAt+int(page); p++ {
			children[p][lane] = parents[p][parent]
		}
		recent, phase := parents[recentPlane][parent]<<2|c.code[i]&3, parents[phasePlane][parent]+64
		children[t.pathAt+int(page)][lane] = recent
		page += 1 - nonzero(phase)
		children[recentPlane][lane], children[phasePlane][lane], children[pagePlane][lane] = recent, phase, page
		children[blankPlane][lane], children[budgetPlane][lane] = c.blank[i], c.budget[i]
		if misplaced == 0 {
			atTarget |= 1 << lane
		}
		if page == t.halfPage && phase == t.halfPhase {
			atHalf |= 1 << lane
		}
	}
	return atTarget, atHalf
}
