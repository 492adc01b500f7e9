package taquin_test

import (
	"context"
	"errors"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/taquin/taquin"
	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/testkit"
	"github.com/taquin/taquin/internal/variant"
	"github.com/taquin/taquin/notation"
)

// A truth is what a breadth-first search over strings, a byte a cell, knows of one puzzle.
type truth struct {
	size     board.Size
	metric   board.Metric
	goal     board.Board
	all      []string // every arrangement, solvable or not
	distance map[string]int
}

func newTruth(size board.Size, tiles, goal []int, metric board.Metric) *truth {
	tr := &truth{size: size, metric: metric, distance: map[string]int{}}
	tr.goal, _ = board.NewLoose(size, goal)
	var (
		queue   []string
		arrange func(done []byte, left []int)
	)
	arrange = func(done []byte, left []int) {
		for i, tile := range left {
			if slices.Index(left, tile) == i {
				arrange(append(done, byte(tile)), slices.Concat(left[:i], left[i+1:]))
			}
		}
		if len(left) == 0 {
			tr.all = append(tr.all, string(done))
			if slices.EqualFunc(done, goal, func(tile byte, want int) bool { return want == board.Any || want == int(tile) }) {
				queue, tr.distance[string(done)] = append(queue, string(done)), 0
			}
		}
	}
	arrange(nil, tiles)
	for ; len(queue) > 0; queue = queue[1:] {
		for _, next := range tr.neighbours(queue[0]) {
			if _, seen := tr.distance[next]; !seen {
				queue, tr.distance[next] = append(queue, next), tr.distance[queue[0]]+1
			}
		}
	}
	return tr
}

func (tr *truth) neighbours(state string) (all []string) {
	for m := range board.Move(4) {
		cells, blank := []byte(state), strings.IndexByte(state, 0)
		for next, ok := tr.size.Step(blank, m); ok; next, ok = tr.size.Step(blank, m) {
			cells[blank], cells[next], blank = cells[next], 0, next
			if all = append(all, string(cells)); tr.metric == board.SingleTile {
				break
			}
		}
	}
	return all
}

func (tr *truth) board(state string) board.Board {
	var cells []int
	for _, tile := range []byte(state) {
		cells = append(cells, int(tile))
	}
	b, _ := board.NewLoose(tr.size, cells)
	return b
}

func stateOf(b board.Board) string {
	var cells []byte
	for _, tile := range b.Tiles() {
		cells = append(cells, byte(tile))
	}
	return string(cells)
}

func (tr *truth) paths(state string, known map[string]int64) int64 {
	if tr.distance[state] == 0 {
		return 1
	}
	if known[state] == 0 {
		for _, next := range tr.neighbours(state) {
			if tr.distance[next] < tr.distance[state] {
				known[state] += tr.paths(next, known)
			}
		}
	}
	return known[state]
}

// check holds solvability, the estimate and the answer against the truth.
func (tr *truth) check(t interface{ Fatalf(string, ...any) }, solver *taquin.Solver, state string) {
	start := tr.board(state)
	want, solvable := tr.distance[state]
	got, err := solver.Solve(context.Background(), start, tr.goal, taquin.Options{Metric: tr.metric})
	if !solvable && errors.As(err, new(*board.UnsolvableError)) {
		return
	}
	end, _ := start.Replay(got.Moves)
	if left, ok := tr.distance[stateOf(end)]; err != nil || !ok || left != 0 || !got.Optimal || got.Length() != want || variant.Estimate(start, tr.goal, tr.metric) > want {
		t.Fatalf("%v to %v by %v: got %v, %+v (%v), want %d (solvable: %v)", start, tr.goal, tr.metric, got.Moves, got, err, want, solvable)
	}
}

func cellsOf(b board.Board) (cells []int) {
	for _, tile := range b.Tiles() {
		cells = append(cells, int(tile))
	}
	return cells
}

func metrics() []board.Metric { return []board.Metric{board.SingleTile, board.MultiTile} }

