package near_test

import (
	"math"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/near"
	"github.com/taquin/taquin/internal/search"
	"github.com/taquin/taquin/internal/testkit"
)

func TestAgreesWithExhaustiveSearch(t *testing.T) {
	for _, size := range []board.Size{{Width: 2, Height: 2}, {Width: 2, Height: 3}, {Width: 4, Height: 2}, {Width: 3, Height: 3}} {
		cases := testkit.Exhaustive(board.Snail(size))
		for i, c := range cases {
			if estimate := near.Estimate(c.Start, c.Goal); estimate > c.Optimal {
				t.Fatalf("%v: estimate %d, distance %d", c.Start, estimate, c.Optimal)
			}
			if i%(len(cases)/2000+1) != 0 {
				continue
			}
			bounds := search.NewBounds(0)
			near.Prove(t.Context(), c.Start, c.Goal, bounds, math.MaxInt64)
			moves, _ := bounds.Best()
			if moves.Len() != c.Optimal || bounds.Lower() != c.Optimal {
				t.Fatalf("%v: %d moves, bound %d, want %d", c.Start, moves.Len(), bounds.Lower(), c.Optimal)
			}
			testkit.MustReach(t, c.Start, c.Goal, moves)
		}
	}
}

func TestStopsAtItsLimitWithATrueBound(t *testing.T) {
	start := testkit.Board(t, "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1") // 80 moves
	bounds := search.NewBounds(0)
	near.Prove(t.Context(), start, board.Ordered(start.Size()), bounds, 100_000)
	if _, found := bounds.Best(); found || bounds.Lower() > 80 || bounds.Nodes() > 110_000 {
		t.Fatalf("found %v, bound %d, %d nodes", found, bounds.Lower(), bounds.Nodes())
	}
}

func BenchmarkHardest3x3(b *testing.B) {
	start := testkit.Board(b, "8 7 6/5 4 0/1 2 3")
	for b.Loop() {
		near.Prove(b.Context(), start, board.Snail(start.Size()), search.NewBounds(0), math.MaxInt64)
	}
}
