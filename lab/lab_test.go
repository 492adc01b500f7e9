package lab

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/exact"
	"github.com/taquin/taquin/internal/testkit"
)

var square = board.Size{Width: 3, Height: 3}

// exactSearches lists each exact method with each store.
func exactSearches() (all []Options) {
	for _, method := range Methods() {
		for i, store := range Stores() {
			if method.Exact() && method.KeepsStates() {
				all = append(all, Options{Method: method, Store: store})
			} else if method.Exact() && i == 0 {
				all = append(all, Options{Method: method})
			}
		}
	}
	return all
}

func name(o Options) string { return strings.TrimSuffix(fmt.Sprintf("%s-%s", o.Method, o.Store), "-") }

func mustSearch(t *testing.T, start, goal board.Board, options Options) Result {
	t.Helper()
	result, err := Search(t.Context(), start, goal, options)
	if err != nil {
		t.Fatalf("%s on %v: %v", name(options), start, err)
	}
	testkit.MustReach(t, start, goal, result.Moves)
	return result
}

func mustBeShortest(t *testing.T, start, goal board.Board, options Options, want int) {
	t.Helper()
	if r := mustSearch(t, start, goal, options); r.Moves.Len() != want || !r.Optimal || !r.Guaranteed || r.LowerBound != want {
		t.Fatalf("%s with %q on %v: %d moves, want %d: %+v", name(options), options.Heuristic.Name, start, r.Moves.Len(), want, r)
	}
}

func TestExactMethodsOnASample(t *testing.T) {
	goal := board.Snail(square)
	table := exact.Build(square, goal.Blank())
	for _, options := range exactSearches() {
		random, count := rand.New(rand.NewPCG(1, 2)), 200
		if options.Method == BFS || options.Method == IterativeDeepening {
			count = 8
		}
		for range count {
			start := board.Shuffle(goal, random)
			mustBeShortest(t, start, goal, options, table.Distance(start, goal))
		}
	}
}

// The blind methods take hours of processor time: use -timeout 0, or pick subtests with -run.
func TestExactMethodsOnEveryBoard(t *testing.T) {
	testkit.Long(t)
	goal := board.Snail(square)
	table, cases := exact.Build(square, goal.Blank()), testkit.Exhaustive(goal)
	for _, options := range exactSearches() {
		t.Run(name(options), func(t *testing.T) {
			t.Parallel()
			for _, c := range cases {
				mustBeShortest(t, c.Start, goal, options, table.Distance(c.Start, goal))
			}
		})
	}
}

func TestExactMethodsOnEverySmallBoard(t *testing.T) {
	for _, text := range []string{"1 2/3 0", "4 0 1/5 3 2", "2 5/0 1/4 3"} {
		for _, c := range testkit.Exhaustive(testkit.Board(t, text)) {
			for _, options := range exactSearches() {
				mustBeShortest(t, c.Start, c.Goal, options, c.Optimal)
			}
		}
	}
}

func TestBoardsThatOthersGetWrong(t *testing.T) {
	for _, c := range []struct {
		start string
		goal  func(board.Size) board.Board
		want  int
	}{
		{"1 3 6/8 0 5/7 4 2", board.Snail, 12},
		{"1 4 6/8 0 3/7 5 2", board.Snail, 12},
		{"4 1 8/2 0 3/7 6 5", board.Snail, 12},
		{"1 2 3/8 0 4/7 6 5", board.Snail, 0},
		{"1 2/3 0/5 4", board.Ordered, 1},
		{"7 2 4/5 0 6/8 3 1", board.Ordered, 20},
		{"7 2 4/5 0 6/8 3 1", board.BlankFirst, 26},
	} {
		start := testkit.Board(t, c.start)
		for _, options := range exactSearches() {
			mustBeShortest(t, start, c.goal(start.Size()), options, c.want)
		}
	}
}

func TestUnsolvableBoardsEndAtOnce(t *testing.T) {
	start := testkit.Board(t, "1 2 3 7/12 8 15 4/13 10 11 5/9 6 14 0")
	for _, method := range Methods() {
		result, err := Search(t.Context(), start, board.Ordered(start.Size()), Options{Method: method})
		if _, ok := errors.AsType[*board.UnsolvableError](err); !ok || result.Expanded != 0 {
			t.Errorf("%s: %v after %d expansions", method, err, result.Expanded)
		}
	}
}

// wander returns a board at most this many moves from goal.
func wander(goal board.Board, moves int, random *rand.Rand) board.Board {
	for range moves {
		goal, _ = goal.Step(board.Move(random.IntN(4)))
	}
	return goal
}

