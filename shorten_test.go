package taquin_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/taquin/taquin"
	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/anytime"
	"github.com/taquin/taquin/internal/testkit"
)

// mustShorten also checks that the stretches account for every change, and that each saves moves.
func mustShorten(t *testing.T, start, goal board.Board, old board.Moves, options taquin.Options) (taquin.Result, []taquin.Stretch) {
	t.Helper()
	solver := taquin.New(taquin.Config{})
	defer solver.Close()
	result, stretches, err := solver.Shorten(t.Context(), start, goal, old, options)
	if err != nil {
		t.Fatal(err)
	}
	testkit.MustReach(t, start, goal, result.Moves)
	var rebuilt board.Moves
	kept := 0
	for _, s := range stretches {
		rebuilt.Extend(old.Slice(kept, s.OldFrom))
		if s.NewFrom != rebuilt.Len() || s.NewTo-s.NewFrom >= s.OldTo-s.OldFrom {
			t.Fatalf("stretch %+v is misplaced or saves nothing", s)
		}
		rebuilt.Extend(result.Moves.Slice(s.NewFrom, s.NewTo))
		kept = s.OldTo
	}
	if rebuilt.Extend(old.Slice(kept, old.Len())); rebuilt.String() != result.Moves.String() {
		t.Fatalf("the stretches turn %.200v into %.200v, not %.200v", old, rebuilt, result.Moves)
	}
	return result, stretches
}

func TestShortenReachesTheOptimumOnSmallBoards(t *testing.T) {
	cases, random := testkit.Exhaustive(testkit.Board(t, "1 2 3 4/5 0 6 7")), rand.New(rand.NewPCG(5, 5))
	for range 100 {
		c := cases[random.IntN(len(cases))]
		result, _ := mustShorten(t, c.Start, c.Goal, anytime.Construct(c.Start, c.Goal), taquin.Options{})
		if result.Moves.Len() != c.Optimal || !result.Optimal || result.LowerBound != c.Optimal {
			t.Fatalf("%v: got %+v, want %d moves, proved", c.Start, result, c.Optimal)
		}
		if again, stretches := mustShorten(t, c.Start, c.Goal, result.Moves, taquin.Options{}); len(stretches) > 0 {
			t.Fatalf("%v: the shortest solution %v became %v", c.Start, result.Moves, again.Moves)
		}
	}
}

func TestShortenPointsAtTheWastedMoves(t *testing.T) {
	start, goal := testkit.Board(t, "0 1 2/4 5 3/7 8 6"), testkit.Board(t, "1 2 3/4 5 6/7 8 0")
	old := board.MovesOf(board.Right, board.Down, board.Up, board.Right, board.Down, board.Down)
	_, stretches := mustShorten(t, start, goal, old, taquin.Options{})
	if want := (taquin.Stretch{OldFrom: 1, OldTo: 3, NewFrom: 1, NewTo: 1}); len(stretches) != 1 || stretches[0] != want {
		t.Errorf("got %+v, want %+v", stretches, want)
	}
}

func TestShortenMendsADetourInAGoodSolution(t *testing.T) {
	size := board.Size{Width: 30, Height: 30}
	start := board.Ordered(size)
	var old board.Moves
	for row := range size.Height - 1 {
		for column := range size.Width - 1 {
			old.Push([]board.Move{board.Left, board.Right}[row%2])
			if row == 10 && column == 15 { // two laps of a square do what one does the other way round
				for range 2 {
					old.Extend(board.MovesOf(board.Up, board.Right, board.Down, board.Left))
				}
			}
		}
		old.Push(board.Up)
	}
	goal, _ := start.Replay(old)
	result, stretches := mustShorten(t, start, goal, old, taquin.Options{Effort: 2})
	if result.Moves.Len() > old.Len()-4 || stretches[0].OldTo-stretches[0].OldFrom > 20 {
		t.Errorf("%d moves became %d, by %+v", old.Len(), result.Moves.Len(), stretches)
	}
}

func TestShortenHalvesAConstructedSolution(t *testing.T) {
	goal := board.Snail(board.Size{Width: 9, Height: 8})
	start := board.Shuffle(goal, rand.New(rand.NewPCG(7, 7)))
	old := anytime.Construct(start, goal)
	result, _ := mustShorten(t, start, goal, old, taquin.Options{Effort: 1})
	if result.Moves.Len() > old.Len()/2 || result.Optimal || result.LowerBound < board.Manhattan(start, goal) {
		t.Errorf("%d moves became %d, with a bound of %d", old.Len(), result.Moves.Len(), result.LowerBound)
	}
}

func TestShortenRejectsWhatIsNoSolution(t *testing.T) {
	start, goal := testkit.Board(t, "1 2 3/4 5 6/0 7 8"), testkit.Board(t, "1 2 3/4 5 6/7 8 0")
	solver := taquin.New(taquin.Config{})
	defer solver.Close()
	if _, _, err := solver.Shorten(t.Context(), start, goal, board.MovesOf(board.Right), taquin.Options{}); !errors.Is(err, taquin.ErrNotASolution) {
		t.Errorf("too few moves: %v", err)
	}
	_, _, err := solver.Shorten(t.Context(), start, goal, board.MovesOf(board.Right, board.Down), taquin.Options{})
	if illegal, ok := errors.AsType[*board.IllegalMoveError](err); !ok || illegal.Index != 1 {
		t.Errorf("a move off the board: %v", err)
	}
}

func TestShortenKeepsASolutionWhenCancelled(t *testing.T) {
	goal := board.Ordered(board.Size{Width: 9, Height: 9})
	start := board.Shuffle(goal, rand.New(rand.NewPCG(6, 6)))
	old := anytime.Construct(start, goal)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	solver := taquin.New(taquin.Config{})
	defer solver.Close()
	result, _, err := solver.Shorten(ctx, start, goal, old, taquin.Options{})
	if !errors.Is(err, context.Canceled) || result.Moves.Len() > old.Len() || result.Optimal {
		t.Errorf("%d moves became %d, optimal: %v, error: %v", old.Len(), result.Moves.Len(), result.Optimal, err)
	}
	testkit.MustReach(t, start, goal, result.Moves)
}
