package kernel

import (
	"iter"
	"math/bits"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/pattern"
)

// Children are the live children of one block of parents, in the order of parent and move.
// Their size is a multiple of 64 bytes, which keeps the arrays of a batch on cache lines.
type Children struct {
	code    [4 * lanes]uint8 // the parent's lane * 4 + the move
	tile    [4 * lanes]uint8 // the home of the tile that slides
	blank   [4 * lanes]uint8 // the cell that it leaves
	budget  [4 * lanes]uint8
	detours [4 * lanes]uint8 // a bit for each view

	// Each child's entry in the view at hand.
	entry [4 * lanes]*byte
	mask  [4 * lanes]uint8

	// Scratch space of locate and filter.
	part         [4 * lanes]uint8
	set, offset  [4 * lanes]uint32
	shift, value [4 * lanes]uint8            //nolint:unused // by assembly
	spill        [pattern.MaxTiles + 3]plane //nolint:unused // by assembly
	placements   placements

	parents block
	n       int
	first   int // the index of the block's first node in its queue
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