func TestOtherRulesOnEveryBoardUpTo3x3(t *testing.T) {
	solver := taquin.New(taquin.Config{})
	defer solver.Close()
	for _, size := range []board.Size{{Width: 2, Height: 2}, {Width: 3, Height: 2}, {Width: 2, Height: 3}, {Width: 3, Height: 3}} {
		for i, named := range append(board.NamedGoals()[:1], board.GroupGoals()...) {
			for _, metric := range metrics() {
				if cells := cellsOf(named.Board(size)); i > 0 || metric == board.MultiTile {
					tr := newTruth(size, cells, cells, metric)
					for _, state := range tr.all {
						tr.check(t, solver, state)
					}
				}
			}
		}
	}
}

// drawTruth picks a shape, a labelling of the tiles, a goal with some open cells, and a metric.
func drawTruth(t *rapid.T) *truth {
	size := rapid.SampledFrom([]board.Size{{Width: 2, Height: 2}, {Width: 3, Height: 2}, {Width: 2, Height: 3}, {Width: 4, Height: 2}, {Width: 2, Height: 4}, {Width: 3, Height: 3}, {Width: 2, Height: 5}, {Width: 4, Height: 3}}).Draw(t, "size")
	kinds := map[int]int{4: 6, 6: 12, 8: 4, 9: 3, 10: 3, 12: 2}[size.Cells()]
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	tiles := make([]int, size.Cells())
	for i := 1; i < len(tiles); i++ {
		tiles[i] = 1 + random.IntN(kinds)
	}
	random.Shuffle(len(tiles), func(i, j int) { tiles[i], tiles[j] = tiles[j], tiles[i] })
	goal := slices.Clone(tiles)
	for _, cell := range random.Perm(len(goal))[:random.IntN(2)*random.IntN(len(goal)+1)] {
		goal[cell] = board.Any
	}
	return newTruth(size, tiles, goal, metrics()[random.IntN(2)])
}

func TestOtherRulesOnRandomLabellings(t *testing.T) {
	solver := taquin.New(taquin.Config{})
	defer solver.Close()
	rapid.Check(t, func(t *rapid.T) {
		tr := drawTruth(t)
		for i := 0; i < len(tr.all); i += 1 + len(tr.all)/200 {
			tr.check(t, solver, tr.all[i])
		}
	})
}

func TestOtherRulesCountGradeAndShorten(t *testing.T) {
	solver := taquin.New(taquin.Config{})
	defer solver.Close()
	rapid.Check(t, func(t *rapid.T) {
		tr := drawTruth(t)
		state := rapid.SampledFrom(tr.all).Draw(t, "start")
		ctx, start, options := t.Context(), tr.board(state), taquin.Options{Metric: tr.metric}
		distance, solvable := tr.distance[state]
		if !solvable {
			return
		}
		all, err := solver.AllShortest(ctx, start, tr.goal, options)
		if want := tr.paths(state, map[string]int64{}); err != nil || all.Count().Cmp(big.NewInt(want)) != 0 {
			t.Fatalf("%v to %v: %v shortest solutions (%v), want %d", start, tr.goal, all.Count(), err, want)
		}
		first, err := solver.First(ctx, start, tr.goal, options)
		if listed := slices.Collect(all.All()); err != nil || int64(len(listed)) != all.Count().Int64() || listed[0].String() != first.Moves.String() {
			t.Fatalf("%v to %v: first %v (%v) of %v", start, tr.goal, first.Moves, err, listed)
		}

		here, moves := start, board.Moves{}
		for _, m := range rapid.SliceOfN(rapid.IntRange(0, 3), 0, 30).Draw(t, "moves") {
			if next, legal := here.Step(board.Move(m)); legal {
				here = next
				moves.Push(board.Move(m))
			}
		}
		grade, err := solver.Grade(ctx, start, tr.goal, moves, options)
		lost, left := 0, tr.distance[stateOf(here)]
		for _, loss := range grade.Losses {
			before, _ := start.Replay(moves.Slice(0, loss.From))
			if lost += loss.Cost(); tr.distance[stateOf(before)] != loss.Distance {
				t.Fatalf("%v from %v: %+v", moves, start, loss)
			}
		}
		if err != nil || grade.LowerBound != distance || lost != tr.metric.Length(moves)+left-distance {
			t.Fatalf("%v from %v: %+v (%v)", moves, start, grade, err)
		}

		moves.Extend(grade.Rest.Moves)
		if short, _, err := solver.Shorten(ctx, start, tr.goal, moves, options); err != nil || !short.Optimal || short.Length() != distance {
			t.Fatalf("%v from %v: shortened to %+v (%v)", moves, start, short, err)
		}
	})
}

