package board

import (
	"fmt"
	"iter"
	"slices"
)

// Move is the direction in which the blank goes. The tile slides the opposite way.
type Move uint8

// The four moves.
const (
	Up Move = iota
	Left
	Right
	Down
)

const letters = "ULRD"

// Opposite returns the move that undoes m.
func (m Move) Opposite() Move { return Down - m }

func (m Move) String() string { return letters[m : m+1] }

// Moves is a sequence of moves, packed four to a byte. The zero value is empty.
// Copies share their storage, as slices do: Clone one before you change it.
type Moves struct {
	words []uint64
	n     int
}

const perWord = 32

// MovesOf packs a list of moves.
func MovesOf(list ...Move) Moves {
	moves := Moves{words: make([]uint64, 0, len(list)/perWord+1)}
	for _, m := range list {
		moves.Push(m)
	}
	return moves
}

// Len counts the moves.
func (ms Moves) Len() int { return ms.n }

// At returns move i, counting from 0.
func (ms Moves) At(i int) Move {
	if uint(i) >= uint(ms.n) {
		panic("board: move index out of range")
	}
	return Move(ms.words[uint(i)/perWord] >> (uint(i) % perWord * 2) & 3)
}

// All yields each move with its index.
func (ms Moves) All() iter.Seq2[int, Move] {
	return func(yield func(int, Move) bool) {
		for i := range ms.n {
			if !yield(i, ms.At(i)) {
				return
			}
		}
	}
}

// Push adds a move at the end.
func (ms *Moves) Push(m Move) {
	word, shift := uint(ms.n)/perWord, uint(ms.n)%perWord*2
	if shift == 0 {
		ms.words = append(ms.words[:word], 0)
	}
	ms.words[word] = ms.words[word]&^(3<<shift) | uint64(m&3)<<shift
	ms.n++
}

// Pop removes the last move and returns it.
func (ms *Moves) Pop() Move {
	last := ms.At(ms.n - 1)
	ms.n--
	return last
}

// Extend adds more moves at the end.
func (ms *Moves) Extend(more Moves) {
	for _, m := range more.All() {
		ms.Push(m)
	}
}

// Clone returns a copy with storage of its own.
func (ms Moves) Clone() Moves { return Moves{slices.Clone(ms.words), ms.n} }

// Slice returns a copy of the moves from index from up to, but without, index to.
func (ms Moves) Slice(from, to int) (part Moves) {
	for i := from; i < to; i++ {
		part.Push(ms.At(i))
	}
	return part
}

// Inverse returns the moves that undo these.
func (ms Moves) Inverse() (inverse Moves) {
	for i := ms.n - 1; i >= 0; i-- {
		inverse.Push(ms.At(i).Opposite())
	}
	return inverse
}

// String writes one of the letters U, D, L and R for each move.
func (ms Moves) String() string { return string(ms.Append(make([]byte, 0, ms.n))) }

// Append appends what String returns to text.
func (ms Moves) Append(text []byte) []byte {
	for _, m := range ms.All() {
		text = append(text, letters[m])
	}
	return text
}

// IllegalMoveError is a move that would take the blank off the board.
type IllegalMoveError struct {
	Index int // from 0
	Move  Move
}

func (e *IllegalMoveError) Error() string {
	return fmt.Sprintf("move %d (%v) takes the blank off the board", e.Index+1, e.Move)
}

// Step returns the board after one move, and whether that move is legal.
func (b Board) Step(m Move) (Board, bool) {
	cell, ok := b.size.Step(b.Blank(), m)
	if !ok {
		return b, false
	}
	return b.Swap(b.Blank(), cell), true
}

// Replay returns the board after the moves. At an illegal one it returns
// the board reached so far, and an [*IllegalMoveError].
func (b Board) Replay(moves Moves) (Board, error) {
	tiles, blank, width := b.Tiles(), b.blank.cell(), b.size.Width
	offsets, drifts := [4]int{-width, -1, 1, width}, [4]int{0, -1, 1, 0}
	column := blank % width // tracked, to spare a division for each of millions of moves
	for i, m := range moves.All() {
		next := blank + offsets[m]
		if column += drifts[m]; uint(column) >= uint(width) || uint(next) >= uint(len(tiles)) {
			return Board{b.size, tiles, b.blank.moved(blank)}, &IllegalMoveError{i, m}
		}
		tiles[blank], tiles[next], blank = tiles[next], Blank, next
	}
	return Board{b.size, tiles, b.blank.moved(blank)}, nil
}
