package variant

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/cache"
	"github.com/taquin/taquin/internal/search"
	"github.com/taquin/taquin/internal/testkit"
)

func newStore(t *testing.T) *cache.Store {
	store := cache.New("", 1<<30, search.NewCrew(3))
	t.Cleanup(store.DropIdle)
	return store
}

func TestCensusMatchesPublishedHistograms(t *testing.T) {
	want := map[board.Size][]int64{}
	for _, row := range testkit.Rows(t, "histograms.tsv") {
		if size := (board.Size{Width: testkit.Int(t, row[0]), Height: testkit.Int(t, row[1])}); row[2] == "mtm" {
			want[size] = append(want[size], int64(testkit.Int(t, row[4])))
		}
	}
	if len(want) == 0 {
		t.Fatal("no mtm rows")
	}
	for size, histogram := range want {
		for _, size := range []board.Size{size, {Width: size.Height, Height: size.Width}} {
			census, err := TakeCensus(t.Context(), newStore(t), board.Ordered(size), board.MultiTile)
			if err != nil || !slices.Equal(census.Histogram, histogram) {
				t.Errorf("%v: got %v (%v), want %v", size, census.Histogram, err, histogram)
			}
		}
	}
}

// drawGoal picks tiles of a few kinds, or of many, and perhaps opens some cells.
func drawGoal(random *rand.Rand, size board.Size) board.Board {
	cells, kinds := make([]int, size.Cells()), 1+random.IntN(2*size.Cells())
	for i := 1; i < len(cells); i++ {
		if cells[i] = i; kinds < len(cells) {
			cells[i] = 1 + random.IntN(kinds)
		}
	}
	random.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
	for _, cell := range random.Perm(len(cells))[:random.IntN(2)*random.IntN(len(cells))] {
		cells[cell] = board.Any
	}
	goal, _ := board.NewLoose(size, cells)
	return goal
}

// Boards this small usually get a complete table. Here tiny ones make the search do the work.
func TestSearchOverSmallTablesAgreesWithTheCompleteTable(t *testing.T) {
	store := newStore(t)
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		size := []board.Size{{Width: 3, Height: 3}, {Width: 4, Height: 2}, {Width: 2, Height: 4}, {Width: 2, Height: 3}}[random.IntN(4)]
		goal, metric := drawGoal(random, size), board.Metric(random.IntN(2))
		engine, spell := New(store), speller(goal, random)
		engine.limits = []int64{700, 3000}
		sampled := map[int]node{}
		err := survey(t.Context(), store, goal, metric, func(n node, distance int) {
			if _, ok := sampled[distance]; distance > 0 && (!ok || n.tiles*0x9e3779b97f4a7c15>>58 == 0) {
				sampled[distance] = n
			}
		})
		for distance := 1; distance <= len(sampled); distance++ {
			start, bounds := spell(sampled[distance]), NewBounds(metric, 0)
			if err == nil {
				err = engine.Prove(t.Context(), start, goal, bounds, Budget{})
			}
			moves, length := bounds.Best()
			if end, _ := start.Replay(moves); err != nil || !end.Meets(goal) || length != distance || bounds.Lower() != distance {
				t.Fatalf("%v to %v by %v: %v, bound %d (%v), want %d", start, goal, metric, moves, bounds.Lower(), err, distance)
			}
			if distance <= 6 {
				near := NewBounds(metric, 0)
				if ProveNear(t.Context(), start, goal, near, 1<<30); near.Lower() != distance || near.Upper() != distance {
					t.Fatalf("%v to %v by %v: %d to %d without tables, want %d", start, goal, metric, near.Lower(), near.Upper(), distance)
				}
			}
		}
	})
}

func TestSingleTileRulesGiveKorfsLengths(t *testing.T) {
	engine := New(newStore(t))
	for _, c := range testkit.Cases(t, "korf100.tsv") {
		if c.Optimal > 45 {
			continue
		}
		bounds := NewBounds(board.SingleTile, 0)
		if err := engine.Prove(t.Context(), c.Start, c.Goal, bounds, Budget{}); err != nil || bounds.Lower() != c.Optimal || bounds.Upper() != c.Optimal {
			t.Errorf("board %s: %d to %d (%v), want %d", c.ID, bounds.Lower(), bounds.Upper(), err, c.Optimal)
		}
	}
}

func TestEveryStepOfALargeSolutionKeepsItASolution(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		size := board.Size{Width: 2 + random.IntN(7), Height: 2 + random.IntN(7)}
		goal, metric := drawGoal(random, size), board.Metric(random.IntN(2))
		start := board.Shuffle(goal, random)
		first := Construct(start, goal)
		shorter, _ := shortcuts(t.Context(), start, goal, first, metric, 3, 1<<30, 1<<20)
		spliced, _ := Splice(start, goal, metric, first, shorter)
		for _, moves := range []board.Moves{first, shorter, spliced} {
			length := metric.Length(moves)
			if end, err := start.Replay(moves); err != nil || !end.Meets(goal) || length > metric.Length(first) || length < Estimate(start, goal, metric) {
				t.Fatalf("%v to %v by %v: %v (%v)", start, goal, metric, moves, err)
			}
		}
	})
}
