package lab

import (
	"encoding/binary"
	"math/bits"

	"github.com/taquin/taquin/board"
)

// A state is a board in a form that is cheap to copy, compare and sort.
type state[S any] interface {
	~uint64 | ~string
	Blank() int
	// Children puts the states one move away, all but parent, at the front of out, and counts them.
	Children(parent S, neighbours [][4]int, out *[4]S) int
	Unpack(tiles []board.Tile)
	// Hash is best in its high bits.
	Hash() uint64
	// HeapBytes is the memory that the state points to.
	HeapBytes() int64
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

func (p packed) Blank() int {
	// Taking 1 from every cell first sets a new top bit in the first cell that holds 0.
	return bits.TrailingZeros64(uint64((p-0x1111111111111111)&^p&0x8888888888888888)) / 4
}

// Children makes all four moves and keeps the good ones, because a test for each would be mispredicted.
func (p packed) Children(parent packed, neighbours [][4]int, out *[4]packed) (count int) {
	blank := p.Blank()
	for _, cell := range &neighbours[blank] {
		from, to := cell*4&63, blank*4&63
		tile := p >> from & 15
		child := p ^ tile<<from ^ tile<<to
		out[count&3] = child
		count += bit(child != p) & bit(child != parent)
	}
	return count
}

// bit is 1 for true and 0 for false. It compiles to no branch.
func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}

func (p packed) Unpack(tiles []board.Tile) {
	for cell := range tiles {
		tiles[cell], p = board.Tile(p&15), p>>4
	}
}

func (p packed) Hash() uint64 { return uint64(p^p>>29) * golden }

func (packed) HeapBytes() int64 { return 0 }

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

func (s spelled) Blank() (cell int) {
	for s.at(cell) != board.Blank {
		cell++
	}
	return cell
}

func (s spelled) Children(parent spelled, neighbours [][4]int, out *[4]spelled) (count int) {
	blank := s.Blank()
	for _, cell := range neighbours[blank] {
		if cell != blank && parent.at(cell) != board.Blank {
			i, j := 2*min(cell, blank), 2*max(cell, blank)
			out[count] = s[:i] + s[j:j+2] + s[i+2:j] + s[i:i+2] + s[j+2:]
			count++
		}
	}
	return count
}

func (s spelled) Unpack(tiles []board.Tile) {
	for cell := range tiles {
		tiles[cell] = s.at(cell)
	}
}

func (s spelled) Hash() (h uint64) {
	for cell := range len(s) / 2 {
		h = (h + uint64(s.at(cell))) * golden
	}
	return h
}

// HeapBytes allows for the allocator, which rounds sizes up by a quarter at most.
func (s spelled) HeapBytes() int64 { return int64(len(s)) * 5 / 4 }
