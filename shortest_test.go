package taquin_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/taquin/taquin"
	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/testkit"
)

// An atlas knows every distance to a goal, by exhaustive search.
type atlas struct {
	goal     board.Board
	cases    []testkit.Case
	distance map[string]int
}

func newAtlas(goal board.Board) atlas {
	a := atlas{goal, testkit.Exhaustive(goal), map[string]int{}}
	for _, c := range a.cases {
		a.distance[c.Start.String()] = c.Optimal
	}
	return a
}

// solutions lists the shortest solutions, in no order.
func (a atlas) solutions(b board.Board) (all []string) {
	if b.Equal(a.goal) {
		return []string{""}
	}
	for m := range board.Move(4) {
		if next, legal := b.Step(m); legal && a.distance[next.String()] < a.distance[b.String()] {
			for _, rest := range a.solutions(next) {
				all = append(all, m.String()+rest)
			}
		}
	}
	return all
}

func TestAllShortestAndFirstAgreeWithExhaustiveSearch(t *testing.T) {
	solver := taquin.New(taquin.Config{})
	defer solver.Close()
	for _, goal := range []board.Board{board.Snail(board.Size{Width: 3, Height: 3}), board.Ordered(board.Size{Width: 2, Height: 4})} {
		a := newAtlas(goal)
		for i := len(a.cases) - 1; i >= 0; i -= 1 + i/12 {
			start := a.cases[i].Start
			want := slices.Sorted(slices.Values(a.solutions(start)))
			solutions, err := solver.AllShortest(t.Context(), start, goal, taquin.Options{})
			var got []string
			for moves := range solutions.All() {
				got = append(got, moves.String())
			}
			if err != nil || !slices.Equal(got, want) || solutions.Count().Int64() != int64(len(want)) {
				t.Fatalf("%v: got %v (%v, %v), want %v", start, got, solutions.Count(), err, want)
			}
			if first, err := solver.First(t.Context(), start, goal, taquin.Options{}); err != nil || !first.Optimal || first.Moves.String() != want[0] {
				t.Fatalf("%v: the first is %v (%v), want %v", start, first.Moves, err, want[0])
			}
		}
	}
}

func TestALimitNeverGivesAPartialCount(t *testing.T) {
	solver := taquin.New(taquin.Config{})
	defer solver.Close()
	goal := board.Ordered(board.Size{Width: 7, Height: 7})
	start := board.Shuffle(goal, rand.New(rand.NewPCG(1, 1)))
	solutions, err := solver.AllShortest(t.Context(), start, goal, taquin.Options{Time: 10 * time.Millisecond})
	if !errors.Is(err, taquin.ErrUnproved) || solutions.Count().Sign() != 0 || solutions.Optimal {
		t.Errorf("got %v solutions and %v", solutions.Count(), err)
	}
	testkit.MustReach(t, start, goal, solutions.Moves)

	grade, err := solver.Grade(t.Context(), start, goal, solutions.Moves, taquin.Options{Time: 50 * time.Millisecond})
	if err != nil || grade.Complete || grade.Graded >= solutions.Moves.Len() || grade.LowerBound < board.Manhattan(start, goal) {
		t.Errorf("graded %d moves, to a bound of %d: %v", grade.Graded, grade.LowerBound, err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := solver.First(ctx, start, goal, taquin.Options{}); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func TestGradeAgreesWithExhaustiveSearch(t *testing.T) {
	solver := taquin.New(taquin.Config{})
	defer solver.Close()
	a := newAtlas(board.Snail(board.Size{Width: 4, Height: 2}))
	rapid.Check(t, func(t *rapid.T) {
		start := a.cases[rapid.IntRange(0, len(a.cases)-1).Draw(t, "start")].Start
		here, moves, want := start, board.Moves{}, []taquin.Loss(nil)
		for _, m := range rapid.SliceOfN(rapid.IntRange(0, 3), 0, 60).Draw(t, "moves") {
			next, legal := here.Step(board.Move(m))
			if !legal {
				continue
			}
			if i, before := moves.Len(), a.distance[here.String()]; a.distance[next.String()] > before {
				if len(want) == 0 || want[len(want)-1].To < i {
					want = append(want, taquin.Loss{From: i, To: i, Distance: before})
				}
				want[len(want)-1].To++
				want[len(want)-1].Away++
			}
			here = next
			moves.Push(board.Move(m))
		}
		got, err := solver.Grade(t.Context(), start, a.goal, moves, taquin.Options{})
		if err != nil || !got.Complete || got.Graded != moves.Len() || !slices.Equal(got.Losses, want) || !got.End.Equal(here) ||
			got.LowerBound != a.distance[start.String()] || got.Rest.Moves.Len() != a.distance[here.String()] {
			t.Fatalf("%v from %v: got %+v (%v), want %v", moves, start, got, err, want)
		}
	})
}

func drawAt(t *testing.T, solver *taquin.Solver, goal board.Board, distance, count int, options taquin.Options) (boards []board.Board, err error) {
	for b, err := range solver.AtDistance(t.Context(), goal, distance, rand.New(rand.NewPCG(7, 7)), options) {
		if err != nil || len(boards) == count {
			return boards, err
		}
		boards = append(boards, b)
	}
	return boards, errors.New("the sequence ended without an error")
}

func TestAtDistanceDrawsExactlyTheBoardsAtThatDistance(t *testing.T) {
	solver := taquin.New(taquin.Config{})
	defer solver.Close()
	a := newAtlas(board.Snail(board.Size{Width: 3, Height: 2}))
	diameter := a.cases[len(a.cases)-1].Optimal
	for distance := range diameter + 2 {
		boards, err := drawAt(t, solver, a.goal, distance, 1000, taquin.Options{})
		if errors.As(err, new(*taquin.DistanceError)) != (distance > diameter) {
			t.Fatalf("at %d: %v", distance, err)
		}
		for _, c := range a.cases {
			if slices.ContainsFunc(boards, c.Start.Equal) != (c.Optimal == distance) {
				t.Fatalf("at %d: %v is %d away", distance, c.Start, c.Optimal)
			}
		}
	}
}

func TestAtDistanceSearchesOnLargerBoards(t *testing.T) {
	solver := taquin.New(taquin.Config{})
	defer solver.Close()
	goal := board.Ordered(board.Size{Width: 4, Height: 3})
	for _, distance := range []int{16, 17, 30, 43} {
		boards, err := drawAt(t, solver, goal, distance, 2, taquin.Options{Time: time.Hour})
		again, _ := drawAt(t, solver, goal, distance, 2, taquin.Options{Time: time.Hour})
		if err != nil || !slices.EqualFunc(boards, again, board.Board.Equal) {
			t.Fatalf("at %d: %v, then %v (%v)", distance, boards, again, err)
		}
		for _, b := range boards {
			if result, err := solver.Solve(t.Context(), b, goal, taquin.Options{}); err != nil || result.Moves.Len() != distance {
				t.Errorf("%v is %d away, not %d (%v)", b, result.Moves.Len(), distance, err)
			}
		}
	}
	for _, distance := range []int{53, 54} { // too rare, and impossible
		if _, err := drawAt(t, solver, goal, distance, 1, taquin.Options{Time: time.Millisecond}); !errors.As(err, new(*taquin.DistanceError)) {
			t.Errorf("at %d: %v", distance, err)
		}
	}
}
