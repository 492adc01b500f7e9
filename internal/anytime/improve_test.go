package anytime

import (
	"context"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/search"
	"github.com/taquin/taquin/internal/testkit"
)

// descend runs one descent of so many ticks, and checks its solution.
func descend(t *testing.T, start, goal board.Board, ticks int64, backward bool) int {
	t.Helper()
	d := descent{meter: meter{ctx: t.Context(), bounds: search.NewBounds(0), quota: ticks}, beam: &beam{}, widest: widestBeam}
	from, to := crop(start, goal)
	d.run(from, to, backward)
	testkit.MustReach(t, start, goal, d.solution)
	return d.solution.Len()
}

func shuffled(width, height int, seed uint64) (start, goal board.Board) {
	goal = board.Ordered(board.Size{Width: width, Height: height})
	return board.Shuffle(goal, rand.New(rand.NewPCG(seed, 2))), goal
}

func TestDescentSolvesAnyShapeAndGoalOnAnyBudget(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for i := range 600 {
		start, goal := randomCase(random, 18)
		if i%3 == 0 {
			start = scramble(goal, random.IntN(200), random)
		}
		descend(t, start, goal, 1<<random.IntN(24), i%2 == 0)
	}
}

func TestDescentIsShortestWhenTheBeamHoldsEveryBoard(t *testing.T) {
	cases := testkit.Exhaustive(testkit.Board(t, "1 2 3/4 0 5"))
	for i, c := range cases {
		if got := descend(t, c.Start, c.Goal, ticksPerEffort, i%2 == 0); got != c.Optimal {
			t.Errorf("%v: %d moves, want %d", c.Start, got, c.Optimal)
		}
	}
}

func TestDescentStaysNearTheManhattanBound(t *testing.T) {
	for _, c := range []struct{ width, height, percent int }{
		{7, 7, 155}, {10, 10, 160}, {20, 20, 160}, {50, 50, 160}, {30, 3, 220}, {2, 50, 300}, {5, 100, 185},
	} {
		start, goal := shuffled(c.width, c.height, 3)
		if got, bound := descend(t, start, goal, 2*ticksPerEffort, false), board.Manhattan(start, goal); got*100 > bound*c.percent {
			t.Errorf("%v: %d moves is over %d%% of %d", goal.Size(), got, c.percent, bound)
		}
	}
}

func TestEffortGivesOneAnswerWhateverTheThreadsMemoryOrOtherOffers(t *testing.T) {
	for _, side := range []int{6, 16} {
		start, goal := shuffled(side, side, 4)
		answers := map[string]bool{}
		for i, budget := range []Budget{
			{Crew: search.NewCrew(1)},
			{Crew: search.NewCrew(5), Deadline: time.Now()},
			{Crew: search.NewCrew(2), Memory: 1 << 20},
		} {
			bounds := search.NewBounds(0)
			if budget.Effort = 1; i == 1 {
				bounds.Offer(Construct(goal, start).Inverse())
			}
			Improve(t.Context(), start, goal, bounds, budget)
			moves, _ := bounds.Best()
			testkit.MustReach(t, start, goal, moves)
			answers[moves.String()] = true
		}
		if len(answers) != 1 {
			t.Errorf("%v has %d answers", goal.Size(), len(answers))
		}
	}
}

// TestEffortSignature fails on a machine that searches differently. It changes with the search and the weights.
func TestEffortSignature(t *testing.T) {
	start, goal := shuffled(14, 14, 5)
	bounds := search.NewBounds(0)
	Improve(t.Context(), start, goal, bounds, Budget{Crew: search.NewCrew(2), Effort: 1})
	if moves, nodes := bounds.Upper(), bounds.Nodes(); moves != 2742 || nodes != 2764151 {
		t.Errorf("%d moves after %d nodes", moves, nodes)
	}
}

func TestImproveEndsWithASolution(t *testing.T) {
	start, goal := shuffled(12, 12, 6)
	soon, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	for name, c := range map[string]struct {
		ctx      context.Context
		deadline time.Time
		within   int
	}{
		"the context ends":       {ctx: soon},
		"the deadline comes":     {ctx: t.Context(), deadline: time.Now().Add(40 * time.Millisecond)},
		"the deadline is past":   {ctx: t.Context(), deadline: time.Now().Add(-time.Second)},
		"the bounds are settled": {ctx: t.Context(), within: 1},
	} {
		t.Run(name, func(t *testing.T) {
			bounds := search.NewBounds(c.within)
			bounds.Raise(board.Manhattan(start, goal))
			Improve(c.ctx, start, goal, bounds, Budget{Crew: search.NewCrew(2), Deadline: c.deadline})
			moves, _ := bounds.Best()
			testkit.MustReach(t, start, goal, moves)
		})
	}
}

func TestPolishShortensAConstructedSolution(t *testing.T) {
	start, goal := shuffled(9, 7, 7)
	built, bounds := Construct(start, goal), search.NewBounds(0)
	Polish(t.Context(), start, goal, built, bounds, Budget{Crew: search.NewCrew(2), Effort: 3})
	moves, _ := bounds.Best()
	if testkit.MustReach(t, start, goal, moves); moves.Len() > built.Len()*3/4 {
		t.Errorf("%d moves became %d", built.Len(), moves.Len())
	}
}

// The beam adds up changes from tables, and the fit counts features on whole boards. They must be the same estimate.
func TestScoresAreDifferencesOfTheEstimate(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 8))
	for range 200 {
		p := newPuzzle(randomCase(random, 9))
		s, b := newSweep(p, fitted(), 0), &beam{}
		estimate := func() (sum int32) {
			for i, amount := range features(s, position{p.tile, p.blank}) {
				sum += int32(amount) * int32(fittedWeights[i])
			}
			return sum
		}
		b.restart(p, s)
		before, c := estimate(), b.children[random.IntN(len(b.children))]
		if p.slide(c.move()); estimate()-before != c.score {
			t.Fatalf("%v: the score is %d, and the estimate changed by %d", p.size, c.score, estimate()-before)
		}
	}
}
