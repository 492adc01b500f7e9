package anytime

import (
	"iter"
	"math/bits"

	"github.com/taquin/taquin/board"
)

// A Stretch says that the old moves from OldFrom up to, but without, OldTo
// became the new moves from NewFrom to NewTo. Indexes count from 0.
type Stretch struct{ OldFrom, OldTo, NewFrom, NewTo int }

// zobrist returns a random-looking number for a tile in a cell. Their XOR names a board.
func zobrist(tile, c cell) uint64 {
	high, low := bits.Mul64(uint64(tile)<<32^uint64(c)^0x9e3779b97f4a7c15, uint64(c)<<32^uint64(tile)^0xd1b54a32d192ed03)
	return (high ^ low) * 0xbf58476d1ce4e5b9
}

// landmarks yields boards that the moves pass through, each as its hash, after the number of moves that lead there.
// So that memory stays small, it yields only about one in sparsity, chosen by hash: any path picks the same ones.
func landmarks(start board.Board, moves board.Moves, sparsity uint64) iter.Seq2[int, uint64] {
	return func(yield func(int, uint64) bool) {
		tiles, blank, width := start.Tiles(), cell(start.Blank()), cell(start.Size().Width)
		steps, hash := [4]cell{-width, -1, 1, width}, uint64(0)
		if !yield(0, hash) {
			return
		}
		for i, m := range moves.All() {
			from := blank + steps[m]
			tile := tiles[from]
			hash ^= zobrist(cell(tile), from) ^ zobrist(cell(tile), blank)
			tiles[blank], blank = tile, from
			if hash>>32&(sparsity-1) == 0 && !yield(i+1, hash) {
				return
			}
		}
	}
}

// lastVisits returns, for each landmark, the last time that the moves are there.
func lastVisits(start board.Board, moves board.Moves) (visits map[uint64]int, sparsity uint64) {
	const most = 1 << 17
	visits, sparsity = map[uint64]int{}, 1<<bits.Len(uint(moves.Len()/most))
	for i, hash := range landmarks(start, moves, sparsity) {
		visits[hash] = i
	}
	return visits, sparsity
}

// Unloop drops moves that come back to a board already seen. The moves must be legal.
func Unloop(start board.Board, moves board.Moves) (direct board.Moves) {
	visits, sparsity := lastVisits(start, moves)
	next := 0
	for i, hash := range landmarks(start, moves, sparsity) {
		if i >= next {
			extend(&direct, moves, next, i)
			next = visits[hash]
		}
	}
	extend(&direct, moves, next, moves.Len())
	return direct
}

// extend appends a range of more, and cancels moves that undo each other.
func extend(moves *board.Moves, more board.Moves, from, to int) {
	for i := from; i < to; i++ {
		if m, n := more.At(i), moves.Len(); n > 0 && moves.At(n-1) == m.Opposite() {
			moves.Pop()
		} else {
			moves.Push(m)
		}
	}
}

// Splice takes two legal paths with the same ends. Between the boards where they
// meet, it keeps the old moves unless the other ones are fewer.
func Splice(start board.Board, old, other board.Moves) (spliced board.Moves, replaced []Stretch) {
	i, j := 0, 0
	meet := func(oldTo, otherTo int) {
		if otherTo-j < oldTo-i {
			for ; j < otherTo && old.At(i) == other.At(j); i, j = i+1, j+1 {
				spliced.Push(old.At(i))
			}
			shared := 0
			for j < otherTo-shared && old.At(oldTo-shared-1) == other.At(otherTo-shared-1) {
				shared++
			}
			from := spliced.Len()
			for ; j < otherTo-shared; j++ {
				spliced.Push(other.At(j))
			}
			replaced = append(replaced, Stretch{i, oldTo - shared, from, spliced.Len()})
			i = oldTo - shared
		}
		for j = otherTo; i < oldTo; i++ {
			spliced.Push(old.At(i))
		}
	}
	visits, sparsity := lastVisits(start, old)
	for at, hash := range landmarks(start, other, sparsity) {
		if visit, ok := visits[hash]; ok && visit > i {
			meet(visit, at)
		}
	}
	meet(old.Len(), other.Len())
	return spliced, replaced
}
