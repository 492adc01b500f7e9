package exact

import (
	"math"
	"math/bits"

	"github.com/taquin/taquin/board"
)

// A position numbers a board of n tiles: the blank's cell × n! + the rank of the tiles' order,
// read row by row without the blank. Tiles are named by their place in the goal's order.
//
// Positions 2k and 2k+1 differ by a swap of the last two tiles, so just one
// of them is solvable, and position/2 indexes a table with no gaps.
type position uint32

func positionOf(start, goal board.Board) position {
	var order uint64
	homes, tiles := board.Homes(start, goal), start.Size().Cells()-1
	for cell := tiles; cell >= 0; cell-- {
		if cell != start.Blank() {
			name := uint64(homes[cell])
			if name > uint64(goal.Blank()) {
				name--
			}
			order = order<<4 | name
		}
	}
	return position(uint64(start.Blank())*Factorial(tiles) + Rank(order, tiles))
}

// board undoes positionOf.
func (p position) board(goal board.Board) (board.Board, error) {
	tiles := make([]board.Tile, goal.Size().Cells())
	orders := Factorial(len(tiles) - 1)
	blank, order := int(uint64(p)/orders), unrank(uint64(p)%orders, len(tiles)-1)
	for cell := range tiles {
		if cell != blank {
			home := int(order & 15)
			if home >= goal.Blank() {
				home++
			}
			tiles[cell], order = goal.At(home), order>>4
		}
	}
	return board.New(goal.Size(), tiles)
}

// A slide is one move from one cell of the blank, done on positions without decoding them.
//
// A horizontal move keeps the tiles' order. A vertical one rotates a window of the order, as wide
// as the board. That changes only the window's digits of the rank, by an amount that they alone decide.
type slide struct {
	reciprocal uint64     // 2⁶⁴ / the weight of the digit before the window, rounded up
	change     []position // by the value of the window's digits; nil if the move is illegal
}

func (s *slide) from(p position) position {
	// Two multiplications do for two divisions (Lemire, Kaser and Kurz, 2019).
	window, _ := bits.Mul64(uint64(p)*s.reciprocal, uint64(len(s.change)))
	return p + s.change[window]
}

// A slideID is 4 × (the blank's cell + 1) + the move. That leaves the lowest values free as marks.
type slideID uint8

const (
	unreached slideID = iota
	arrived
)

func idOf(blank int, m board.Move) slideID { return slideID(4*(blank+1)) + slideID(m) }

func (id slideID) move() board.Move { return board.Move(id % 4) }

type slides [4 * (MaxCensusCells + 1)]slide

func slidesOf(size board.Size) *slides {
	all := new(slides)
	orders := position(Factorial(size.Cells() - 1))
	for blank := range size.Cells() {
		if right, ok := size.Step(blank, board.Right); ok {
			all[idOf(blank, board.Right)].change = []position{orders}
			all[idOf(right, board.Left)].change = []position{-orders}
		}
		if below, ok := size.Step(blank, board.Down); ok {
			all[idOf(blank, board.Down)], all[idOf(below, board.Up)] = verticalSlides(size, blank, orders)
		}
	}
	return all
}

// verticalSlides returns the move down from a cell, and the move back up.
func verticalSlides(size board.Size, blank int, orders position) (down, up slide) {
	tiles := size.Cells() - 1 - blank // in the window and after it
	weight := Factorial(tiles - size.Width)
	windows := Factorial(tiles) / weight
	reciprocal := math.MaxUint64/Factorial(tiles) + 1
	down, up = slide{reciprocal, make([]position, windows)}, slide{reciprocal, make([]position, windows)}
	last := 4 * (size.Width - 1)
	for window := range windows {
		order := unrank(window*weight, tiles)
		rotated := order>>last&15 | order&(1<<last-1)<<4 | order>>(last+4)<<(last+4)
		rank := Rank(rotated, tiles)
		change := position(size.Width)*orders + position(rank-window*weight)
		down.change[window], up.change[rank/weight] = change, -change
	}
	return down, up
}
