package search_test

import (
	"sync"
	"sync/atomic"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/search"
)

func TestEachRunsEveryIndexOnceOnDistinctWorkers(t *testing.T) {
	crew := search.NewCrew(4)
	var callers sync.WaitGroup
	for range 3 {
		callers.Go(func() {
			crew.Enter()
			defer crew.Leave()
			var runs [5000]atomic.Int32
			var busy [4]atomic.Bool
			crew.Each(len(runs), func(worker, index int) bool {
				if busy[worker].Swap(true) {
					t.Errorf("worker %d runs twice at once", worker)
				}
				runs[index].Add(1)
				busy[worker].Store(false)
				return true
			})
			for index := range runs {
				if n := runs[index].Load(); n != 1 {
					t.Errorf("index %d ran %d times", index, n)
				}
			}
		})
	}
	callers.Wait()
}

func TestEachUsesIdleThreads(*testing.T) {
	var together sync.WaitGroup
	together.Add(3)
	search.NewCrew(3).Each(3, func(_, _ int) bool {
		together.Done()
		together.Wait() // hangs unless all three run at once
		return true
	})
}

func TestEachStopsEarly(t *testing.T) {
	calls := 0
	search.NewCrew(1).Each(100, func(_, index int) bool {
		calls++
		return index < 4
	})
	if calls != 5 {
		t.Errorf("%d calls, want 5", calls)
	}
}

func TestBoundsOnlyTighten(t *testing.T) {
	b := search.NewBounds(0)
	b.Offer(board.MovesOf(board.Up, board.Left, board.Down))
	b.Offer(board.MovesOf(board.Up, board.Left, board.Down, board.Up, board.Down))
	b.Raise(1)
	b.Raise(0)
	if b.Lower() != 1 || b.Upper() != 3 || b.Settled() {
		t.Fatalf("bounds %d to %d, settled %v", b.Lower(), b.Upper(), b.Settled())
	}
	if b.Raise(3); !b.Settled() {
		t.Error("bounds that meet are not settled")
	}
	within := search.NewBounds(10)
	if within.Raise(10); within.Settled() {
		t.Error("settled while 10 moves may be enough")
	}
	if within.Raise(12); !within.Settled() {
		t.Error("not settled past the limit")
	}
}
