package taquin_test

import (
	"math/rand/v2"
	"testing"

	"github.com/taquin/taquin"
	"github.com/taquin/taquin/board"
)

// BenchmarkSolve proves random boards through the library, on one thread, with the tables in memory.
func BenchmarkSolve(b *testing.B) {
	for _, size := range []board.Size{sizeOf(3, 3), sizeOf(4, 3), sizeOf(4, 4), sizeOf(3, 5), sizeOf(2, 8)} {
		b.Run(size.String(), func(b *testing.B) {
			solver, goal := openSolver(b, taquin.Config{Threads: 1, CacheDir: taquin.DefaultCacheDir()}), board.Ordered(size)
			random := rand.New(rand.NewPCG(2027, 1))
			solve := func() {
				if _, err := solver.Solve(b.Context(), board.Shuffle(goal, random), goal, taquin.Options{Optimal: true, Expected: 1e6}); err != nil {
					b.Fatal(err)
				}
			}
			for range 100 {
				solve()
			}
			for b.Loop() {
				solve()
			}
		})
	}
}
