package lab

import (
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/testkit"
)

// BenchmarkHardBoards takes turns over ten boards that are 28 to 30 moves from the snail goal.
func BenchmarkHardBoards(b *testing.B) {
	var boards []board.Board
	for _, text := range []string{
		"2 1 0/3 6 8/5 4 7", "3 8 0/4 1 7/5 6 2", "5 8 7/6 3 2/4 1 0", "8 7 6/5 4 0/1 2 3", "5 4 7/6 8 0/2 3 1",
		"5 4 7/1 2 8/3 0 6", "3 2 1/4 7 8/5 6 0", "5 8 7/4 0 6/3 1 2", "0 5 4/6 8 7/1 2 3", "5 4 7/8 0 6/3 2 1",
	} {
		boards = append(boards, testkit.Board(b, text))
	}
	goal := board.Snail(square)
	for _, options := range exactSearches() {
		b.Run(name(options), func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				if _, err := Search(b.Context(), boards[i%len(boards)], goal, options); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
