package anytime

import (
	"math/rand/v2"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/testkit"
)

// randomCase draws a shape, often a thin one, a goal with its blank anywhere, and a start.
func randomCase(random *rand.Rand, side int) (start, goal board.Board) {
	size := board.Size{Width: 2 + random.IntN(side-1), Height: 2 + random.IntN(side-1)}
	switch random.IntN(4) {
	case 0:
		size.Width = 2 + random.IntN(2)
	case 1:
		size.Height = 2 + random.IntN(2)
	}
	goal = board.Shuffle(board.Ordered(size), random)
	return board.Shuffle(goal, random), goal
}

func TestConstructSolvesAnyShapeAndGoal(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 5000 {
		start, goal := randomCase(random, 12)
		testkit.MustReach(t, start, goal, Construct(start, goal))
	}
	for _, size := range []board.Size{{Width: 2, Height: board.MaxSide}, {Width: board.MaxSide, Height: 2}, {Width: 256, Height: 256}} {
		goal := board.Snail(size)
		start := board.Shuffle(goal, random)
		testkit.MustReach(t, start, goal, Construct(start, goal))
	}
}

func TestConstructSolvesEveryTinyBoard(t *testing.T) {
	for _, goal := range []string{"1 2/3 0", "0 1/2 3", "1 0 2/3 4 5", "1 2/3 0/4 5", "1 2 3 4/5 0 6 7"} {
		for _, c := range testkit.Exhaustive(testkit.Board(t, goal)) {
			moves := Construct(c.Start, c.Goal)
			testkit.MustReach(t, c.Start, c.Goal, moves)
			if (c.Optimal == 0 || c.Goal.Size().Cells() == 4) && moves.Len() != c.Optimal {
				t.Errorf("%v: %d moves, want %d", c.Start, moves.Len(), c.Optimal)
			}
		}
	}
}

func BenchmarkConstruct(b *testing.B) {
	for _, side := range []int{4, 100, 256} {
		goal := board.Ordered(board.Size{Width: side, Height: side})
		start := board.Shuffle(goal, rand.New(rand.NewPCG(1, 1)))
		b.Run(goal.Size().String(), func(b *testing.B) {
			var moves board.Moves
			for b.Loop() {
				moves = Construct(start, goal)
			}
			b.ReportMetric(float64(moves.Len()), "moves")
		})
	}
}

// scramble makes random moves, none of which undoes the last.
func scramble(b board.Board, moves int, random *rand.Rand) board.Board {
	for back := board.Move(4); moves > 0; {
		m := board.Move(random.IntN(4))
		if next, ok := b.Step(m); ok && m != back {
			b, back, moves = next, m.Opposite(), moves-1
		}
	}
	return b
}
