// Package near proves solutions shortest without tables, by IDA* over Manhattan
// distance and linear conflicts. It suits tiny boards, and boards of any size near their goal.
package near

import (
	"context"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/search"
)

const (
	column = iota
	row
)

// A point is a column and a row.
type point [2]int16

// nowhere is the blank's home, which keeps it out of every line.
var nowhere = point{-1, -1}

type walker struct {
	ctx    context.Context
	extent [2]int   // width and height
	stride [2]int   // the distance in cells to the next column, and to the next row
	homes  []point  // by cell
	extra  [2][]int // the conflicts of each column and each row
	path   board.Moves
	nodes  int64
	limit  int64
	halted bool
}

// Estimate returns a length that no solution is below.
func Estimate(start, goal board.Board) int {
	_, estimate := newWalker(context.Background(), start, goal)
	return estimate
}

// Prove raises the lower bound until the bounds are settled, the context
// ends, or it has generated about limit nodes. The board must be solvable.
func Prove(ctx context.Context, start, goal board.Board, bounds *search.Bounds, limit int64) {
	w, estimate := newWalker(ctx, start, goal)
	w.limit = limit
	blank := start.Blank()
	for bounds.Raise(estimate); !bounds.Settled(); {
		length, before := bounds.Lower(), w.nodes
		found := w.descend(blank, blank%w.extent[column], blank/w.extent[column], estimate, length, noMove)
		bounds.Count(w.nodes - before)
		switch {
		case w.halted:
			return
		case found:
			bounds.Offer(w.path.Inverse())
			return
		}
		bounds.Raise(length + 2)
	}
}

func newWalker(ctx context.Context, start, goal board.Board) (w *walker, estimate int) {
	size := start.Size()
	w = &walker{
		ctx:    ctx,
		extent: [2]int{size.Width, size.Height},
		stride: [2]int{1, size.Width},
		homes:  make([]point, size.Cells()),
	}
	for cell, home := range board.Homes(start, goal) {
		w.homes[cell] = point{int16(int(home) % size.Width), int16(int(home) / size.Width)}
	}
	w.homes[start.Blank()] = nowhere
	estimate = board.Manhattan(start, goal)
	for axis, lines := range w.extent {
		w.extra[axis] = make([]int, lines)
		for line := range lines {
			w.extra[axis][line] = w.conflicts(axis, line)
			estimate += w.extra[axis][line]
		}
	}
	return w, estimate
}

func (w *walker) conflicts(axis, line int) int {
	var l Line
	cell, along := line*w.stride[axis&1], ^axis&1
	for range w.extent[along] {
		if home := &w.homes[cell]; int(home[axis&1]) == line {
			l = l.Add(int(home[along]))
		}
		cell += w.stride[along]
	}
	return l.Extra()
}

const noMove board.Move = 4

// descend looks for the goal within left moves. It leaves the way back from there in w.path,
// and returns true, also to unwind when halted.
func (w *walker) descend(blank, x, y, estimate, left int, back board.Move) bool {
	if estimate == 0 {
		return true
	}
	width := w.extent[column]
	return y > 0 && back != board.Up && w.try(board.Up, blank, blank-width, x, y-1, row, y, estimate, left) ||
		x > 0 && back != board.Left && w.try(board.Left, blank, blank-1, x-1, y, column, x, estimate, left) ||
		x < width-1 && back != board.Right && w.try(board.Right, blank, blank+1, x+1, y, column, x, estimate, left) ||
		y < w.extent[row]-1 && back != board.Down && w.try(board.Down, blank, blank+width, x, y+1, row, y, estimate, left)
}

// try slides the tile at (x, y), in cell from, into the blank, which is in line to of the axis.
func (w *walker) try(m board.Move, blank, from, x, y, axis, to, estimate, left int) bool {
	if w.nodes++; w.nodes%4096 == 0 && (w.nodes > w.limit || w.ctx.Err() != nil) {
		w.halted = true
		return true
	}
	line := x
	if axis == row {
		line = y
	}
	home := int(w.homes[from][axis&1])
	if (home-line)*(to-line) > 0 {
		estimate--
	} else if estimate++; estimate >= left && home != line {
		return false // only a tile that leaves its own line can end a conflict
	}
	w.homes[blank], w.homes[from] = w.homes[from], nowhere
	extra := &w.extra[axis&1][home]
	before := *extra
	if home == line && before > 0 || home == to {
		*extra = w.conflicts(axis, home)
	}
	if estimate += *extra - before; estimate < left && w.descend(from, x, y, estimate, left-1, m.Opposite()) {
		w.path.Push(m.Opposite())
		return true
	}
	w.homes[from], w.homes[blank], *extra = w.homes[blank], nowhere, before
	return false
}
