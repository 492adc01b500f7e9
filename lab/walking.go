package lab

import (
	"context"
	"fmt"

	"github.com/taquin/taquin/board"
)

// WalkingDistance solves two easier puzzles exactly, and adds their lengths. In one, each tile need only
// reach its own row, and the blank may swap with any tile of the next row. The other is the same for
// columns. The idea is Ken'ichiro Takahashi's. It takes up to 16 cells, and up to 6 a side.
func WalkingDistance() Heuristic {
	return Heuristic{"walking-distance", true, func(ctx context.Context, goal board.Board) (Estimator, error) {
		size, g := goal.Size(), newGrid(goal)
		if size.Cells() > 16 || max(size.Width, size.Height) > 6 {
			return nil, fmt.Errorf("its table for a %v board would have millions of entries: "+
				"the limits are 16 cells and 6 a side; use linear-conflict", size)
		}
		rows, err := newWalk(ctx, g, row, size.Height)
		if err != nil {
			return nil, err
		}
		columns, err := newWalk(ctx, g, column, size.Width)
		if err != nil {
			return nil, err
		}
		return func(tiles []board.Tile) int { return rows.distance(tiles) + columns.distance(tiles) }, nil
	}}
}

// A tally says how many tiles in each line belong in each line: one digit for each pair of lines.
type tally uint64

// A walk is the easier puzzle along one axis.
type walk struct {
	*grid
	axis      int
	digit     [][]tally // the weight of the digit for a line and a home line
	distances map[tally]uint8
}

// newWalk finds the distance of every tally, by breadth-first search from the goal's.
func newWalk(ctx context.Context, g *grid, axis, lines int) (*walk, error) {
	w := &walk{g, axis, make([][]tally, lines), map[tally]uint8{}}
	base, weight := tally(len(g.cells)/lines+1), tally(1)
	for line := range lines {
		for range lines {
			w.digit[line], weight = append(w.digit[line], weight), weight*base
		}
	}
	type position struct {
		tally tally
		blank int // its line
	}
	goal := position{blank: g.homes[board.Blank][axis]}
	for _, home := range g.homes[1:] {
		goal.tally += w.digit[home[axis]][home[axis]]
	}
	w.distances[goal.tally] = 0
	for queue := []position{goal}; len(queue) > 0 && ctx.Err() == nil; queue = queue[1:] {
		p := queue[0]
		for _, line := range [2]int{p.blank - 1, p.blank + 1} {
			if line < 0 || line == lines {
				continue
			}
			for home, digit := range w.digit[line] {
				if p.tally/digit%base == 0 {
					continue
				}
				next := p.tally - digit + w.digit[p.blank][home]
				if _, seen := w.distances[next]; !seen {
					w.distances[next], queue = w.distances[p.tally]+1, append(queue, position{next, line})
				}
			}
		}
	}
	return w, ctx.Err()
}

func (w *walk) distance(tiles []board.Tile) int {
	var t tally
	for cell, tile := range tiles {
		if tile != board.Blank {
			t += w.digit[w.cells[cell][w.axis]][w.homes[tile][w.axis]]
		}
	}
	return int(w.distances[t])
}