// A fixed effort keeps to the variant engine, so here the two engines check each other.
func TestNearlyPlainGoals(t *testing.T) {
	solver, random := taquin.New(taquin.Config{}), rand.New(rand.NewPCG(2, 2))
	defer solver.Close()
	for _, text := range []string{"1 2 3 1/5 6 7 8/9 10 11 0", "1 2 3 4/5 ? 7 8/? 10 ? 11", "1 2 ?/2 0 6/7 8 1/9 10 ?", "? 2 3/4 5 6/7 8 9/10 11 ?"} {
		goal, err := notation.NewGoal(text).For(board.Size{})
		if err != nil {
			t.Fatal(err)
		}
		for range 5 {
			start := board.Shuffle(goal, random)
			got, errGot := solver.Solve(t.Context(), start, goal, taquin.Options{})
			want, errWant := solver.Solve(t.Context(), start, goal, taquin.Options{Effort: 100})
			if err := errors.Join(errGot, errWant); err != nil || !got.Optimal || !want.Optimal || got.Length() != want.Length() {
				t.Errorf("%v to %v: got %+v, want %+v (%v)", start, goal, got, want, err)
			}
		}
	}
}

func TestRepeatedTilesCase(t *testing.T) {
	given := notation.NewGoal("3 3 2/2 2 1/1 1 0")
	start, errStart := given.ParseBoard("1 1 1/2 2 2/3 3 0", board.Size{})
	goal, errGoal := given.For(start.Size())
	result, err := taquin.New(taquin.Config{}).Solve(t.Context(), start, goal, taquin.Options{})
	if err := errors.Join(errStart, errGoal, err); err != nil || !result.Optimal || result.Length() != 24 {
		t.Errorf("got %+v, %v", result, err)
	}
}

func firstRow(size board.Size) board.Board {
	cells := slices.Repeat([]int{board.Any}, size.Cells())
	for x := range size.Width {
		cells[x] = x + 1
	}
	goal, _ := board.NewLoose(size, cells)
	return goal
}

func TestOtherRulesOnLargeBoards(t *testing.T) {
	one, many := taquin.New(taquin.Config{Threads: 1}), taquin.New(taquin.Config{Threads: 4})
	random := rand.New(rand.NewPCG(1, 1))
	for _, size := range []board.Size{{Width: 5, Height: 5}, {Width: 2, Height: 11}, {Width: 13, Height: 8}} {
		for i, goal := range []board.Board{board.Snail(size), board.Fringe(size), firstRow(size)} {
			start, options := board.Shuffle(goal, random), taquin.Options{Metric: metrics()[(i+1)%2], Effort: 1}
			a, errA := one.Solve(t.Context(), start, goal, options)
			b, errB := many.Solve(t.Context(), start, goal, options)
			end, err := start.Replay(a.Moves)
			if err := errors.Join(errA, errB, err); err != nil || !end.Meets(goal) || a.Moves.String() != b.Moves.String() ||
				a.Length() > options.Metric.Length(variant.Construct(start, goal)) {
				t.Errorf("%v to %v: %d and %d moves (%v)", start, goal, a.Length(), b.Length(), err)
			}
		}
	}
}

