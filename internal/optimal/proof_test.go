package optimal

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/cache"
	"github.com/taquin/taquin/internal/kernel"
	"github.com/taquin/taquin/internal/pattern"
	"github.com/taquin/taquin/internal/search"
	"github.com/taquin/taquin/internal/testkit"
)

func newEngine(tb testing.TB) *Engine {
	store := cache.New("", 0, search.NewCrew(2))
	tb.Cleanup(store.DropIdle)
	return New(store)
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func prove(t *testing.T, e *Engine, start, goal board.Board, pins Pins) (int, []Round) {
	t.Helper()
	bounds := search.NewBounds(0)
	rounds, err := e.Prove(t.Context(), start, goal, bounds, Options{Pins: pins})
	check(t, err)
	moves, _ := bounds.Best()
	if testkit.MustReach(t, start, goal, moves); bounds.Lower() != moves.Len() {
		t.Fatalf("%v: %d moves, but a bound of %d", start, moves.Len(), bounds.Lower())
	}
	return moves.Len(), rounds
}

// weak lists small shapes with deliberately weak tables, which leave the most to the search.
func weak() map[board.Size][]pattern.Partition {
	return map[board.Size][]pattern.Partition{
		{Width: 3, Height: 3}: {"aabccbdd*", "abcabcdd*"},
		{Width: 4, Height: 2}: {"aabbccdd", "abcdabcd"},
	}
}

// findsForEverySplit checks that, however the detours are shared, one of the two searches
// finds a solution: for the shortest length alone, and with the next longer or shorter one.
func findsForEverySplit(t *testing.T, e *Engine, c testkit.Case, partitions []pattern.Partition) {
	o := outlook{boards: [2]board.Board{c.Start, c.Goal}, lease: e.store.Lease(new(search.Status))}
	defer o.lease.Release()
	check(t, o.look(t.Context(), forward, partitions))
	check(t, o.look(t.Context(), backward, partitions))
	check(t, o.prune(t.Context(), 12))
	ends := [2]*kernel.End{o.end(forward, true), o.end(backward, true)}
	for _, lengths := range [][2]int{{c.Optimal, c.Optimal}, {c.Optimal, c.Optimal + 2}, {max(c.Optimal-2, 2), c.Optimal}} {
		least, length := lengths[0], lengths[1]
		finds := func(end, budget int) bool {
			tree := ends[end].Tree(kernel.Limits{Length: length, Budget: budget, Half: least / 2})
			outcome, err := e.walk(t.Context(), tree, end, func(int64) {}, (*kernel.Searcher).Root)
			if check(t, err); outcome.Solved && (outcome.Moves.Len() < c.Optimal || outcome.Moves.Len() > length) {
				t.Fatalf("%v: %d moves, want %d to %d", c.Start, outcome.Moves.Len(), c.Optimal, length)
			}
			return outcome.Solved
		}
		detours := ends[forward].Detours(length)
		for f := -1; f <= detours; f++ {
			if !finds(forward, f) && !finds(backward, detours-f-1) {
				t.Fatalf("%v, lengths %v: with %d of %d detours forward, neither end finds a solution", c.Start, lengths, f, detours)
			}
		}
	}
}

func testEverySplit(t *testing.T, oneIn int) {
	e := newEngine(t)
	for size, partitions := range weak() {
		for i, c := range testkit.Exhaustive(board.Ordered(size)) {
			tricky := c.ID == "4 1 8/3 2 6/5 7 0" || c.ID == "3 7 2/5 6 0/8 1 4"
			if c.Optimal >= 2 && (i%oneIn == 0 || i < 100 || tricky) {
				findsForEverySplit(t, e, c, partitions)
			}
		}
	}
}

func TestEverySplitOnASample(t *testing.T) { testEverySplit(t, 151) }

func TestEverySplitOnEveryBoard(t *testing.T) {
	testkit.Long(t)
	testEverySplit(t, 1)
}

func testWholeProofs(t *testing.T, oneIn int) {
	e := newEngine(t)
	for size, partitions := range weak() {
		for i, c := range testkit.Exhaustive(board.Snail(size)) {
			if i%oneIn != 0 && i > 20 {
				continue
			}
			if got, _ := prove(t, e, c.Start, c.Goal, Pins{Method: TwoEnded, Partitions: partitions, Automaton: 12, NoScout: true}); got != c.Optimal {
				t.Fatalf("%v: %d moves, want %d", c.Start, got, c.Optimal)
			}
		}
	}
}

func TestTwoEndedProofsOfASample(t *testing.T) { testWholeProofs(t, 401) }

func TestTwoEndedProofsOfEveryBoard(t *testing.T) {
	testkit.Long(t)
	testWholeProofs(t, 1)
}

func testMethodsAgreeOn4x4(t *testing.T, boards int) {
	e, random := newEngine(t), rand.New(rand.NewPCG(5, 6))
	for range boards {
		goal := board.Shuffle(board.Ordered(board.Size{Width: 4, Height: 4}), random)
		start := board.Shuffle(goal, random)
		plain, _ := prove(t, e, start, goal, Pins{Method: Plain, Partitions: e.standard(goal), NoScout: true})
		twoEnded, rounds := prove(t, e, start, goal, Pins{Method: TwoEnded, Partitions: []pattern.Partition{"aaabaaabccbbccc*", "aaccaaccabbcbbb*"}, NoScout: true})
		if twoEnded != plain || slices.ContainsFunc(rounds, func(r Round) bool { return !r.TwoEnded }) {
			t.Fatalf("%v to %v: %d moves in rounds %v, but plain IDA* finds %d", start, goal, twoEnded, rounds, plain)
		}
	}
}

func TestMethodsAgreeOnSome4x4Boards(t *testing.T) { testMethodsAgreeOn4x4(t, 100) }

func TestMethodsAgreeOnThousandsOf4x4Boards(t *testing.T) {
	testkit.Long(t)
	testMethodsAgreeOn4x4(t, 3000)
}

func TestEveryShapeHasSoundTiers(t *testing.T) {
	for width := 2; width <= 12; width++ {
		for size := (board.Size{Width: width, Height: 2}); size.Cells() <= pattern.MaxCells; size.Height++ {
			for blank := range size.Cells() {
				tiers := tiersFor(size, blank)
				if len(tiers) == 0 {
					t.Fatalf("%v has no tiers", size)
				}
				for _, tier := range tiers {
					check(t, checkPins(size, tier.partitions, 0))
				}
			}
		}
	}
}

// Turning the rim of a narrow board gives a long shortest path that is still easy to prove.
func TestLongPaths(t *testing.T) {
	goal := board.Ordered(board.Size{Width: 12, Height: 2})
	var moves board.Moves
	for range 6 {
		for _, leg := range []struct {
			move  board.Move
			steps int
		}{{board.Left, 11}, {board.Up, 1}, {board.Right, 11}, {board.Down, 1}} {
			for range leg.steps {
				moves.Push(leg.move)
			}
		}
	}
	start, err := goal.Replay(moves)
	check(t, err)
	e, partitions := newEngine(t), []pattern.Partition{"aabbccddeeffaabbccddeeff"}
	want, _ := prove(t, e, start, goal, Pins{Method: Plain, Partitions: partitions, NoScout: true})
	got, _ := prove(t, e, start, goal, Pins{Method: TwoEnded, Partitions: partitions, NoScout: true})
	if got != want || got > moves.Len() || got <= 128 {
		t.Errorf("%d and %d moves, for a board %d moves from its goal at most", got, want, moves.Len())
	}
}
