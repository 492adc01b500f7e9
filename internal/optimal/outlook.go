package optimal

import (
	"context"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/cache"
	"github.com/taquin/taquin/internal/kernel"
	"github.com/taquin/taquin/internal/pattern"
)

// An outlook is the tables that are open for one board, and what they say of it.
type outlook struct {
	boards [2]board.Board // where each end starts
	lease  *cache.Lease

	partitions [2][]pattern.Partition
	sights     [2][]kernel.Sight // ahead of each end
	length     int               // of the automaton
	automaton  kernel.Automaton
	plain      *kernel.End // forward and without views behind; kept from one length to the next
}

func (o *outlook) size() board.Size { return o.boards[forward].Size() }

func openViews(ctx context.Context, lease *cache.Lease, target board.Board, partitions []pattern.Partition) (views []pattern.View, err error) {
	views = make([]pattern.View, len(partitions))
	for i, partition := range partitions {
		if views[i], err = partition.Plan(target.Size(), target.Blank()).Open(ctx, lease); err != nil {
			return nil, err
		}
	}
	return views, nil
}

// look opens the views ahead of one end. If it fails, the end keeps those that it had.
func (o *outlook) look(ctx context.Context, end int, partitions []pattern.Partition) error {
	views, err := openViews(ctx, o.lease, o.boards[1-end], partitions)
	if err == nil {
		o.partitions[end], o.sights[end] = partitions, kernel.Look(o.boards[end], o.boards[1-end], views)
		o.plain = nil
	}
	return err
}

// prune opens the automaton of this length. If it fails, the last one stays.
func (o *outlook) prune(ctx context.Context, length int) error {
	automaton, err := kernel.OpenAutomaton(ctx, o.lease, o.size(), length)
	if err == nil {
		o.length, o.automaton, o.plain = length, automaton, nil
	}
	return err
}

// end prepares the search from one end, with the views ahead of it and, if asked, those behind it.
func (o *outlook) end(end int, lookBack bool) *kernel.End {
	var behind []kernel.Sight
	if lookBack {
		behind = o.sights[1-end]
	}
	return kernel.NewEnd(o.boards[end], o.boards[1-end], o.sights[end], behind, o.automaton)
}

// estimate is a length that no solution is below.
func (o *outlook) estimate() (length int) {
	for _, sights := range o.sights {
		for _, sight := range sights {
			length = max(length, sight.Span())
		}
	}
	return length
}
