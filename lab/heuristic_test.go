package lab

import (
	"context"
	"math/rand/v2"
	"testing"

	"github.com/taquin/taquin"
	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/exact"
	"github.com/taquin/taquin/internal/testkit"
)

func allHeuristics(t *testing.T) []Heuristic {
	t.Helper()
	solver := taquin.New(taquin.Config{})
	t.Cleanup(func() { solver.Close() })
	return Heuristics(solver)
}

func mustEstimator(t *testing.T, h Heuristic, goal board.Board) Estimator {
	t.Helper()
	estimate, err := h.For(t.Context(), goal)
	if err != nil {
		t.Fatalf("%s for %v: %v", h.Name, goal, err)
	}
	return estimate
}

func TestHeuristicsAreAdmissibleOnEveryBoard(t *testing.T) {
	heuristics := allHeuristics(t)
	for _, goal := range []board.Board{
		board.Ordered(square), board.Snail(square), testkit.Board(t, "8 0 3/1 6 2/7 5 4"),
		testkit.Board(t, "5 0 1 7/3 2 4 6"), testkit.Board(t, "2 5/0 1/4 3"), testkit.Board(t, "1 2/3 0"),
	} {
		cases := testkit.Exhaustive(goal)
		for _, h := range heuristics {
			estimate := mustEstimator(t, h, goal)
			for _, c := range cases {
				if got := estimate(c.Start.Tiles()); got > c.Optimal || (got <= 0) != (c.Optimal == 0) {
					t.Fatalf("%s estimates %d from %v to %v, which is %d", h.Name, got, c.Start, goal, c.Optimal)
				}
			}
		}
	}
}

func TestKnownEstimates(t *testing.T) {
	start, goal := testkit.Board(t, "0 8 7/6 5 4/3 2 1"), board.Ordered(square)
	for want, h := range map[int]Heuristic{7: Misplaced(), 12: HalfManhattan(), 20: Manhattan(), 28: LinearConflict()} {
		if got := mustEstimator(t, h, goal)(start.Tiles()); got != want {
			t.Errorf("%s estimates %d, want %d", h.Name, got, want)
		}
	}
}

func TestManhattanOnAnyShape(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 200 {
		goal := board.Shuffle(board.Ordered(board.Size{Width: 2 + random.IntN(20), Height: 2 + random.IntN(20)}), random)
		b := board.Shuffle(goal, random)
		want, blank := board.Manhattan(b, goal), b.Size().Distance(b.Blank(), goal.Blank())
		got, half := mustEstimator(t, Manhattan(), goal)(b.Tiles()), mustEstimator(t, HalfManhattan(), goal)(b.Tiles())
		if got != want || 2*half != want+blank {
			t.Fatalf("%v to %v: %d and %d, want %d and half of %d", b, goal, got, half, want, want+blank)
		}
	}
}

func TestWalkingDistanceTables(t *testing.T) {
	w, err := newWalk(t.Context(), newGrid(board.Ordered(board.Size{Width: 4, Height: 4})), row, 4)
	if err != nil || len(w.distances) != 24964 {
		t.Errorf("the 4x4 table has %d entries, not the known 24,964 (error: %v)", len(w.distances), err)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, size := range []board.Size{square, {Width: 4, Height: 4}, {Width: 3, Height: 5}, {Width: 6, Height: 2}} {
		goal := board.Snail(size)
		estimate := mustEstimator(t, WalkingDistance(), goal)
		for range 1000 {
			if b := board.Shuffle(goal, random); estimate(b.Tiles()) < board.Manhattan(b, goal) {
				t.Fatalf("%v: %d is below the Manhattan distance", b, estimate(b.Tiles()))
			}
		}
	}
}

func TestSearchesAreExactWithEveryAdmissibleHeuristic(t *testing.T) {
	goal, random := board.Ordered(square), rand.New(rand.NewPCG(9, 10))
	table := exact.Build(square, goal.Blank())
	// This one jumps between the truth and nothing, so A* must reopen boards.
	erratic := Heuristic{"erratic", true, func(context.Context, board.Board) (Estimator, error) {
		return func(tiles []board.Tile) int {
			b, err := board.New(square, tiles)
			if err != nil || pack(b).Hash()>>63 == 0 {
				return 0
			}
			return table.Distance(b, goal)
		}, nil
	}}
	for _, h := range append(allHeuristics(t), erratic) {
		for range 30 {
			start := board.Shuffle(goal, random)
			for _, method := range []Method{AStar, IDAStar} {
				mustBeShortest(t, start, goal, Options{Method: method, Heuristic: h}, table.Distance(start, goal))
			}
		}
	}
}

func TestStrongHeuristicsFindPublishedLengths(t *testing.T) {
	cases := testkit.Cases(t, "korf100.tsv")
	for _, h := range allHeuristics(t)[3:] {
		for _, method := range []Method{AStar, IDAStar} {
			searcher, err := Prepare(t.Context(), cases[0].Goal, Options{Method: method, Heuristic: h})
			if err != nil {
				t.Fatal(err)
			}
			for _, number := range []int{12, 55, 79} { // three of the easiest
				c := cases[number-1]
				if r, err := searcher.Search(t.Context(), c.Start); err != nil || r.Moves.Len() != c.Optimal {
					t.Errorf("%s with %s on board %d: %d moves, want %d (error: %v)", method, h.Name, number, r.Moves.Len(), c.Optimal, err)
				}
			}
		}
	}
}

func TestAnInadmissibleHeuristicGuaranteesNothing(t *testing.T) {
	start, goal := testkit.Board(t, "7 2 4/5 0 6/8 3 1"), board.BlankFirst(square)
	manhattan := mustEstimator(t, Manhattan(), goal)
	bold := Heuristic{Name: "bold", For: func(context.Context, board.Board) (Estimator, error) {
		return func(tiles []board.Tile) int { return 5 * manhattan(tiles) }, nil
	}}
	for _, method := range []Method{AStar, IDAStar} {
		if r := mustSearch(t, start, goal, Options{Method: method, Heuristic: bold}); r.Guaranteed || r.Optimal || r.LowerBound > 26 {
			t.Errorf("%s: %+v", method, r)
		}
	}
}