func TestLargerBoardsAgreeWithBFS(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, size := range []board.Size{{Width: 4, Height: 4}, {Width: 2, Height: 9}, {Width: 5, Height: 5}, {Width: 20, Height: 15}} {
		for range 10 {
			goal := board.Shuffle(board.Ordered(size), random)
			start := wander(goal, 12, random)
			want := mustSearch(t, start, goal, Options{Method: BFS}).Moves.Len()
			for _, options := range exactSearches() {
				if options.Store.check(size) == nil {
					options.Heuristic = LinearConflict()
					mustBeShortest(t, start, goal, options, want)
				}
			}
		}
	}
}

func TestInexactMethodsKeepTheirPromises(t *testing.T) {
	goal, random := board.Ordered(square), rand.New(rand.NewPCG(5, 6))
	table, longer := exact.Build(square, goal.Blank()), map[Method]int{}
	for range 200 {
		start := board.Shuffle(goal, random)
		shortest := table.Distance(start, goal)
		mustBeShortest(t, start, goal, Options{Method: WeightedAStar, Weight: 1}, shortest)
		for _, method := range []Method{WeightedAStar, Greedy, Beam} {
			r := mustSearch(t, start, goal, Options{Method: method, Weight: 1.5, Width: 10})
			tooLong := method == WeightedAStar && 2*r.Moves.Len() > 3*shortest
			if tooLong || r.Guaranteed || r.LowerBound > shortest || r.Optimal && r.Moves.Len() != shortest {
				t.Fatalf("%s on %v, at distance %d: %d moves: %+v", method, start, shortest, r.Moves.Len(), r)
			}
			if r.Moves.Len() > shortest {
				longer[method]++
			}
		}
	}
	if len(longer) != 3 {
		t.Errorf("some inexact method was always shortest: %v", longer)
	}
}

func TestTheStoreNeverChangesThePath(t *testing.T) {
	start, goal := testkit.Board(t, "7 2 4/5 0 6/8 3 1"), board.Ordered(square)
	for _, method := range Methods() {
		want := mustSearch(t, start, goal, Options{Method: method})
		for _, store := range Stores() {
			got := mustSearch(t, start, goal, Options{Method: method, Store: store})
			if got.Moves.String() != want.Moves.String() || got.Generated != want.Generated || got.Stored != want.Stored {
				t.Errorf("%s with %s: %+v, want %+v", method, store, got, want)
			}
		}
	}
}

// colliding is a state whose hashes are all the same.
type colliding uint64

func (c colliding) Blank() int                { return packed(c).Blank() }
func (c colliding) Unpack(tiles []board.Tile) { packed(c).Unpack(tiles) }
func (colliding) Hash() uint64                { return math.MaxUint64 }
func (colliding) HeapBytes() int64            { return 0 }

func (c colliding) Children(parent colliding, neighbours [][4]int, out *[4]colliding) int {
	var children [4]packed
	count := packed(c).Children(packed(parent), neighbours, &children)
	for i, child := range children {
		out[i] = colliding(child)
	}
	return count
}

func TestCollisionsLoseNothing(t *testing.T) {
	start, goal := testkit.Board(t, "1 3 6/8 0 5/7 4 2"), board.Snail(square)
	options := Options{Method: BFS, Store: Hash}
	searcher, err := Prepare(t.Context(), goal, options)
	if err != nil {
		t.Fatal(err)
	}
	got, err := run(t.Context(), searcher, colliding(pack(start)), colliding(pack(goal)))
	if want := mustSearch(t, start, goal, options); err != nil || got.Moves.Len() != 12 || got.Stored != want.Stored {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
}

func TestThePathCheckCutsCycles(t *testing.T) {
	// The twelve 2x2 boards form one cycle. With a limit that allows
	// anything, only the check ends a search for a goal that is not on it.
	start := testkit.Board(t, "2 1/3 0")
	searcher, err := Prepare(t.Context(), board.Ordered(start.Size()), Options{Method: IterativeDeepening})
	if err != nil {
		t.Fatal(err)
	}
	s := &search[packed]{Searcher: searcher, ctx: t.Context(), end: pack(searcher.goal), tiles: start.Tiles()}
	d := &descent[packed]{search: s, limit: 100, path: []packed{pack(start)}}
	if found, err := d.descend(pack(start), pack(start)); found || err != nil || s.Stored != 12 {
		t.Errorf("found: %v, error: %v, longest path: %d boards", found, err, s.Stored)
	}
}

func TestCombinationsThatCannotWorkSayWhy(t *testing.T) {
	for _, c := range []struct {
		side    int
		options Options
		want    string
	}{
		{4, Options{Store: Cantor}, "16! arrangements"},
		{4, Options{Store: Decimal}, "one digit"},
		{5, Options{Heuristic: WalkingDistance()}, "limits are 16 cells"},
		{3, Options{Method: "dfs"}, "bibfs"},
		{3, Options{Method: IDAStar, Store: "list"}, "cantor"},
		{3, Options{Method: WeightedAStar, Weight: 0.5}, "from 1 up"},
		{3, Options{Method: WeightedAStar, Weight: math.NaN()}, "from 1 up"},
		{3, Options{Method: Beam, Width: -1}, "negative"},
	} {
		_, err := Prepare(t.Context(), board.Ordered(board.Size{Width: c.side, Height: c.side}), c.options)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want a mention of %q", name(c.options), err, c.want)
		}
	}
}

