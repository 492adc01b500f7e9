package exact

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/testkit"
)

var square = board.Size{Width: 3, Height: 3}

func TestRankCountsInDictionaryOrder(t *testing.T) {
	const n = 6
	var previous []uint64
	for rank := range Factorial(n) {
		packed, list := unrank(rank, n), []uint64{}
		for i := range n {
			list = append(list, packed>>(4*i)&15)
		}
		isPermutation := slices.Equal(slices.Sorted(slices.Values(list)), []uint64{0, 1, 2, 3, 4, 5})
		if !isPermutation || slices.Compare(previous, list) >= 0 || Rank(packed, n) != rank {
			t.Fatalf("rank %d is %v, after %v, and ranks as %d", rank, list, previous, Rank(packed, n))
		}
		previous = list
	}
	if got := Rank(0x0123456789ABCDEF, 16); got != Factorial(16)-1 {
		t.Errorf("the last permutation of 16 has rank %d", got)
	}
}

func TestEveryBoardAgainstExhaustiveSearch(t *testing.T) {
	goals := []board.Board{board.Ordered(square), board.Snail(square), testkit.Board(t, "5 1/7 3/2 0/4 6"), testkit.Board(t, "5 0 1 7/3 2 4 6")}
	for _, size := range []board.Size{{Width: 2, Height: 2}, {Width: 3, Height: 2}, {Width: 2, Height: 3}} {
		for blank := range size.Cells() {
			goals = append(goals, board.BlankFirst(size).Swap(0, blank))
		}
	}
	for _, goal := range goals {
		table, cases := Build(goal.Size(), goal.Blank()), testkit.Exhaustive(goal)
		census, err := TakeCensus(t.Context(), goal)
		if err != nil {
			t.Fatal(err)
		}
		histogram := make([]int64, cases[len(cases)-1].Optimal+1)
		for _, c := range cases {
			if got := table.Distance(c.Start, goal); got != c.Optimal {
				t.Fatalf("%v to %v: %d moves, want %d", c.Start, goal, got, c.Optimal)
			}
			testkit.MustReach(t, c.Start, goal, table.Solve(c.Start, goal))
			histogram[c.Optimal]++
			if slices.ContainsFunc(census.Hardest, c.Start.Equal) != (c.Optimal == len(histogram)-1) {
				t.Fatalf("%v is %d moves from %v, and the hardest are %v", c.Start, c.Optimal, goal, census.Hardest)
			}
		}
		if !slices.Equal(census.Histogram, histogram) {
			t.Errorf("%v: histogram %v, want %v", goal, census.Histogram, histogram)
		}
	}
}

func TestPublishedHistograms(t *testing.T) {
	published := map[board.Size][]int64{}
	for _, row := range testkit.Rows(t, "histograms.tsv") {
		if w, h := testkit.Int(t, row[0]), testkit.Int(t, row[1]); row[2] == "stm" && w*h <= MaxCensusCells {
			size := board.Size{Width: w, Height: h}
			published[size] = append(published[size], int64(testkit.Int(t, row[4])))
			published[board.Size{Width: h, Height: w}] = published[size]
		}
	}
	for size, want := range published {
		t.Run(size.String(), func(t *testing.T) {
			if size.Cells() > MaxCells {
				testkit.Long(t)
			}
			if census, err := TakeCensus(t.Context(), board.Ordered(size)); err != nil || !slices.Equal(census.Histogram, want) {
				t.Errorf("got %v, %v; want %v", census.Histogram, err, want)
			}
		})
	}
}

func TestCensusLimits(t *testing.T) {
	if _, err := TakeCensus(t.Context(), board.Ordered(board.Size{Width: 7, Height: 2})); err == nil {
		t.Error("7x2 was accepted")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := TakeCensus(ctx, board.Ordered(square)); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: %v", err)
	}
}

func BenchmarkBuild(b *testing.B) {
	for _, size := range []board.Size{square, {Width: 5, Height: 2}} {
		b.Run(size.String(), func(b *testing.B) {
			for b.Loop() {
				Build(size, 0)
			}
		})
	}
}

func BenchmarkSolve(b *testing.B) {
	goal, random := board.Snail(square), rand.New(rand.NewPCG(1, 2))
	table, boards := Build(square, goal.Blank()), make([]board.Board, 1<<16)
	for i := range boards {
		boards[i] = board.Shuffle(goal, random)
	}
	for i := 0; b.Loop(); i++ {
		table.Solve(boards[i%len(boards)], goal)
	}
}
