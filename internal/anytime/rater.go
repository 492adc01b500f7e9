package anytime

import (
	"slices"

	"github.com/taquin/taquin/board"
)

// ModelUnit is what a Rater gives for one move.
const ModelUnit = modelUnit

// A Rater applies the fitted model to boards of up to 25 cells, for a search that keeps its own boards.
type Rater struct {
	model   *model
	touched [4][17]struct{ seen, offset uint8 } // by move: the cells in sight whose pairs it changes
	tiles   [32][32]rated                       // by home and cell
	empty   Picture
}

type rated struct {
	cost         int32
	kind, course uint8
	place        uint8 // of the cell in a Picture
}

// A Picture is the kind of each cell of a board, within a wall as thick as the model can see.
type Picture [128]uint8

// NewRater prepares the model for one shape.
func NewRater(size board.Size) *Rater {
	const wall = 3
	r, stride := &Rater{model: fitted()}, size.Width+wall
	for i := range r.empty {
		r.empty[i] = wallKind
	}
	for move, from := range headings {
		n := 0
		for seen, at := range sight {
			if slices.Contains(partners[:], at) || slices.Contains(partners[:], at.plus(from.turned(halfTurn))) {
				r.touched[move][n].seen, r.touched[move][n].offset = uint8(seen), uint8(at.y*int32(stride)+at.x)
				n++
			}
		}
	}
	for cell := range size.Cells() {
		place := uint8((cell/size.Width+wall)*stride + cell%size.Width + wall)
		for home := range size.Cells() {
			v := vector{int32(home%size.Width - cell%size.Width), int32(home/size.Width - cell/size.Width)}
			tile := rated{kind: v.class(kindLimit), course: v.class(courseLimit), place: place}
			for i, amount := range single(v) {
				tile.cost += amount * int32(r.model.weights[i])
			}
			r.tiles[home][cell] = tile
		}
	}
	return r
}

// Empty returns a picture to put tiles in. It can be used again for any other board.
func (r *Rater) Empty() Picture { return r.empty }

// Draw puts the tile that belongs in home into some of 64 pictures, each at its own cell. The blank needs no drawing.
//
//go:noinline
func (r *Rater) Draw(pictures *[64]Picture, which []uint8, home uint8, cells *[64]uint8) {
	tiles := &r.tiles[home%32]
	for _, i := range which {
		tile := &tiles[cells[i%64]%32]
		pictures[i%64][tile.place%128] = tile.kind
	}
}

// Change is what a move adds to the model's estimate. It takes the tile that belongs in home from one cell to another.
func (r *Rater) Change(p *Picture, move board.Move, home, from, to uint8) int32 {
	before, after := &r.tiles[home%32][from%32], &r.tiles[home%32][to%32]
	sum, blank := after.cost-before.cost, after.place
	change, touched := &r.model.changes[move%4][before.course], &r.touched[move%4]
	pair := func(j int) int32 { return int32(change[touched[j].seen][p[(blank+touched[j].offset)%128]%kindSlots]) }
	return sum + pair(0) + pair(1) + pair(2) + pair(3) + pair(4) + pair(5) + pair(6) + pair(7) + pair(8) +
		pair(9) + pair(10) + pair(11) + pair(12) + pair(13) + pair(14) + pair(15) + pair(16)
}
