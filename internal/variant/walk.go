package variant

import (
	"math/bits"

	"github.com/taquin/taquin/board"
)

// A walk is a board of any size that changes in place, and keeps count of how it stands to a goal.
type walk struct {
	size        board.Size
	tiles, want []board.Tile // labelled; want is Blank where any tile will do
	blank, home int          // home is where the blank must end, or -1
	wrong       int          // the cells that lack the tile that they want
	hash        uint64
}

func newWalk(start, goal board.Board) *walk {
	w := &walk{size: start.Size(), tiles: start.Labelled(goal).Tiles(), want: goal.Tiles(), blank: start.Blank(), home: goal.Blank()}
	for cell, want := range w.want {
		if want != board.Blank && want != w.tiles[cell] {
			w.wrong++
		}
	}
	return w
}

// zobrist returns a random-looking number for a tile in a cell. Their XOR names a board.
func zobrist(tile board.Tile, cell int) uint64 {
	key := uint64(tile)<<20 | uint64(cell)
	high, low := bits.Mul64(key^0xa0761d6478bd642f, key*0x9e3779b97f4a7c15^0xe7037ed1a0b428db)
	return high ^ low
}

func offset(size board.Size, m board.Move) int { return [4]int{-size.Width, -1, 1, size.Width}[m&3] }

// room counts the cells beyond the blank in each direction.
func room(size board.Size, blank int) [4]int {
	x, y := blank%size.Width, blank/size.Width
	return [4]int{board.Up: y, board.Left: x, board.Right: size.Width - 1 - x, board.Down: size.Height - 1 - y}
}

// step makes a move, which must be legal.
func (w *walk) step(m board.Move) {
	cell := w.blank + offset(w.size, m)
	tile := w.tiles[cell]
	if tile == w.want[cell] {
		w.wrong++
	}
	if tile == w.want[w.blank] {
		w.wrong--
	}
	w.hash ^= zobrist(tile, cell) ^ zobrist(tile, w.blank)
	w.tiles[w.blank], w.tiles[cell], w.blank = tile, board.Blank, cell
}

func (w *walk) slide(s board.Slide) {
	for range s.Tiles {
		w.step(s.Move)
	}
}

func (w *walk) arrived() bool { return w.wrong == 0 && (w.home < 0 || w.home == w.blank) }

// trim returns legal moves as far as they first meet the goal, without those that undo each other, and whether they do meet it.
func trim(start, goal board.Board, moves board.Moves) (trimmed board.Moves, ok bool) {
	w := newWalk(start, goal)
	for _, m := range moves.All() {
		if w.arrived() {
			break
		}
		if w.step(m); trimmed.Len() > 0 && trimmed.At(trimmed.Len()-1) == m.Opposite() {
			trimmed.Pop()
		} else {
			trimmed.Push(m)
		}
	}
	return trimmed, w.arrived()
}
