package taquin_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/taquin/taquin"
	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/testkit"
)

func openSolver(tb testing.TB, config taquin.Config) *taquin.Solver {
	solver := taquin.New(config)
	tb.Cleanup(func() { _ = solver.Close() })
	return solver
}

func mustProve(t *testing.T, solver *taquin.Solver, c testkit.Case, options taquin.Options) taquin.Result {
	t.Helper()
	result, err := solver.Solve(t.Context(), c.Start, c.Goal, options)
	if err != nil || !result.Optimal || result.Moves.Len() != c.Optimal || result.LowerBound != c.Optimal {
		t.Fatalf("%s %v: %d moves, bound %d, want %d (error: %v)", c.ID, c.Start, result.Moves.Len(), result.LowerBound, c.Optimal, err)
	}
	testkit.MustReach(t, c.Start, c.Goal, result.Moves)
	return result
}

func sizeOf(width, height int) board.Size { return board.Size{Width: width, Height: height} }

// korf1 is the first of the 15-puzzles in Korf (1985).
func korf1(t *testing.T) testkit.Case {
	return testkit.Case{Start: testkit.Board(t, "14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3"), Goal: board.BlankFirst(sizeOf(4, 4)), Optimal: 57}
}

func TestEvery3x3BoardIsAnsweredOrRefused(t *testing.T) {
	solver := openSolver(t, taquin.Config{})
	for _, goal := range []board.Board{board.Snail(sizeOf(3, 3)), board.Ordered(sizeOf(3, 3))} {
		cases := testkit.Exhaustive(goal)
		if len(cases) != 181440 {
			t.Fatalf("%d boards", len(cases))
		}
		for _, c := range cases {
			mustProve(t, solver, c, taquin.Options{})
			// The same two cells for each cell of the blank, so that these are all the other boards.
			twin := c.Start.Swap((c.Start.Blank()+1)%9, (c.Start.Blank()+2)%9)
			var unsolvable *board.UnsolvableError
			if _, err := solver.Solve(t.Context(), twin, goal, taquin.Options{}); !errors.As(err, &unsolvable) {
				t.Fatalf("%v: got %v", twin, err)
			}
		}
	}
}

func TestBoardsThatOtherSolversGetWrong(t *testing.T) {
	const snail, ordered = "1 2 3/8 0 4/7 6 5", "1 2 3/4 5 6/7 8 0"
	for _, c := range []struct {
		start, goal string
		length      int
	}{
		{"2 8 3/1 0 4/7 6 5", snail, 4},
		{"1 3 6/8 0 5/7 4 2", snail, 12}, {"1 4 6/8 0 3/7 5 2", snail, 12}, {"4 1 8/2 0 3/7 6 5", snail, 12},
		{snail, snail, 0},
		{"8 1 2/0 4 3/7 6 5", snail, 5},
		{"1 2 3 4/5 6 7 8/9 10 11 0/13 14 15 12", "1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 0", 1},
		{"1 2/3 0/5 4", "1 2/3 4/5 0", 1},
		{"0 8 7/6 5 4/3 2 1", ordered, 28},
		{"7 2 4/5 0 6/8 3 1", ordered, 20}, {"7 2 4/5 0 6/8 3 1", "0 1 2/3 4 5/6 7 8", 26},
	} {
		for _, proof := range []taquin.Proof{{}, {Method: taquin.Plain}, {Method: taquin.TwoEnded}} {
			kit := testkit.Case{Start: testkit.Board(t, c.start), Goal: testkit.Board(t, c.goal), Optimal: c.length}
			mustProve(t, openSolver(t, taquin.Config{}), kit, taquin.Options{Proof: proof})
		}
	}
}

func TestPublishedLengths(t *testing.T) {
	solver := openSolver(t, taquin.Config{})
	for _, set := range []string{"korf100.tsv", "princeton.tsv", "puzzle15_80moves.tsv"} {
		for _, c := range testkit.Cases(t, set) {
			mustProve(t, solver, c, taquin.Options{Optimal: true})
		}
	}
	easy := map[string]bool{"1": true, "25": true, "38": true, "40": true, "44": true}
	for _, c := range testkit.Cases(t, "korf_felner50.tsv") {
		if easy[c.ID] {
			mustProve(t, solver, c, taquin.Options{Optimal: true})
		}
	}
}

