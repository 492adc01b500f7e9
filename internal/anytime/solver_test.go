package anytime_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/taquin/taquin"
	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/testkit"
)

func TestPublicSetsAreSolved(t *testing.T) {
	solver := taquin.New(taquin.Config{})
	defer solver.Close()
	for _, c := range slices.Concat(testkit.Cases(t, "ecole42.tsv"), testkit.Cases(t, "princeton.tsv")) {
		result, err := solver.Solve(t.Context(), c.Start, c.Goal, taquin.Options{Effort: 1})
		if err != nil {
			t.Fatalf("%s: %v", c.ID, err)
		}
		testkit.MustReach(t, c.Start, c.Goal, result.Moves)
		if c.Optimal >= 0 && (result.LowerBound > c.Optimal || result.Moves.Len() < c.Optimal) {
			t.Errorf("%s: %d moves and a bound of %d, but the optimum is %d", c.ID, result.Moves.Len(), result.LowerBound, c.Optimal)
		}
	}
}

// measure solves each board within the time. It reports means, but the longest time that any took.
func measure(b *testing.B, cases []testkit.Case, limit time.Duration) {
	b.Helper()
	solver := taquin.New(taquin.Config{})
	defer solver.Close()
	var moves, manhattan, boards float64
	var longest time.Duration
	for b.Loop() {
		for _, c := range cases {
			result, err := solver.Solve(b.Context(), c.Start, c.Goal, taquin.Options{Time: limit})
			if err != nil {
				b.Fatal(err)
			}
			moves, manhattan = moves+float64(result.Moves.Len()), manhattan+float64(board.Manhattan(c.Start, c.Goal))
			boards, longest = boards+1, max(longest, result.Elapsed)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(moves/boards, "moves")
	b.ReportMetric(manhattan/boards, "manhattan")
	b.ReportMetric(longest.Seconds(), "s")
	b.ReportMetric(float64(len(cases)), "boards")
}

// typical picks boards evenly from the ranking by Manhattan distance, so that a few stand for many.
func typical(cases []testkit.Case, count int) (picked []testkit.Case) {
	slices.SortStableFunc(cases, func(a, b testkit.Case) int {
		return cmp.Compare(board.Manhattan(a.Start, a.Goal), board.Manhattan(b.Start, b.Goal))
	})
	for i := range count {
		picked = append(picked, cases[(2*i+1)*len(cases)/(2*count)])
	}
	return picked
}

func BenchmarkRandomBoards(b *testing.B) {
	for _, row := range []struct{ width, height, seconds, boards int }{
		{6, 6, 1, 16}, {7, 7, 1, 16}, {10, 10, 1, 8}, {20, 20, 5, 3}, {50, 50, 10, 1}, {100, 100, 30, 1},
		{30, 3, 1, 2}, {50, 2, 1, 2}, {100, 5, 1, 1}, {100, 100, 1, 1}, {256, 256, 1, 1}, {256, 256, 10, 1},
	} {
		goal, limit := board.Ordered(board.Size{Width: row.width, Height: row.height}), time.Duration(row.seconds)*time.Second
		b.Run(fmt.Sprint(goal.Size(), "/", limit), func(b *testing.B) {
			cases, random := make([]testkit.Case, 15*row.boards), rand.New(rand.NewPCG(2027, 15))
			for i := range cases {
				cases[i] = testkit.Case{Start: board.Shuffle(goal, random), Goal: goal}
			}
			measure(b, typical(cases, row.boards), limit)
		})
	}
}

// BenchmarkDeepCubeA takes a tenth of the time that DeepCubeA reports for its own test sets.
func BenchmarkDeepCubeA(b *testing.B) {
	b.Run("6x6/4.5s", func(b *testing.B) {
		measure(b, typical(testkit.Cases(b, "deepcubea_puzzle35.tsv"), 12), 4500*time.Millisecond)
	})
	b.Run("7x7/14.4s", func(b *testing.B) {
		measure(b, typical(testkit.Cases(b, "deepcubea_puzzle48.tsv"), 5), 14400*time.Millisecond)
	})
}
