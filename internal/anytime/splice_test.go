package anytime

import (
	"math/rand/v2"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/testkit"
)

// withLoops adds, here and there, three laps of the square below and right of the blank. They change nothing.
func withLoops(start board.Board, moves board.Moves, oneIn int, random *rand.Rand) (longer board.Moves) {
	size, blank := start.Size(), start.Blank()
	for _, m := range moves.All() {
		_, right := size.Step(blank, board.Right)
		if _, down := size.Step(blank, board.Down); right && down && random.IntN(oneIn) == 0 {
			for range 3 {
				longer.Extend(board.MovesOf(board.Right, board.Down, board.Left, board.Up))
			}
		}
		longer.Push(m)
		blank, _ = size.Step(blank, m)
	}
	return longer
}

func TestUnloopRemovesEveryLoopFromAShortSolution(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 9))
	for range 300 {
		start, goal := randomCase(random, 5)
		direct := Unloop(start, withLoops(start, Construct(start, goal), 10, random))
		testkit.MustReach(t, start, goal, direct)
		seen := map[string]bool{start.String(): true}
		for _, m := range direct.All() {
			if start, _ = start.Step(m); seen[start.String()] {
				t.Fatalf("%v visits %v twice", direct, start)
			}
			seen[start.String()] = true
		}
	}
}

// The larger board's solutions are so long that only some of their boards are landmarks.
func TestSpliceTakesTheShorterWayBetweenMeetings(t *testing.T) {
	random := rand.New(rand.NewPCG(10, 10))
	for _, side := range []int{12, 60} {
		start, goal := shuffled(side, side, 10)
		plain := Unloop(start, Construct(start, goal))
		old, other := withLoops(start, plain, 400, random), withLoops(start, plain, 400, random)
		spliced, replaced := Splice(start, old, other)
		testkit.MustReach(t, start, goal, spliced)
		saved := 0
		for _, s := range replaced {
			saved += s.OldTo - s.OldFrom - (s.NewTo - s.NewFrom)
		}
		if loops := old.Len() - plain.Len(); saved != old.Len()-spliced.Len() || saved < loops*9/10 {
			t.Errorf("%d moves, %d of them in loops, became %d; the stretches save %d", old.Len(), loops, spliced.Len(), saved)
		}
	}
}
