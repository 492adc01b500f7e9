package board_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/testkit"
)

func TestNewNamesTheFault(t *testing.T) {
	for want, tiles := range map[string][]board.Tile{
		"tile 1 is repeated and tile 2 is missing":                     {1, 1, 3, 0},
		"the blank (0) is repeated and tile 3 is missing":              {1, 2, 0, 0},
		"tile 7 is too large (the highest is 3) and tile 3 is missing": {1, 2, 7, 0},
		"a 2x2 board has 4 cells, not 3":                               {1, 2, 0},
	} {
		if _, err := board.New(board.Size{Width: 2, Height: 2}, tiles); err == nil || err.Error() != want {
			t.Errorf("%v: got %v, want %q", tiles, err, want)
		}
	}
}

func TestParseSize(t *testing.T) {
	for text, want := range map[string]string{"4x3": "4x3", "4 X 3": "4x3", "2×5": "2x5", "5": "5x5", "256x256": "256x256", "1024x2": "1024x2"} {
		if size, err := board.ParseSize(text); err != nil || size.String() != want {
			t.Errorf("%q is %v, %v", text, size, err)
		}
	}
	for _, text := range []string{"", "x", "4x", "1x9", "-2x-2", "257x256", "2x1025", "4x4x4", "4294967296x4294967296"} {
		if size, err := board.ParseSize(text); err == nil {
			t.Errorf("%q is %v", text, size)
		}
	}
}

func TestNamedGoals(t *testing.T) {
	want := []string{"1 2 3 4/5 6 7 8/9 10 11 0", "0 1 2 3/4 5 6 7/8 9 10 11", "1 2 3 4/10 11 0 5/9 8 7 6"}
	for i, goal := range board.NamedGoals() {
		if got := goal.Board(board.Size{Width: 4, Height: 3}).String(); got != want[i] {
			t.Errorf("%s is %s", goal.Name, got)
		}
	}
}

func TestSolvabilityAgreesWithExhaustiveSearch(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, size := range []board.Size{{Width: 2, Height: 2}, {Width: 3, Height: 2}, {Width: 2, Height: 3}, {Width: 4, Height: 2}, {Width: 2, Height: 4}} {
		goal := board.Shuffle(board.Ordered(size), random).Swap(0, 1)
		for _, c := range testkit.Exhaustive(goal) {
			if err := board.Check(c.Start, goal); err != nil {
				t.Fatalf("%v to %v: %v", c.Start, goal, err)
			}
			if bound := board.Manhattan(c.Start, goal); bound > c.Optimal || (c.Optimal-bound)%2 != 0 {
				t.Fatalf("%v to %v: the bound is %d for %d moves", c.Start, goal, bound, c.Optimal)
			}
			// The search finds half of all boards, and this swap leads to each of the others.
			tiles := c.Start.Tiles()
			twin := c.Start.Swap(slices.Index(tiles, 1), slices.Index(tiles, 2))
			unsolvable, ok := errors.AsType[*board.UnsolvableError](board.Check(twin, goal))
			if !ok || slices.Contains(unsolvable.Swap[:], twin.Blank()) || !board.Solvable(twin.Swap(unsolvable.Swap[0], unsolvable.Swap[1]), goal) {
				t.Fatalf("%v to %v: %v", twin, goal, unsolvable)
			}
		}
	}
}

func TestTheMendingSwapIsTheLikelySlip(t *testing.T) {
	start := testkit.Board(t, "1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0")
	if err := board.Check(start, board.Ordered(start.Size())); err == nil || !strings.Contains(err.Error(), "tiles 15 and 14") {
		t.Error(err)
	}
}

func TestShuffleIsUniform(t *testing.T) {
	const each = 200
	goal, random, counts := board.Snail(board.Size{Width: 3, Height: 2}), rand.New(rand.NewPCG(3, 4)), map[string]float64{}
	all := testkit.Exhaustive(goal)
	for range each * len(all) {
		counts[board.Shuffle(goal, random).String()]++
	}
	chiSquared := 0.0
	for _, c := range all {
		off := counts[c.Start.String()] - each
		chiSquared += off * off / each
	}
	// With 359 degrees of freedom, 450 is exceeded about once in a thousand.
	if len(counts) != len(all) || chiSquared > 450 {
		t.Errorf("%d different boards, chi squared %.0f", len(counts), chiSquared)
	}
}

func drawMoves(t *rapid.T) []board.Move {
	return rapid.SliceOfN(rapid.Map(rapid.IntRange(0, 3), func(m int) board.Move { return board.Move(m) }), 0, 100).Draw(t, "moves")
}

func TestPackedMovesActLikeASlice(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		list, more := drawMoves(t), drawMoves(t)
		moves := board.MovesOf(list...)
		kept, keptText := moves.Clone(), moves.String()
		for range rapid.IntRange(0, len(list)).Draw(t, "pops") {
			if last := len(list) - 1; moves.Pop() != list[last] {
				t.Fatal("Pop returns another move")
			}
			list = list[:len(list)-1]
		}
		moves.Extend(board.MovesOf(more...))
		var letters []byte
		for _, m := range append(list, more...) {
			letters = append(letters, m.String()...)
		}
		want := string(letters)
		from := rapid.IntRange(0, len(want)).Draw(t, "from")
		if moves.String() != want || moves.Slice(from, len(want)).String() != want[from:] || kept.String() != keptText {
			t.Fatalf("got %v, want %s", moves, want)
		}
	})
}

func TestReplayAgreesWithSingleSteps(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := board.Size{Width: rapid.IntRange(2, 9).Draw(t, "width"), Height: rapid.IntRange(2, 9).Draw(t, "height")}
		start, list := board.Snail(size), drawMoves(t)
		want, legal := start, 0
		for ok := true; ok && legal < len(list); {
			if want, ok = want.Step(list[legal]); ok {
				legal++
			}
		}
		got, err := start.Replay(board.MovesOf(list...))
		illegal, _ := errors.AsType[*board.IllegalMoveError](err)
		if !got.Equal(want) || (err == nil) != (legal == len(list)) || err != nil && illegal.Index != legal {
			t.Fatalf("got %v, %v; want %v after %d moves", got, err, want, legal)
		}
		if back, err := got.Replay(board.MovesOf(list[:legal]...).Inverse()); err != nil || !back.Equal(board.Snail(size)) || !start.Equal(back) {
			t.Fatalf("the inverse leads to %v, %v", back, err)
		}
	})
}
