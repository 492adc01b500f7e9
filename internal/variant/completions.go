package variant

import (
	"cmp"
	"slices"

	"github.com/taquin/taquin/board"
)

// Completions lists the plain boards that start can reach and that meet the goal, and returns start as a plain
// board too. The shortest way to any of them is a shortest solution. The list is nil if more than most arrangements meet the goal.
func Completions(start, goal board.Board, most int) (from board.Board, ends []board.Board) {
	size, labelled := start.Size(), start.Labelled(goal)
	before, after := make([]board.Tile, size.Cells()), make([]board.Tile, size.Cells())
	cells, placed := make([]int, size.Cells()), make([]bool, size.Cells())
	for cell := range cells {
		cells[cell], before[cell] = cell, nameOf(start, cell)
	}
	from, _ = board.New(size, before)
	// Open cells come last, and take what is left.
	lateness := func(cell int) int {
		if goal.IsAny(cell) {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(cells, func(a, b int) int { return cmp.Compare(lateness(a), lateness(b)) })
	var fill func(cells []int)
	fill = func(cells []int) {
		if len(cells) == 0 {
			most--
			if end, _ := board.New(size, after); board.Solvable(from, end) {
				ends = append(ends, end)
			}
			return
		}
		for source := 0; source < len(placed) && most >= 0; source++ {
			if !placed[source] && (goal.IsAny(cells[0]) || labelled.At(source) == goal.At(cells[0])) {
				placed[source], after[cells[0]] = true, before[source]
				fill(cells[1:])
				placed[source] = false
			}
		}
	}
	if fill(cells); most < 0 {
		return from, nil
	}
	return from, ends
}

// nameOf numbers a tile by its cell in start, counted round from the blank.
func nameOf(start board.Board, cell int) board.Tile {
	cells := start.Size().Cells()
	return board.Tile((cell - start.Blank() + cells) % cells)
}
