package board

import (
	"fmt"
	"math/rand/v2"
)

// Solvable reports whether moves can turn start into goal. It takes linear time.
//
// A move swaps two cells and takes the blank one step. So the swaps that sort
// the board, and the steps that bring the blank home, must be both odd or both
// even. On boards from 2x2 up, that is also enough (Johnson and Story, 1879).
func Solvable(start, goal Board) bool {
	if start.size != goal.size {
		return false
	}
	if start.blank.has(loose) || goal.blank.has(loose) {
		return checkTiles(start, goal) == nil && looseSolvable(start, goal)
	}
	homes, swaps := Homes(start, goal), 0
	for cell := range homes {
		for home := homes[cell]; int(home) != cell; home = homes[cell] {
			homes[cell], homes[home] = homes[home], home
			swaps++
		}
	}
	return (swaps+start.size.Distance(start.blank.cell(), goal.blank.cell()))%2 == 0
}

// UnsolvableError says why a board cannot reach its goal, and what would mend it.
type UnsolvableError struct {
	Start, Goal Board
	// Swap is two cells of Start whose tiles, exchanged, make it solvable.
	Swap [2]int
}

func (e *UnsolvableError) Error() string {
	return fmt.Sprintf("sliding reaches only half of all arrangements, and the goal is in the other half; "+
		"swapping tiles %d and %d would make the board solvable", e.Start.At(e.Swap[0]), e.Start.At(e.Swap[1]))
}

// Check returns nil if start can reach goal. If the two have the same size
// and tiles, and it cannot, the error is an [*UnsolvableError].
func Check(start, goal Board) error {
	if err := start.size.Validate(); err != nil {
		return err
	}
	if start.size != goal.size {
		return fmt.Errorf("the board is %v but the goal is %v", start.size, goal.size)
	}
	if start.blank.has(loose) || goal.blank.has(loose) {
		if err := checkTiles(start, goal); err != nil {
			return err
		}
	}
	if !Solvable(start, goal) {
		return &UnsolvableError{start, goal, mendingSwap(start, goal)}
	}
	return nil
}

// mendingSwap picks two tiles to exchange. Any two would do, so it prefers
// the swap that brings most tiles home: that is most likely the user's slip.
func mendingSwap(start, goal Board) [2]int {
	best := firstTwoTiles(start)
	if start.blank.has(loose) || goal.blank.has(loose) {
		return best
	}
	homes := Homes(start, goal)
	for cell, home := range homes {
		if other := int(home); other != cell && cell != start.blank.cell() && other != start.blank.cell() {
			if best = [2]int{min(cell, other), max(cell, other)}; int(homes[other]) == cell {
				break
			}
		}
	}
	return best
}

func firstTwoTiles(b Board) [2]int {
	if b.Blank() < 2 {
		return [2]int{2, 3}
	}
	return [2]int{0, 1}
}

// Shuffle draws uniformly from the boards that can reach goal, and have the tiles of its [Board.Example].
func Shuffle(goal Board, random *rand.Rand) Board {
	example := goal.Example()
	tiles := example.Tiles()
	random.Shuffle(len(tiles), func(i, j int) { tiles[i], tiles[j] = tiles[j], tiles[i] })
	b := wrap(goal.size, tiles)
	if b.blank = example.blank.moved(b.Blank()); Solvable(b, goal) {
		return b
	}
	// For each cell of the blank, this swap pairs the unsolvable boards with the solvable ones.
	cells := firstTwoTiles(b)
	return b.Swap(cells[0], cells[1])
}
