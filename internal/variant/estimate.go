package variant

import (
	"context"
	"slices"

	"github.com/taquin/taquin/board"
)

// A class is the cells in which the board has one tile, and those in which the goal wants it.
type class struct{ from, to []int }

// classesOf lists them by the tile's number. The board must be labelled.
func classesOf(start, goal board.Board) []class {
	classes := make([]class, int(slices.Max(start.Tiles()))+1)
	for cell := range start.Size().Cells() {
		if tile := start.At(cell); tile != board.Blank {
			classes[tile].from = append(classes[tile].from, cell)
		}
		if tile := goal.At(cell); tile != board.Blank {
			classes[tile].to = append(classes[tile].to, cell)
		}
	}
	return classes
}

// Estimate returns a length that no solution is below. The board must be solvable.
//
// It counts the tiles that must cross each line between two rows, or two columns. A slide takes
// at most one tile across each such line, and slides along rows and columns take turns.
func Estimate(start, goal board.Board, metric board.Metric) int {
	if start.Meets(goal) {
		return 0
	}
	size, classes := start.Size(), classesOf(start.Labelled(goal), goal)
	across := crossings(classes, size.Width, func(cell int) int { return cell % size.Width })
	down := crossings(classes, size.Height, func(cell int) int { return cell / size.Width })
	if metric == board.MultiTile {
		x, y := slices.Max(across), slices.Max(down)
		return max(1, x+y, 2*max(x, y)-1)
	}
	sum := 0
	for _, count := range slices.Concat(across, down) {
		sum += count
	}
	return max(1, sum)
}

// crossings counts, for each line of the board, the tiles that must pass between it and the next.
func crossings(classes []class, lines int, lineOf func(cell int) int) []int {
	counts := make([]int, lines) // at first, how each differs from the one before
	cross := func(from, to int) {
		if from < to {
			counts[from]++
			counts[to]--
		}
	}
	var from, to []int
	for _, c := range classes {
		from, to = from[:0], to[:0]
		for _, cell := range c.from {
			from = append(from, lineOf(cell))
		}
		for _, cell := range c.to {
			to = append(to, lineOf(cell))
		}
		slices.Sort(from)
		slices.Sort(to)
		// At best the i-th cell gets the i-th tile from one end, or from the other if there are tiles to spare.
		for i, line := range to {
			cross(line, from[i])
			cross(from[i+len(from)-len(to)], line)
		}
	}
	for line := 1; line < lines; line++ {
		counts[line] += counts[line-1]
	}
	return counts
}

// ProveNear raises the lower bound by IDA* with [Estimate], until the bounds are settled, ctx ends or
// about limit nodes are spent. It needs no tables and takes any size, but gets only a few moves past the estimate.
func ProveNear(ctx context.Context, start, goal board.Board, bounds *Bounds, limit int64) {
	var (
		path   board.Moves
		search func(b board.Board, left int) (exhausted bool)
	)
	search = func(b board.Board, left int) bool {
		estimate := Estimate(b, goal, bounds.Metric)
		if estimate == 0 {
			bounds.Offer(path.Clone())
		}
		bounds.Count(1)
		if limit--; estimate == 0 || limit < 0 || ctx.Err() != nil {
			return false
		}
		if estimate > left {
			return true
		}
		for slide, next := range bounds.Metric.Neighbours(b) {
			if n := path.Len(); n > 0 && (slide.Move == path.At(n-1).Opposite() || slide.Move == path.At(n-1) && bounds.Metric == board.MultiTile) {
				continue
			}
			if path.Extend(slide.Moves()); !search(next, left-1) {
				return false
			}
			for range slide.Tiles {
				path.Pop()
			}
		}
		return true
	}
	for start = start.Labelled(goal); !bounds.Settled() && search(start, bounds.Lower()); {
		bounds.Raise(bounds.Lower() + 1)
	}
}