func TestALargeBoardNearItsGoalIsProved(t *testing.T) {
	goal := board.Ordered(board.Size{Width: 7, Height: 6})
	const l, u, r = board.Left, board.Up, board.Right
	start, _ := goal.Replay(board.MovesOf(l, l, l, l, u, u, u, r, r, u))
	result, err := taquin.New(taquin.Config{}).Solve(t.Context(), start, goal, taquin.Options{Metric: board.MultiTile})
	if err != nil || !result.Optimal || result.Length() != 4 || result.Moves.String() != "DLLDDDRRRR" {
		t.Errorf("got %v, %+v, %v", result.Moves, result, err)
	}
}

func TestOtherRulesKeepToLimits(t *testing.T) {
	goal := board.Ordered(board.Size{Width: 4, Height: 4})
	hardest := testkit.Board(t, "1 5 9 13/2 6 10 14/3 7 11 15/4 8 12 0") // 43 moves
	solver := taquin.New(taquin.Config{Memory: 2 << 20})
	defer solver.Close()
	for _, options := range []taquin.Options{{Time: 100 * time.Millisecond}, {Effort: 1}, {Within: 25}} {
		options.Metric = board.MultiTile
		if result, err := solver.Solve(t.Context(), hardest, goal, options); err != nil || result.Optimal || result.LowerBound > 43 || result.Length() < 43 {
			t.Errorf("%+v: got %+v, %v", options, result, err)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	result, err := solver.Solve(ctx, hardest, goal, taquin.Options{Metric: board.MultiTile, Progress: func(taquin.Progress) { cancel() }})
	if cancel(); !errors.Is(err, context.Canceled) || result.Optimal {
		t.Errorf("got %+v, %v", result, err)
	}
	testkit.MustReach(t, hardest, goal, result.Moves)
}

func TestHardestMultiTileBoards(t *testing.T) {
	testkit.Long(t)
	solver := taquin.New(taquin.Config{CacheDir: taquin.DefaultCacheDir()})
	defer solver.Close()
	for _, c := range testkit.Cases(t, "puzzle15_43moves_mtm.tsv") {
		t.Run(c.ID, func(t *testing.T) {
			result, err := solver.Solve(t.Context(), c.Start, c.Goal, taquin.Options{Metric: board.MultiTile})
			if err != nil || !result.Optimal || result.Length() != c.Optimal {
				t.Errorf("got %+v, %v", result, err)
			}
		})
	}
}

// BenchmarkOtherRules solves random 4x4 boards, with the tables that the same boards have earned before the clock starts.
func BenchmarkOtherRules(b *testing.B) {
	size := board.Size{Width: 4, Height: 4}
	onePair, _ := notation.NewGoal("1 2 3 4/5 6 7 1/9 10 11 12/13 14 15 0").For(size)
	triples, _ := notation.NewGoal("1 1 1 2/2 2 3 3/3 4 4 4/5 5 5 0").For(size)
	for _, rule := range []struct {
		name   string
		goal   board.Board
		metric board.Metric
	}{
		{"mtm", board.Ordered(size), board.MultiTile},
		{"rows", board.Rows(size), board.SingleTile},
		{"fringe", board.Fringe(size), board.SingleTile},
		{"checkerboard", board.Checkerboard(size), board.SingleTile},
		{"first-row", firstRow(size), board.SingleTile},
		{"triples", triples, board.SingleTile},
		{"one-pair", onePair, board.SingleTile},
		{"rows-mtm", board.Rows(size), board.MultiTile},
	} {
		b.Run(rule.name, func(b *testing.B) {
			const boards = 50
			solver := taquin.New(taquin.Config{CacheDir: taquin.DefaultCacheDir()})
			defer solver.Close()
			solveAll := func(expected int) (nodes int64) {
				random := rand.New(rand.NewPCG(1, 0))
				for range boards {
					result, err := solver.Solve(b.Context(), board.Shuffle(rule.goal, random), rule.goal, taquin.Options{Metric: rule.metric, Expected: expected})
					if nodes += result.Nodes; err != nil || !result.Optimal {
						b.Fatal(result, err)
					}
				}
				return nodes
			}
			nodes := solveAll(boards)
			for b.Loop() {
				nodes = solveAll(0)
			}
			b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N*boards), "ms/board")
			b.ReportMetric(float64(nodes)/boards, "nodes/board")
		})
	}
}
