// Package exact holds complete tables for small boards: for every board, the first move of a shortest solution.
package exact

import (
	"context"
	"slices"

	"github.com/taquin/taquin/board"
)

// MaxCells is the most cells for which a table is cheap enough to solve boards with.
const MaxCells = 10

// A Table serves all goals of one size that have the blank in one cell. It is safe for concurrent use.
type Table struct {
	size   board.Size
	slides *slides
	toward []slideID // by position/2
}

// Bytes is about the memory that a table keeps: a byte for each solvable board, and a little for its moves.
func Bytes(size board.Size) int64 { return int64(Factorial(size.Cells()))*9/16 + 4096 }

// PeakBytes is about the most memory in use during [Build] or [TakeCensus], for sizes that they accept.
func PeakBytes(size board.Size) int64 { return 4 * Bytes(size) }

// Build makes the table for goals with the blank in this cell. The size must have at most [MaxCells] cells.
func Build(size board.Size, blank int) *Table {
	t := newTable(size)
	_ = t.flood(context.Background(), blank, func(level) {}) // only the context can fail it
	return t
}

func newTable(size board.Size) *Table {
	return &Table{size, slidesOf(size), make([]slideID, Factorial(size.Cells())/2)}
}

// Solve returns a shortest solution. The board must be solvable, and the goal one that the table serves.
func (t *Table) Solve(start, goal board.Board) (moves board.Moves) {
	for p := positionOf(start, goal); t.toward[p/2] != arrived; {
		id := t.toward[p/2]
		moves.Push(id.move())
		p = t.slides[id].from(p)
	}
	return moves
}

// Distance is the length of what Solve returns.
func (t *Table) Distance(start, goal board.Board) int { return t.Solve(start, goal).Len() }

// A level is the positions at one distance from the goal, by the blank's cell.
type level [][]position

func (l level) count() (n int) {
	for _, positions := range l {
		n += len(positions)
	}
	return n
}

// flood fills the table by breadth-first search from the goal, and shows each level to visit.
// The last level stays valid afterwards.
func (t *Table) flood(ctx context.Context, goalBlank int, visit func(level)) error {
	current, next := make(level, t.size.Cells()), make(level, t.size.Cells())
	goal := position(uint64(goalBlank) * Factorial(t.size.Cells()-1))
	current[goalBlank], t.toward[goal/2] = []position{goal}, arrived
	for ; current.count() > 0; current, next = next, current {
		visit(current)
		for blank := range next {
			if err := ctx.Err(); err != nil {
				return err
			}
			next[blank] = next[blank][:0]
			for back := range board.Move(4) {
				if from, ok := t.size.Step(blank, back); ok {
					next[blank] = t.reach(next[blank], current[from], t.slides[idOf(from, back.Opposite())], idOf(blank, back))
				}
			}
		}
	}
	return nil
}

// reach applies a slide to each source, and appends the positions that are new to found.
// The loop has no branch that depends on the table, so its cache misses overlap.
func (t *Table) reach(found, sources []position, s slide, back slideID) []position {
	n, toward := len(found), t.toward
	found = slices.Grow(found, len(sources))[:n+len(sources)]
	for _, source := range sources {
		p := s.from(source)
		old, fresh := toward[p/2], 0
		if old == unreached {
			fresh = 1
		}
		toward[p/2], found[n] = old|back&-slideID(fresh), p
		n += fresh
	}
	return found[:n]
}
