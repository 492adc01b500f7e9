package lab

import (
	"context"
	"errors"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/near"
)

// An Estimator guesses how many moves a board is from one goal.
// It gets the tiles row by row, and must not keep the slice.
type Estimator = func(tiles []board.Tile) int

// A Heuristic makes an estimator for any goal. Fill one in to plug in your own.
type Heuristic struct {
	Name string
	// Admissible promises that no estimate is above the true distance.
	// The lab takes that on trust, and calls a path shortest because of it.
	Admissible bool
	// For returns the estimator for a goal, or says why there can be none.
	For func(ctx context.Context, goal board.Board) (Estimator, error)
}

// Tables supplies estimators that look boards up in pattern tables. The Solver of package taquin is one.
type Tables interface {
	Estimator(ctx context.Context, goal board.Board) (Estimator, error)
}

// Heuristics lists the lab's own heuristics, all admissible, roughly from the weakest to the strongest.
func Heuristics(tables Tables) []Heuristic {
	return []Heuristic{Misplaced(), HalfManhattan(), Manhattan(), LinearConflict(), WalkingDistance(), Pattern(tables)}
}

// Misplaced counts the tiles that are not in their own cells.
func Misplaced() Heuristic {
	return Heuristic{"misplaced", true, func(_ context.Context, goal board.Board) (Estimator, error) {
		return func(tiles []board.Tile) (count int) {
			for cell, tile := range tiles {
				if tile != board.Blank && tile != goal.At(cell) {
					count++
				}
			}
			return count
		}, nil
	}}
}

// Manhattan sums the tiles' distances from their own cells. It leaves
// out the blank, which would count one move twice and so overestimate.
func Manhattan() Heuristic {
	return Heuristic{"manhattan", true, func(_ context.Context, goal board.Board) (Estimator, error) {
		return newGrid(goal).manhattan, nil
	}}
}

// HalfManhattan sums the distances of the tiles and the blank, and halves that: a move shifts two of them.
func HalfManhattan() Heuristic {
	return Heuristic{"half-manhattan", true, func(_ context.Context, goal board.Board) (Estimator, error) {
		g := newGrid(goal)
		return func(tiles []board.Tile) int {
			sum := 0
			for cell, tile := range tiles {
				sum += g.cells[cell].distance(g.homes[tile])
			}
			return sum / 2
		}, nil
	}}
}

// LinearConflict is Manhattan distance, plus two moves for each
// tile that must leave its own row or column to let others pass.
func LinearConflict() Heuristic {
	return Heuristic{"linear-conflict", true, func(_ context.Context, goal board.Board) (Estimator, error) {
		g, size := newGrid(goal), goal.Size()
		return func(tiles []board.Tile) int {
			sum := g.manhattan(tiles)
			for y := range size.Height {
				sum += g.conflicts(tiles, row, y*size.Width, 1, size.Width)
			}
			for x := range size.Width {
				sum += g.conflicts(tiles, column, x, size.Width, size.Height)
			}
			return sum
		}, nil
	}}
}

const (
	patternName  = "pattern"
	patternCells = 25
)

// Pattern splits the tiles into groups, and adds up the moves that each group needs
// by itself, as found in tables. It takes boards of up to 25 cells.
func Pattern(tables Tables) Heuristic {
	return Heuristic{patternName, true, func(ctx context.Context, goal board.Board) (Estimator, error) {
		if tables == nil {
			return nil, errors.New("it was given no tables")
		}
		return tables.Estimator(ctx, goal)
	}}
}

// A point is a cell's place along the two axes.
type point [2]int

const (
	column = iota
	row
)

func (p *point) distance(q point) int {
	dx, dy := p[column]-q[column], p[row]-q[row]
	return max(dx, -dx) + max(dy, -dy)
}

// A grid spares estimators from dividing.
type grid struct {
	cells []point // by cell
	homes []point // by tile: its cell in the goal
}

func newGrid(goal board.Board) *grid {
	size := goal.Size()
	g := &grid{make([]point, size.Cells()), make([]point, size.Cells())}
	for cell := range g.cells {
		g.cells[cell] = point{column: cell % size.Width, row: cell / size.Width}
		g.homes[goal.At(cell)] = g.cells[cell]
	}
	return g
}

func (g *grid) manhattan(tiles []board.Tile) (sum int) {
	for cell, tile := range tiles {
		if tile != board.Blank {
			sum += g.cells[cell].distance(g.homes[tile])
		}
	}
	return sum
}

// conflicts returns the extra moves for the row or column that begins at a cell.
func (g *grid) conflicts(tiles []board.Tile, axis, first, stride, length int) int {
	var line near.Line
	for i := range length {
		tile := tiles[first+i*stride]
		if home := &g.homes[tile]; tile != board.Blank && home[axis] == g.cells[first][axis] {
			line = line.Add(home[1-axis])
		}
	}
	return line.Extra()
}
