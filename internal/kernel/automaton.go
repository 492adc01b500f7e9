package kernel

import (
	"context"
	"fmt"
	"slices"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/cache"
)

// The lengths that an automaton may have. The shortest only forbids undoing a move.
const (
	MinAutomaton = 2
	MaxAutomaton = 14
)

// An Automaton rejects a move that leaves the board, or that ends a sequence with the same effect as
// a shorter one, or as one of equal length that comes first in the order of moves (Taylor and Korf, 1993).
// So of the shortest paths between any two boards, it always accepts the first.
//
// Row c is the start for a blank in cell c. A row holds the state after each move.
type Automaton [][4]state

// A state is a row of the automaton times 16, plus a bit for each move that the row allows.
// The zero state stands for a rejected move.
type state = uint32

func (a Automaton) stateOf(row int) state {
	s := state(row) << 4
	for move, next := range a[row] {
		if next != 0 {
			s |= 1 << move
		}
	}
	return s
}

// AutomatonName names the automaton that knows the sequences up to this length.
func AutomatonName(size board.Size, length int) string {
	return fmt.Sprintf("%v-automaton-%d", size, length)
}

// Walks estimates how many sequences the builder of an automaton visits.
func Walks(size board.Size, length int) int64 {
	branching, walks := 3.4-2.4/float64(size.Width)-2.4/float64(size.Height), 2.5*float64(size.Cells())
	for range length {
		walks *= branching
	}
	return int64(walks)
}

// OpenAutomaton loads or builds an automaton. It is valid until the lease is released.
func OpenAutomaton(ctx context.Context, lease *cache.Lease, size board.Size, length int) (Automaton, error) {
	data, err := lease.Get(ctx, AutomatonName(size, length), func() ([]byte, error) {
		scratch := 40 * Walks(size, length)
		if err := lease.Reserve(scratch); err != nil {
			return nil, err
		}
		defer lease.Unreserve(scratch)
		lease.Status.Begin("building the automaton", 0)
		walks := allWalks(ctx, size, length)
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		rows := rowsOf(walks, size.Cells())
		data, err := lease.Alloc(16 * len(rows))
		copy(cache.As[[4]state](data), rows)
		return data, err
	})
	return cache.As[[4]state](data), err
}

// A walk is an accepted sequence of moves, in a tree whose roots are the cells.
type walk struct {
	next   [4]int32 // the longer walk; or rejected; or, where none is stored, implied by suffix
	suffix int32    // the walk without its first move
}

const (
	implied  = 0
	rejected = -1
)

// An effect is what a walk does to the board: five bits for each cell, and all five set for the blank.
type effect [2]uint64

func (e effect) at(cell int) uint64 {
	if cell == 24 {
		return e[0]>>60 | e[1]>>60<<4
	}
	return e[cell/12] >> (cell % 12 * 5) & 31
}

func (e effect) flip(cell int, by uint64) effect {
	if cell == 24 {
		return effect{e[0] ^ by<<60, e[1] ^ by>>4<<60}
	}
	e[cell/12] ^= by << (cell % 12 * 5)
	return e
}

type walkEnd struct {
	effect
	walk, blank int32
}

// allWalks searches breadth first from every cell, in the order of moves, and rejects each walk that ends on a known board.
func allWalks(ctx context.Context, size board.Size, length int) []walk {
	cells := size.Cells()
	walks := make([]walk, cells, Walks(size, length-1))
	before, last := make([][]walkEnd, cells), make([][]walkEnd, cells)
	for start := range cells {
		var e effect
		for cell := range cells {
			e = e.flip(cell, uint64(cell))
		}
		last[start] = []walkEnd{{e.flip(start, uint64(start)^31), int32(start), int32(start)}}
	}
	for depth := 1; depth <= length; depth++ {
		for start := 0; start < cells && ctx.Err() == nil; start++ {
			seen := make(map[effect]struct{}, 3*len(last[start]))
			for _, end := range before[start] {
				seen[end.effect] = struct{}{}
			}
			var layer []walkEnd
			for _, end := range last[start] {
				for move := range board.Move(4) {
					to, ok := size.Step(int(end.blank), move)
					suffix := int32(to)
					if !ok {
						walks[end.walk].next[move] = rejected
						continue
					}
					if depth > 1 {
						if suffix = walks[walks[end.walk].suffix].next[move]; suffix <= implied {
							continue
						}
					}
					swap := end.at(to) ^ 31
					e, known := end.flip(to, swap).flip(int(end.blank), swap), len(seen)
					if seen[e] = struct{}{}; len(seen) == known {
						walks[end.walk].next[move] = rejected
					} else if depth < length {
						walks[end.walk].next[move] = int32(len(walks))
						layer, walks = append(layer, walkEnd{e, int32(len(walks)), int32(to)}), append(walks, walk{suffix: suffix})
					}
				}
			}
			before[start], last[start] = last[start], layer
		}
	}
	return walks
}

// rowsOf keeps a row for each walk that begins a rejected sequence. Any other acts as its suffix does (Aho and Corasick, 1975).
func rowsOf(walks []walk, cells int) Automaton {
	rejects := func(w, move int) bool {
		if walks[w].next[move] != rejected {
			return false
		}
		return w < cells || walks[walks[w].suffix].next[move] != rejected
	}
	needed := make([]bool, len(walks))
	for w, walk := range slices.Backward(walks) {
		for move, next := range walk.next {
			needed[w] = needed[w] || w < cells || rejects(w, move) || next > implied && needed[next]
		}
	}
	var kept []int
	rowOf := make([]state, len(walks)) // counted from 1, so that 0 can reject
	for w := range walks {
		if needed[w] {
			kept = append(kept, w)
			rowOf[w] = state(len(kept))
		} else {
			rowOf[w] = rowOf[walks[w].suffix]
		}
	}
	rows := make(Automaton, len(kept))
	for row, w := range kept {
		for move, next := range walks[w].next {
			if next > implied {
				rows[row][move] = rowOf[next]
			} else if next == implied {
				rows[row][move] = rows[rowOf[walks[w].suffix]-1][move]
			}
		}
	}
	states := make([]state, len(rows)+1)
	for row := range rows {
		states[row+1] = rows.stateOf(row)
	}
	for row := range rows {
		for move, next := range rows[row] {
			rows[row][move] = states[next]
		}
	}
	return rows
}
