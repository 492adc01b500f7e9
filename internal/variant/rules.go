package variant

import (
	"slices"

	"github.com/taquin/taquin/board"
)

// A node is a board in a search. It is in one of two frames: read by rows, or by columns.
type node struct {
	tiles uint64 // the class in each cell, four bits each; 0 for the blank
	blank uint8  // the cell, plus MaxCells in the frame of columns
	score uint8
	birth // apart, since Go keeps only structs of up to four fields in registers
}

type birth struct {
	parent int32 // its place in the level above
	barred uint8 // where the blank was, and may not go next
}

func newNode(tiles uint64, blank uint8) node {
	return node{tiles: tiles, birth: birth{barred: nowhere}, blank: blank}
}

const nowhere = 0xff

func (n node) frame() int { return int(n.blank / MaxCells % 2) }

// order is the tiles without the blank.
func (n node) order() uint64 {
	before := uint64(1)<<(n.blank%MaxCells*4) - 1
	return n.tiles&before | n.tiles>>4&^before
}

// withBlank undoes order.
func withBlank(order uint64, blank uint8) node {
	before := uint64(1)<<(blank%MaxCells*4) - 1
	return newNode(order&before|order&^before<<4, blank)
}

// step moves one tile, from cell to the blank.
func (n node) step(cell uint8) node {
	from, to := cell%MaxCells*4, n.blank%MaxCells*4
	tile := n.tiles >> from & 15
	n.tiles, n.blank = n.tiles^tile<<from^tile<<to, cell
	return n
}

// rules are the moves of one size and metric.
//
// Single-tile nodes are always read by rows, and a slot is the blank's cell.
//
// Multi-tile slides alternate between rows and columns, and a node is read along the line of its next one.
// That slide keeps the order of the tiles. So a slot is only the blank's line, and one entry of
// a table serves all the boards along it: it has the distance of the nearest of them.
type rules struct {
	size   board.Size
	metric board.Metric
	// lead is what a node that is not at the goal needs beyond its entry.
	lead       int
	slot       [2 * MaxCells]uint8
	blankIn    [MaxCells]uint8       // by slot: one cell of it
	across     [2 * MaxCells]uint8   // the same cell in the other frame
	rays       [2 * MaxCells][]uint8 // see slides
	turn       [2][8][256]uint64     // by frame, and byte of the tiles: those two in the other frame
	neighbours [MaxCells][]uint8
}

func newRules(size board.Size, metric board.Metric) *rules {
	r := &rules{size: size, metric: metric}
	if metric == board.SingleTile {
		for cell := range size.Cells() {
			r.slot[cell], r.blankIn[cell] = uint8(cell), uint8(cell)
			for m := range board.Move(4) {
				if next, ok := size.Step(cell, m); ok {
					r.neighbours[cell] = append(r.neighbours[cell], uint8(next))
				}
			}
		}
		return r
	}
	r.lead = 1
	for frame, shape := range [2]board.Size{size, {Width: size.Height, Height: size.Width}} {
		other := func(cell int) uint8 { return uint8((1-frame)*MaxCells + transpose(shape, cell)) }
		for cell := range size.Cells() {
			blank, slot := frame*MaxCells+cell, frame*size.Height+cell/shape.Width
			r.slot[blank], r.blankIn[slot], r.across[blank] = uint8(slot), uint8(blank), other(cell)
			for _, m := range []board.Move{board.Left, board.Right} {
				for next, ok := shape.Step(cell, m); ok; next, ok = shape.Step(next, m) {
					r.rays[blank] = append(r.rays[blank], other(next))
				}
			}
			for pair := range 256 {
				r.turn[frame][cell/2][pair] |= uint64(pair>>(cell%2*4)&15) << (4 * transpose(shape, cell))
			}
		}
	}
	return r
}

// turned returns the same board in the other frame.
func (r *rules) turned(n node) node {
	t, b := &r.turn[n.frame()], n.tiles
	n.tiles = t[0][byte(b)] | t[1][byte(b>>8)] | t[2][byte(b>>16)] | t[3][byte(b>>24)] |
		t[4][byte(b>>32)] | t[5][byte(b>>40)] | t[6][byte(b>>48)] | t[7][b>>56]
	n.blank = r.across[n.blank%(2*MaxCells)]
	return n
}

// roots returns a board as a node for each way to begin.
func (r *rules) roots(n node) []node {
	if r.metric == board.MultiTile {
		return []node{n, r.turned(n)}
	}
	return []node{n}
}

// expand appends the children of the node at this place in its level.
func (r *rules) expand(children []node, n node, place int) []node {
	if n.parent = int32(place); r.metric == board.MultiTile {
		return r.slides(children, n)
	}
	for _, cell := range r.neighbours[n.blank%MaxCells] {
		if cell != n.barred {
			child := n.step(cell)
			child.barred = n.blank
			children = append(children, child)
		}
	}
	return children
}

// slides follows the node's ray: the cells of its line, in the other frame, outward on one side and then on the other.
func (r *rules) slides(children []node, n node) []node {
	origin := r.turned(n)
	child := origin
	for _, cell := range r.rays[n.blank%(2*MaxCells)] {
		if cell > origin.blank && child.blank < origin.blank {
			child = origin
		}
		child = child.step(cell)
		children = append(children, child)
	}
	return children
}

// key is equal for nodes that have the same future.
func (r *rules) key(n node) uint64 { return n.order()<<4 | uint64(r.slot[n.blank%(2*MaxCells)]) }

// cell returns where the node's blank is on the board.
func (r *rules) cell(n node) int {
	if n.frame() == 1 {
		return int(r.across[n.blank])
	}
	return int(n.blank)
}

// trace returns the moves that lead to a child of the last level.
func (r *rules) trace(levels [][]node, last node) board.Moves {
	var back board.Moves
	for _, level := range slices.Backward(levels) {
		parent := level[last.parent]
		from, to := r.cell(last), r.cell(parent)
		m := board.Left
		if from%r.size.Width == to%r.size.Width {
			m = board.Up
		}
		if to > from {
			m = m.Opposite()
		}
		for range r.size.Distance(from, to) {
			back.Push(m)
		}
		last = parent
	}
	return back.Inverse()
}
