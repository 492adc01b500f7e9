package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/cache"
	"github.com/taquin/taquin/internal/pattern"
	"github.com/taquin/taquin/internal/search"
	"github.com/taquin/taquin/internal/testkit"
)

func newLease() *cache.Lease { return cache.New("", 0, search.NewCrew(2)).Lease(new(search.Status)) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func sights(t *testing.T, lease *cache.Lease, from, to board.Board, partitions []pattern.Partition) []Sight {
	var views []pattern.View
	for _, p := range partitions {
		views = append(views, must(p.Plan(to.Size(), to.Blank()).Open(t.Context(), lease)))
	}
	return Look(from, to, views)
}

func always() bool { return true }

// TestStepsAgreeWithEachOtherAndWithTheTables walks each tree with both sets of steps, and compares every
// byte of every node. It also replays some nodes, and measures their detours afresh.
func TestStepsAgreeWithEachOtherAndWithTheTables(t *testing.T) {
	random, lease := rand.New(rand.NewPCG(3, 4)), newLease()
	for size, partitions := range map[board.Size][]pattern.Partition{
		{Width: 3, Height: 3}:  {"aaaaaaaaa", "abcdefgh*"},
		{Width: 2, Height: 5}:  {"aaaaaaabbb"},
		{Width: 4, Height: 3}:  {"aaaaaaaabbbb", "aabbaabbaabb", "aaaabbbbcccc", "abcdabcdabcd"},
		{Width: 5, Height: 5}:  {"aabbeaabbecc*eeccddfffddf", "aaabbcccb*dddeefffehgghhg"},
		{Width: 12, Height: 2}: {"aabbccddeeffaabbccddeeff"},
	} {
		for range 3 {
			goal := board.Shuffle(board.Ordered(size), random)
			start := board.Shuffle(goal, random)
			ahead, behind := sights(t, lease, start, goal, partitions), sights(t, lease, goal, start, partitions)
			end := NewEnd(start, goal, ahead, behind, must(OpenAutomaton(t.Context(), lease, size, 8)))
			length := slices.Max(end.spans) + 30
			tree := end.Tree(Limits{Length: length, Budget: end.Detours(length) / 2, Half: 9})
			searchers := [2]*Searcher{NewSearcher(), {steps: portableSteps()}}
			var queues [2]*Queue
			var found [2][]string
			for i, s := range searchers {
				s.Use(tree)
				s.Found = func(moves board.Moves) {
					testkit.MustReach(t, start, goal, moves)
					found[i] = append(found[i], moves.String())
				}
				queues[i] = s.Root()
			}
			for depth := 1; queues[0].Len() > 0; depth++ {
				for i, s := range searchers {
					s.Layer(queues[i], nil, always)
				}
				if queues[0].Len() != queues[1].Len() || !slices.Equal(found[0], found[1]) {
					t.Fatalf("%v, depth %d: %d nodes against %d", start, depth, queues[0].Len(), queues[1].Len())
				}
				for n := range queues[0].Len() {
					if a, b := bytesOf(tree, queues[0], n), bytesOf(tree, queues[1], n); !slices.Equal(a, b) {
						t.Fatalf("%v, depth %d, node %d:\n%v\n%v", start, depth, n, a, b)
					}
					if n%100 == 0 {
						b, lane := queues[0].at(n)
						here := must(start.Replay(tree.path(b, lane)))
						for v, sight := range slices.Concat(sights(t, lease, here, goal, partitions), sights(t, lease, here, start, partitions)) {
							want := (length - depth - sight.Span()) / 2
							if v >= len(partitions) {
								want = (length - end.spans[v] - depth + sight.Span()) / 2
							}
							if got := int(b[tree.lenses[v].at+slackPlane][lane]); got != want {
								t.Fatalf("%v, depth %d: view %d has %d detours left, want %d", start, depth, v, got, want)
							}
						}
					}
					drop := random.IntN(queues[0].Len()) > 300
					queues[0].DropIf(n, drop)
					queues[1].DropIf(n, drop)
				}
			}
		}
	}
}

func bytesOf(tree *Tree, q *Queue, n int) []uint32 {
	b, lane := q.at(n)
	values := []uint32{b.states()[lane]}
	for _, p := range b[allowedPlane : tree.pathAt+(b.depth(lane)+3)/4] {
		values = append(values, uint32(p[lane]))
	}
	return values
}

// TestTheAutomatonAcceptsOnePathToEachNearBoard compares it with a search that remembers boards.
func TestTheAutomatonAcceptsOnePathToEachNearBoard(t *testing.T) {
	const length = 9
	type walker struct {
		board.Board
		state
	}
	for _, size := range []board.Size{{Width: 2, Height: 2}, {Width: 4, Height: 2}, {Width: 3, Height: 4}, {Width: 5, Height: 5}} {
		automaton := must(OpenAutomaton(t.Context(), newLease(), size, length))
		for blank := range size.Cells() {
			origin := board.BlankFirst(size).Swap(0, blank)
			seen, layer := map[string]bool{origin.String(): true}, []walker{{origin, automaton.stateOf(blank)}}
			for depth := 1; depth <= length; depth++ {
				var next []walker
				for _, w := range layer {
					for m := range board.Move(4) {
						after, legal := w.Step(m)
						if accepted := w.state>>m&1 != 0; accepted != (legal && !seen[after.String()]) {
							t.Fatalf("%v from %v, depth %d: accepted is %v", after, origin, depth, accepted)
						} else if accepted {
							seen[after.String()], next = true, append(next, walker{after, automaton[w.state>>4][m]})
						}
					}
				}
				layer = next
			}
		}
	}
}

func TestVectorFieldsStartOnCacheLines(t *testing.T) {
	if unsafe.Sizeof(uintptr(0)) == 8 && unsafe.Sizeof(Children{})%lanes != 0 {
		t.Errorf("Children has %d bytes", unsafe.Sizeof(Children{}))
	}
}
