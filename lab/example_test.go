package lab_test

import (
	"context"
	"fmt"
	"log"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/lab"
)

func ExampleSearch() {
	size := board.Size{Width: 3, Height: 3}
	start, err := board.New(size, []board.Tile{2, 8, 3, 1, 0, 4, 7, 6, 5})
	if err != nil {
		log.Fatal(err)
	}
	result, err := lab.Search(context.Background(), start, board.Snail(size), lab.Options{Method: lab.BFS, Store: lab.Tree})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Moves, result.Guaranteed)
	// Output: ULDR true
}

// A heuristic of your own: a tile outside its own row needs at least one move.
func ExampleHeuristic() {
	outOfRow := lab.Heuristic{
		Name:       "out-of-row",
		Admissible: true,
		For: func(_ context.Context, goal board.Board) (lab.Estimator, error) {
			width, rowOf := goal.Size().Width, map[board.Tile]int{}
			for cell, tile := range goal.Tiles() {
				rowOf[tile] = cell / width
			}
			return func(tiles []board.Tile) (count int) {
				for cell, tile := range tiles {
					if tile != board.Blank && rowOf[tile] != cell/width {
						count++
					}
				}
				return count
			}, nil
		},
	}
	size := board.Size{Width: 3, Height: 3}
	start, err := board.New(size, []board.Tile{7, 2, 4, 5, 0, 6, 8, 3, 1})
	if err != nil {
		log.Fatal(err)
	}
	result, err := lab.Search(context.Background(), start, board.Ordered(size), lab.Options{Heuristic: outOfRow})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Moves.Len(), result.Optimal)
	// Output: 20 true
}