// walk returns a board at most this many moves from goal.
func walk(goal board.Board, moves int, random *rand.Rand) board.Board {
	for last := board.Move(4); moves > 0; {
		m := board.Move(random.IntN(4))
		if next, ok := goal.Step(m); ok && m.Opposite() != last {
			goal, last, moves = next, m, moves-1
		}
	}
	return goal
}

// Tables are mirrored, turned and shared. Whatever the shape and the goal's blank,
// they must give the length that the search without tables gives, in the user's own frame.
func TestTablesAgreeWithTheSearchWithoutThem(t *testing.T) {
	random, solver := rand.New(rand.NewPCG(7, 8)), openSolver(t, taquin.Config{})
	tableless := openSolver(t, taquin.Config{Memory: 1})
	for width := 2; width <= 12; width++ {
		for size := sizeOf(width, 2); size.Cells() <= 25; size.Height++ {
			for range 4 {
				goal := board.Shuffle(board.Ordered(size), random)
				start := walk(goal, 30, random)
				want, err := tableless.Solve(t.Context(), start, goal, taquin.Options{Optimal: true})
				if err != nil || !want.Optimal || want.Lengths != nil {
					t.Fatalf("%v: %+v (error: %v)", start, want, err)
				}
				mustProve(t, solver, testkit.Case{Start: start, Goal: goal, Optimal: want.Moves.Len()}, taquin.Options{Optimal: true, Proof: taquin.Proof{Automaton: 8}})
			}
		}
	}
}

func TestConcurrentCallsAgreeUnderATightMemoryLimit(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	roomy, tight := openSolver(t, taquin.Config{}), openSolver(t, taquin.Config{Threads: 3, Memory: 6 << 20, CacheDir: t.TempDir()})
	var calls sync.WaitGroup
	for i := range 24 {
		goal := board.Shuffle(board.Ordered([]board.Size{sizeOf(4, 4), sizeOf(3, 5), sizeOf(6, 2)}[i%3]), random)
		start := walk(goal, 50, random)
		calls.Go(func() {
			want, errWant := roomy.Solve(t.Context(), start, goal, taquin.Options{Optimal: true})
			got, errGot := tight.Solve(t.Context(), start, goal, taquin.Options{Optimal: true})
			if err := errors.Join(errWant, errGot); err != nil || !got.Optimal || got.Moves.Len() != want.Moves.Len() {
				t.Errorf("%v: %d moves, want %d (error: %v)", start, got.Moves.Len(), want.Moves.Len(), err)
			}
		})
	}
	calls.Wait()
}

func TestCancellingKeepsTheBestAnswer(t *testing.T) {
	for _, size := range []board.Size{sizeOf(5, 5), sizeOf(9, 9)} {
		goal := board.Ordered(size)
		start := board.Shuffle(goal, rand.New(rand.NewPCG(11, 12)))
		ctx, cancel := context.WithCancel(t.Context())
		var seen []taquin.Progress
		result, err := openSolver(t, taquin.Config{}).Solve(ctx, start, goal, taquin.Options{Optimal: true, Progress: func(p taquin.Progress) {
			if seen = append(seen, p); len(seen) == 3 {
				cancel()
			}
		}})
		if cancel(); !errors.Is(err, context.Canceled) || result.Optimal || result.LowerBound < board.Manhattan(start, goal) {
			t.Fatalf("%v: %+v (error: %v)", size, result, err)
		}
		testkit.MustReach(t, start, goal, result.Moves)
		for i, p := range append(seen[1:], taquin.Progress{Result: result}) {
			if p.LowerBound < seen[i].LowerBound || p.Moves.Len() > seen[i].Moves.Len() {
				t.Errorf("%v: the bounds drew apart", size)
			}
		}
	}
}

