package lab

import (
	"encoding/binary"
	"math/bits"

	"github.com/taquin/taquin/board"
)

// A state is a board in a form that is cheap to copy, compare and sort.
type state[S any] interface {
	~uint64 | ~string
	blank() int
	// slide returns the state with the tile in a cell moved into the blank.
	slide(cell, blank int) S
	unpack(tiles []board.Tile)
	// hash is best in its high bits.
	hash() uint64
	// heapBytes is the memory that the state points to.
	heapBytes() int64
}

// golden is 2⁶⁴ divided by the golden ratio. Multiplying by it spreads similar numbers far apart.
const golden = 0x9E3779B97F4A7C15

// packed is a board of up to packedCells cells: four bits a cell, the first lowest.
type packed uint64

const packedCells = 16

func pack(b board.Board) (p packed) {
	for cell := range b.Size().Cells() {
		p |= packed(b.At(cell)) << (4 * cell)
	}
	return p
}

func (p packed) blank() int {
	// Taking 1 from every cell first sets a new top bit in the first cell that holds 0.
	return bits.TrailingZeros64(uint64((p-0x1111111111111111)&^p&0x8888888888888888)) / 4
}

func (p packed) slide(cell, blank int) packed {
	from, to := cell*4&63, blank*4&63
	tile := p >> from & 15
	return p ^ tile<<from ^ tile<<to
}

func (p packed) unpack(tiles []board.Tile) {
	for cell := range tiles {
		tiles[cell], p = board.Tile(p&15), p>>4
	}
}

func (p packed) hash() uint64 { return uint64(p^p>>29) * golden }

func (packed) heapBytes() int64 { return 0 }

// spelled is a board of any size: two bytes a cell.
type spelled string

func spell(b board.Board) spelled {
	text := make([]byte, 0, 2*b.Size().Cells())
	for cell := range b.Size().Cells() {
		text = binary.LittleEndian.AppendUint16(text, b.At(cell))
	}
	return spelled(text)
}

func (s spelled) at(cell int) board.Tile { return board.Tile(s[2*cell]) | board.Tile(s[2*cell+1])<<8 }

func (s spelled) blank() (cell int) {
	for s.at(cell) != board.Blank {
		cell++
	}
	return cell
}

func (s spelled) slide(cell, blank int) spelled {
	i, j := 2*min(cell, blank), 2*max(cell, blank)
	return s[:i] + s[j:j+2] + s[i+2:j] + s[i:i+2] + s[j+2:]
}

func (s spelled) unpack(tiles []board.Tile) {
	for cell := range tiles {
		tiles[cell] = s.at(cell)
	}
}

func (s spelled) hash() (h uint64) {
	for cell := range len(s) / 2 {
		h = (h + uint64(s.at(cell))) * golden
	}
	return h
}

// The allocator rounds sizes up, by a quarter at most.
func (s spelled) heapBytes() int64 { return int64(len(s)) * 5 / 4 }
