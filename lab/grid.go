package lab

import (
	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/near"
)

// A point is a cell's place along the two axes.
type point [2]int

const (
	column = iota
	row
)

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

// distanceSum returns an estimator that adds up how far the tiles, and perhaps the blank, are from their own cells.
//
// A distance depends only on the difference of two points. On a map twice
// as wide and high as the board that difference is one number, which indexes a table.
func (g *grid) distanceSum(withBlank bool) Estimator {
	corner := g.cells[len(g.cells)-1]
	place := func(p point) int { return p[row]*(2*corner[column]+1) + p[column] }
	centre := place(corner)
	table := make([]int16, 3*centre+2) // the last third stays zero
	for dy := -corner[row]; dy <= corner[row]; dy++ {
		for dx := -corner[column]; dx <= corner[column]; dx++ {
			table[centre+place(point{column: dx, row: dy})] = int16(max(dx, -dx) + max(dy, -dy))
		}
	}
	byCell, byTile := make([]int, len(g.cells)), make([]int, len(g.cells))
	for i := range g.cells {
		byCell[i], byTile[i] = place(g.cells[i]), centre-place(g.homes[i])
	}
	if !withBlank {
		byTile[board.Blank] = 2*centre + 1
	}
	return func(tiles []board.Tile) (sum int) {
		for cell, tile := range tiles {
			sum += int(table[byCell[cell]+byTile[tile]])
		}
		return sum
	}
}
