package lab

import (
	"context"
	"errors"

	"github.com/taquin/taquin/board"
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
		return newGrid(goal).distanceSum(false), nil
	}}
}

// HalfManhattan sums the distances of the tiles and the blank, and halves that: a move shifts two of them.
func HalfManhattan() Heuristic {
	return Heuristic{"half-manhattan", true, func(_ context.Context, goal board.Board) (Estimator, error) {
		sum := newGrid(goal).distanceSum(true)
		return func(tiles []board.Tile) int { return sum(tiles) / 2 }, nil
	}}
}

// LinearConflict is Manhattan distance, plus two moves for each
// tile that must leave its own row or column to let others pass.
func LinearConflict() Heuristic {
	return Heuristic{"linear-conflict", true, func(_ context.Context, goal board.Board) (Estimator, error) {
		g, size := newGrid(goal), goal.Size()
		manhattan := g.distanceSum(false)
		return func(tiles []board.Tile) int {
			sum := manhattan(tiles)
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
