// Package optimal proves solutions shortest on boards of up to 25 cells.
//
// It rules out one length after another, by IDA* or by the two-ended search of docs/proof.md,
// while a scout looks for the solution that will meet the rising bound. Each length
// is three steps, on one machine or many: plan units, run each, and merge their outcomes.
package optimal

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/cache"
	"github.com/taquin/taquin/internal/kernel"
	"github.com/taquin/taquin/internal/pattern"
	"github.com/taquin/taquin/internal/search"
)

// An Engine proves boards with the tables of a store. It is safe for concurrent use.
type Engine struct {
	store      *cache.Store
	crew       *search.Crew
	searchers  sync.Pool
	accounts   sync.Map      // family to *account
	briefProof time.Duration // one that is stopped sooner leaves no checkpoint
}

// New returns an engine that uses the store's memory, disk and threads.
func New(store *cache.Store) *Engine {
	return &Engine{store: store, crew: store.Crew(), briefProof: checkpointEvery, searchers: sync.Pool{New: func() any { return kernel.NewSearcher() }}}
}

// searcher takes a searcher from the pool.
func (e *Engine) searcher(tree *kernel.Tree) *kernel.Searcher {
	s := e.searchers.Get().(*kernel.Searcher)
	s.Use(tree)
	s.Nodes = 0
	return s
}

func checkPins(size board.Size, partitions []pattern.Partition, automaton int) error {
	if automaton != 0 && (automaton < kernel.MinAutomaton || automaton > kernel.MaxAutomaton) {
		return fmt.Errorf("the automaton's length must be from %d to %d", kernel.MinAutomaton, kernel.MaxAutomaton)
	}
	if len(partitions) > kernel.MaxViews/2 {
		return fmt.Errorf("at most %d partitions can be used together", kernel.MaxViews/2)
	}
	for _, partition := range partitions {
		if err := partition.Check(size); err != nil {
			return err
		}
	}
	return nil
}

// walk searches below some roots, until it finds a path.
func (e *Engine) walk(ctx context.Context, tree *kernel.Tree, end int, count func(int64), roots func(*kernel.Searcher) *kernel.Queue) (o Outcome, err error) {
	s := e.searcher(tree)
	defer e.searchers.Put(s)
	s.Found = func(moves board.Moves) { o.offer(forwardOf(end, moves)) }
	tally := func() {
		count(s.Nodes - o.Nodes)
		o.Nodes = s.Nodes
	}
	defer tally()
	s.DepthFirst(roots(s), func() bool {
		if s.Nodes-o.Nodes > 100_000 {
			tally()
			err = ctx.Err()
		}
		return err == nil && !o.Solved
	})
	return o, err
}
