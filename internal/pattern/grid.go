// Package pattern builds and reads additive pattern tables of one bit an entry.
//
// A table holds, for each placement of a few tiles and each region of free cells that the
// blank can be in, the moves that those tiles need (Clausecker and Reinefeld, 2019).
// Each move changes that number by exactly one, so bit 1 of it tells up from down.
package pattern

import (
	"math/bits"

	"github.com/taquin/taquin/board"
)

// MaxCells is the size of the largest board with tables.
const MaxCells = 25

// Cells maps small numbers, such as the cells of a board, to cells.
type Cells = [32]uint8

// A grid is the frame of a table: a shape no wider than tall, with sets of its cells as bit masks.
type grid struct {
	board.Size
	all, left, right, dark uint32
}

func gridOf(size board.Size) grid {
	g := grid{Size: board.Size{Width: min(size.Width, size.Height), Height: max(size.Width, size.Height)}}
	g.all = 1<<g.Cells() - 1
	for y := range g.Height {
		g.left |= 1 << (y * g.Width)
		g.dark |= 0x55555555 >> (y & 1) & (1<<g.Width - 1) << (y * g.Width)
	}
	g.right = g.left << (g.Width - 1)
	return g
}

// around returns the cells next to any of cells.
func (g grid) around(cells uint32) uint32 {
	width := g.Width & 31
	return (cells&^g.left>>1 | cells&^g.right<<1 | cells>>width | cells<<width) & g.all
}

// region returns the cells that the blank reaches from cell without moving a tile of occupied.
func (g grid) region(occupied uint32, cell uint8) uint32 {
	for region := uint32(1) << (cell & 31); ; {
		wider := region | g.around(region)&^occupied
		if wider == region {
			return region
		}
		region = wider
	}
}

// symmetries lists the ways to lay a board on its grid: four, or eight for a square.
func symmetries(size board.Size) (all []Cells) {
	g := gridOf(size)
	for s := range 8 {
		turned := s&4 != 0
		if turned && size.Height != g.Width || !turned && size.Width != g.Width {
			continue
		}
		var image Cells
		for cell := range size.Cells() {
			x, y := cell%size.Width, cell/size.Width
			if turned {
				x, y = y, x
			}
			if s&1 != 0 {
				x = g.Width - 1 - x
			}
			if s&2 != 0 {
				y = g.Height - 1 - y
			}
			image[cell] = uint8(y*g.Width + x)
		}
		all = append(all, image)
	}
	return all
}

func lowest(cells uint32) uint8 { return uint8(bits.TrailingZeros32(cells)) }

// below counts the cells of a set that come before cell.
func below(cells uint32, cell uint8) int { return bits.OnesCount32(cells & (1<<(cell&31) - 1)) }
