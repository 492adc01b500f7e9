package anytime

import (
	"math"
	"math/bits"

	"github.com/taquin/taquin/board"
)

// A cell is an index into a grid that has a wall all round the board. Its rows are
// twice as long as the board's, so the difference of two cells names one displacement.
type cell = int32

const wall = -1

// margin is the thickness of the wall: as far as the model sees from the blank.
const margin = 3

// A layout is a board's geometry, and the order in which its cells are finished:
// line by line from the edges, down to a 2x2 square that holds the blank's home.
type layout struct {
	size  board.Size
	shift uint    // a row is 1<<shift cells long
	steps [4]cell // by move
	hole  cell    // the blank's home
	order []stop
	rank  []int32 // by cell: its index in order, or wall
}

// A stop is a cell of a line.
type stop struct {
	cell          cell
	along, inward board.Move // towards the line's end, and towards the unfinished cells
	rest          int16      // how many cells follow in the line
}

// lastSquare is the number of cells that belong to no line.
const lastSquare = 4

func newLayout(goal board.Board) *layout {
	size := goal.Size()
	shift := uint(bits.Len(uint(size.Width + max(size.Width, margin) - 1)))
	l := &layout{size: size, shift: shift, steps: [4]cell{-1 << shift, -1, 1, 1 << shift}}
	l.hole = l.cellOf(goal.Blank())
	l.peel()
	l.rank = make([]int32, (size.Height+2*margin+1)<<shift)
	for c := range l.rank {
		l.rank[c] = wall
	}
	for i, s := range l.order {
		l.rank[s.cell] = int32(i)
	}
	return l
}

func (l *layout) cellOf(index int) cell {
	return cell((index/l.size.Width+margin)<<l.shift + index%l.size.Width + margin)
}

func (l *layout) x(c cell) int32 { return c & (1<<(l.shift&31) - 1) }
func (l *layout) y(c cell) int32 { return c >> (l.shift & 31) }

func (l *layout) distance(a, b cell) int32 { return abs(l.x(a)-l.x(b)) + abs(l.y(a)-l.y(b)) }

func abs(n int32) int32 { return max(n, -n) }

// A rectangle is the outermost row or column in each direction.
type rectangle [4]int32

func (r rectangle) extent(m board.Move) int32 { return abs(r[m]-r[m.Opposite()]) + 1 }

// corner returns the cell furthest in two directions that are at right angles.
func (l *layout) corner(r rectangle, a, b board.Move) cell {
	return r[a]*abs(l.steps[a]) + r[b]*abs(l.steps[b])
}

// across returns a move at right angles to m.
func across(m board.Move) board.Move { return m ^ 1 }

// peel fills in the order. It prefers short lines that begin where the last one ended.
func (l *layout) peel() {
	l.order = make([]stop, 0, l.size.Cells())
	open := rectangle{margin, margin, int32(l.size.Width + margin - 1), int32(l.size.Height + margin - 1)}
	hole := rectangle{l.y(l.hole), l.x(l.hole), l.x(l.hole), l.y(l.hole)}
	for len(l.order) < l.size.Cells()-lastSquare {
		next, least := stop{}, int32(math.MaxInt32)
		for side := range board.Move(4) {
			if open.extent(side) == 2 || open[side] == hole[side] {
				continue
			}
			for _, along := range [2]board.Move{across(side), across(side).Opposite()} {
				first, length := l.corner(open, side, along.Opposite()), open.extent(along)
				cost := 2 * length
				if len(l.order) > 0 {
					cost += min(l.distance(first, l.order[len(l.order)-1].cell), 8)
				} else {
					cost -= l.distance(first, l.hole)
				}
				if cost < least {
					next, least = stop{first, along, side.Opposite(), int16(length - 1)}, cost
				}
			}
		}
		for ; next.rest >= 0; next.rest-- {
			l.order = append(l.order, next)
			next.cell += l.steps[next.along]
		}
		open[next.inward.Opposite()] += max(-1, min(1, l.steps[next.inward]))
	}
	first := l.corner(open, board.Up, board.Left)
	for _, c := range [lastSquare]cell{first, first + 1, first + l.steps[board.Down], first + l.steps[board.Down] + 1} {
		if c != l.hole {
			l.order = append(l.order, stop{cell: c})
		}
	}
	l.order = append(l.order, stop{cell: l.hole})
}
