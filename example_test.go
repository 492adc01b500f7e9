package taquin_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"time"

	"github.com/taquin/taquin"
	"github.com/taquin/taquin/board"
)

func Example() {
	size := board.Size{Width: 3, Height: 3}
	start, err := board.New(size, []board.Tile{2, 8, 3, 1, 0, 4, 7, 6, 5})
	if err != nil {
		log.Fatal(err)
	}
	solver := taquin.New(taquin.Config{})
	result, err := solver.Solve(context.Background(), start, board.Snail(size), taquin.Options{})
	if err := errors.Join(err, solver.Close()); err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Moves.Len(), result.Moves, result.Optimal)
	// Output: 4 ULDR true
}

// A large board gets the shortest answer that the time allows, with a bound on how good it is.
func ExampleSolver_Solve_largeBoard() {
	goal := board.Ordered(board.Size{Width: 10, Height: 10})
	start := board.Shuffle(goal, rand.New(rand.NewPCG(1, 2)))

	solver := taquin.New(taquin.Config{Threads: 2})
	defer solver.Close()
	result, _ := solver.Solve(context.Background(), start, goal, taquin.Options{
		Time:     50 * time.Millisecond,
		Progress: func(p taquin.Progress) { _ = p.Moves }, // each report holds a whole solution
	})
	end, _ := start.Replay(result.Moves)
	fmt.Println(end.Equal(goal), result.Optimal, result.LowerBound < result.Moves.Len())
	// Output: true false true
}

func ExampleSolver_Solve_unsolvable() {
	goal := board.Ordered(board.Size{Width: 4, Height: 4})
	start := goal.Swap(13, 14) // Sam Loyd's prize puzzle

	_, err := taquin.New(taquin.Config{}).Solve(context.Background(), start, goal, taquin.Options{})
	if unsolvable, ok := errors.AsType[*board.UnsolvableError](err); ok {
		fmt.Println("swap tiles", start.At(unsolvable.Swap[0]), "and", start.At(unsolvable.Swap[1]))
	}
	// Output: swap tiles 15 and 14
}