func TestLimitsStopEveryMethodWithItsCounts(t *testing.T) {
	goal := board.Ordered(board.Size{Width: 12, Height: 12})
	start := board.Shuffle(goal, rand.New(rand.NewPCG(7, 8)))
	for _, method := range Methods() {
		ctx, cancel := context.WithCancel(t.Context())
		result, err := Search(ctx, start, goal, Options{Method: method, Trace: func(e Expansion) error {
			if e.Index == 99 {
				cancel()
			}
			return nil
		}})
		cancel()
		if !errors.Is(err, context.Canceled) || result.Expanded != 100 || result.Optimal {
			t.Errorf("%s, cancelled: %+v, %v", method, result, err)
		}
		if method.KeepsStates() {
			const limit = 1 << 20
			result, err = Search(t.Context(), start, goal, Options{Method: method, Memory: limit})
			if !errors.Is(err, ErrMemory) || !strings.Contains(err.Error(), "try") || result.Bytes > limit || result.Bytes < limit/2 {
				t.Errorf("%s, short of memory: %+v, %v", method, result, err)
			}
		}
	}
	goal = board.Ordered(board.Size{Width: 4, Height: 3})
	start, _ = goal.Step(board.Up)
	if _, err := Search(t.Context(), start, goal, Options{Store: Cantor}); !errors.Is(err, ErrMemory) {
		t.Errorf("an array of 12! places fits in the default memory: %v", err)
	}
}

func TestANarrowBeamMayDieOut(t *testing.T) {
	for _, c := range testkit.Exhaustive(board.Ordered(board.Size{Width: 3, Height: 2})) {
		if _, err := Search(t.Context(), c.Start, c.Goal, Options{Method: Beam, Width: 1}); errors.Is(err, ErrDeadEnd) {
			return
		}
	}
	t.Error("no beam reported a dead end")
}

func TestTheTraceIsATree(t *testing.T) {
	start, goal := testkit.Board(t, "1 3 6/8 0 5/7 4 2"), board.Snail(square)
	for _, method := range Methods() {
		var trace []Expansion
		result := mustSearch(t, start, goal, Options{Method: method, Trace: func(e Expansion) error {
			trace = append(trace, e)
			return nil
		}})
		if int64(len(trace)) != result.Expanded {
			t.Errorf("%s: %d traced, %d expanded", method, len(trace), result.Expanded)
		}
		for i, e := range trace {
			ok := e.Index == int64(i) && (!method.Informed() || e.H == board.Manhattan(e.Board, goal))
			if e.ParentIndex < 0 {
				ok = ok && e.G == 0 && e.Board.Equal([]board.Board{Forward: start, Backward: goal}[e.Side])
			} else {
				p := trace[:i][e.ParentIndex]
				ok = ok && p.Board.Equal(e.Parent) && p.G == e.G-1 && p.Side == e.Side && board.Manhattan(e.Board, e.Parent) == 1
			}
			if !ok {
				t.Fatalf("%s: expansion %d is %+v", method, i, e)
			}
		}
	}
	full := errors.New("the disk is full")
	if _, err := Search(t.Context(), start, goal, Options{Trace: func(Expansion) error { return full }}); !errors.Is(err, full) {
		t.Errorf("the trace's error became %v", err)
	}
}

func TestBranchingFactor(t *testing.T) {
	moves := board.MovesOf(board.Up, board.Up, board.Up)
	for generated, want := range map[int64]float64{3: 1, 2 + 4 + 8: 2, 3 + 9 + 27: 3} {
		if got := (Result{Moves: moves, Generated: generated}).BranchingFactor(); math.Abs(got-want) > 1e-6 {
			t.Errorf("%d nodes at depth 3: %v, want %v", generated, got, want)
		}
	}
}