func TestRunningOutOfTimeIsNoError(t *testing.T) {
	c := korf1(t)
	for i, limit := range []time.Duration{1, 1, time.Millisecond, time.Millisecond, 20 * time.Millisecond, 20 * time.Millisecond} {
		options := taquin.Options{Time: limit, Proof: taquin.Proof{Method: []taquin.Method{"", taquin.TwoEnded}[i%2]}}
		result, err := openSolver(t, taquin.Config{}).Solve(t.Context(), c.Start, c.Goal, options)
		if err != nil || result.LowerBound > c.Optimal || result.Optimal != (result.LowerBound == result.Moves.Len()) {
			t.Fatalf("%v: %+v (error: %v)", limit, result, err)
		}
		testkit.MustReach(t, c.Start, c.Goal, result.Moves)
	}
}

func TestEffortRepeatsWhateverTheThreadsAndCache(t *testing.T) {
	for _, size := range []board.Size{sizeOf(3, 3), sizeOf(4, 4), sizeOf(6, 4)} {
		goal, dir := board.Ordered(size), t.TempDir()
		start, want := board.Shuffle(goal, rand.New(rand.NewPCG(13, 14))), ""
		for threads := 1; threads <= 3; threads++ {
			result, err := openSolver(t, taquin.Config{Threads: threads, CacheDir: dir}).Solve(t.Context(), start, goal, taquin.Options{Effort: 1, Expected: 1000 * threads})
			if err != nil || want != "" && result.Moves.String() != want {
				t.Errorf("%v on %d threads: %v, want %s (error: %v)", size, threads, result.Moves, want, err)
			}
			want = result.Moves.String()
		}
	}
}

func TestDamagedTablesNeverGiveAWrongLength(t *testing.T) {
	config, c := taquin.Config{CacheDir: t.TempDir()}, korf1(t)
	options := taquin.Options{Proof: taquin.Proof{Partitions: []string{"aabb/aabb/aabb/cccc"}, Automaton: 8}}
	mustProve(t, openSolver(t, config), c, options)
	files, _ := filepath.Glob(filepath.Join(config.CacheDir, "*.table"))
	for _, file := range files {
		data, err := os.ReadFile(file)
		clear(data[len(data)/2:])
		if err := errors.Join(err, os.WriteFile(file, data, 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	solver := openSolver(t, config)
	faults := func() (n int) {
		tables, err := solver.VerifyTables(t.Context())
		if err != nil || len(tables) != len(files) || len(files) == 0 {
			t.Fatalf("%d tables in %d files (error: %v)", len(tables), len(files), err)
		}
		for _, table := range tables {
			if table.Err != nil {
				n++
			}
		}
		return n
	}
	if n := faults(); n != len(files) {
		t.Errorf("%d of %d damaged tables were noticed", n, len(files))
	}
	if mustProve(t, solver, c, options); faults() != 0 {
		t.Error("the tables were not rebuilt")
	}
}

// The node counts are a signature of the search: a change to them is a change of method, and must be meant.
func TestPinnedProofsCountTheSameNodes(t *testing.T) {
	proof := taquin.Proof{Method: taquin.Plain, Partitions: []string{"aabb/aabb/aabb/cccc", "aaac/aaac/bbbc/bbbc"}, Automaton: 10, NoScout: true}
	for threads := 1; threads <= 2; threads++ {
		result := mustProve(t, openSolver(t, taquin.Config{Threads: threads}), korf1(t), taquin.Options{Proof: proof})
		var nodes int64
		for _, length := range result.Lengths {
			if length.RuledOut {
				nodes += length.Nodes
			}
		}
		if nodes != 37230 {
			t.Errorf("%d threads rule the shorter lengths out in %d nodes", threads, nodes)
		}
	}
}

func TestBadOptionsAreRefused(t *testing.T) {
	c := korf1(t)
	for _, options := range []taquin.Options{
		{Time: -1}, {Effort: 1, Optimal: true}, {Proof: taquin.Proof{Method: "psychic"}},
		{Proof: taquin.Proof{Automaton: 99}}, {Proof: taquin.Proof{Partitions: []string{"aabb"}}},
	} {
		if _, err := openSolver(t, taquin.Config{}).Solve(t.Context(), c.Start, c.Goal, options); err == nil {
			t.Errorf("%+v passes", options)
		}
	}
}
