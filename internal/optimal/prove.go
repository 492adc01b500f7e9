package optimal

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/kernel"
	"github.com/taquin/taquin/internal/pattern"
	"github.com/taquin/taquin/internal/search"
)

// Method is how a length is ruled out.
type Method int

// The methods. Auto takes whichever is estimated to cost least.
const (
	Auto Method = iota
	Plain
	TwoEnded
)

// Pins fix what the engine would otherwise choose.
type Pins struct {
	Method     Method
	Partitions []pattern.Partition
	Automaton  int
	NoScout    bool
}

// Check reports pins that do not suit a board of this size.
func (p Pins) Check(size board.Size) error { return checkPins(size, p.Partitions, p.Automaton) }

// Options guide one proof.
type Options struct {
	Pins
	// Deadline is when the context will end, if known. It shapes how the time is spent.
	Deadline time.Time
	// Expected is how many more boards of this kind are coming.
	Expected int
	// NoCheckpoint keeps the proof off the disk.
	NoCheckpoint bool
	// Meanwhile, if not nil, is given some time to find a solution before a long build of tables.
	Meanwhile func(time.Duration)
}

// A Round is the search of one length. It also covers any shorter ones that were still open.
type Round struct {
	Length   int
	Nodes    int64
	TwoEnded bool
	// RuledOut is false if the round found a solution within its length, or was cut short.
	RuledOut bool
}

type proof struct {
	*Engine
	outlook
	Options
	bounds *search.Bounds

	level, ceiling int // the tier in use, and the first that memory or time does not allow
	offer          *offer
	scouts         scouting
	rounds         []Round
	journal        *journal
}

// smallSearch is the most nodes that are not worth planning, or sharing among threads.
const smallSearch = 200_000

// Prove tightens the bounds of a solvable board until they are settled or ctx ends.
// It fails with [ErrNoTime] or [cache.ErrNoRoom] if it can have no tables.
func (e *Engine) Prove(ctx context.Context, start, goal board.Board, bounds *search.Bounds, options Options) ([]Round, error) {
	p := &proof{Engine: e, Options: options, bounds: bounds, level: -1, ceiling: math.MaxInt}
	p.outlook = outlook{boards: [2]board.Board{start, goal}, lease: e.store.Lease(&bounds.Status)}
	defer p.lease.Release()
	err := p.run(ctx)
	if p.offer != nil {
		p.offer.boards.Add(1)
	}
	if p.journal != nil {
		p.journal.close()
	}
	return p.rounds, err
}

func (p *proof) run(ctx context.Context) error {
	if p.boards[forward].Equal(p.boards[backward]) {
		p.bounds.Offer(board.Moves{}) // the kernel looks for the target only among children
	}
	rough, next := Guess(p.boards[forward], p.boards[backward]), 0.0
	if within := p.bounds.Within(); within < search.Unbounded {
		rough = min(rough, math.Pow(growth, float64(within-p.bounds.Lower())/2))
	}
	for !p.bounds.Settled() {
		err := ctx.Err()
		if err == nil {
			err = p.invest(ctx, max(rough, next))
		}
		switch {
		case err != nil, p.bounds.Settled():
		case next < smallSearch && p.Method != TwoEnded && p.journal == nil:
			err = p.searchDirectly(ctx)
		case p.journal == nil: // a checkpoint may change all that is known
			p.journal = p.openJournal(ctx)
		default:
			err = p.searchByPlan(ctx, max(rough, next), next)
		}
		if err != nil {
			return err
		}
		for _, round := range p.rounds {
			if round.RuledOut {
				next = growth * float64(round.Nodes)
			}
		}
	}
	return nil
}

// searchDirectly searches the next length on this thread.
func (p *proof) searchDirectly(ctx context.Context) error {
	length := p.bounds.Lower()
	if p.plain == nil {
		p.plain = p.end(forward, false)
	}
	tree := p.plain.Tree(kernel.Limits{Length: length, Budget: kernel.Unlimited})
	outcome, err := p.walk(ctx, tree, forward, p.bounds.Count, (*kernel.Searcher).Root)
	if outcome.Solved {
		p.bounds.Offer(outcome.Moves)
	}
	p.conclude(Round{Length: length, Nodes: outcome.Nodes}, err == nil)
	return err
}

// conclude records a round, and raises the bound if it was searched to the end in vain.
func (p *proof) conclude(round Round, complete bool) {
	if round.RuledOut = complete && p.bounds.Upper() > round.Length; round.RuledOut {
		p.bounds.Raise(round.Length + 2)
	}
	p.rounds = append(p.rounds, round)
	p.offer.nodes.Add(round.Nodes)
}

// searchByPlan searches the next length in units, after the scout has had its share.
func (p *proof) searchByPlan(ctx context.Context, foreseen, next float64) error {
	work, ledger := p.journal.resume(ctx)
	if work == nil {
		if err := p.investBehind(ctx, foreseen); err != nil || p.bounds.Settled() {
			return err
		}
		plan := p.plan(ctx, next)
		for p.scout(ctx, plan.Nodes); !p.bounds.Settled() && plan.Length != p.nextLength(); p.scout(ctx, plan.Nodes) {
			plan = p.plan(ctx, next)
		}
		if p.bounds.Settled() {
			return nil
		}
		var err error
		if work, err = p.cut(ctx, plan, &p.outlook); err != nil {
			return err
		}
		p.bounds.Count(work.Above.Nodes)
		ledger = newLedger(work, p.bounds)
	}
	defer work.Close()
	p.bounds.Begin(fmt.Sprintf("searching length %d", work.Length), ledger.share())
	p.journal.follow(ledger)
	err := delegateOf(ctx).Run(ctx, work, ledger)
	p.conclude(Round{Length: work.Length, Nodes: ledger.nodes(), TwoEnded: work.TwoEnded()}, ledger.Left() == 0)
	if err == nil && !ledger.Finished() {
		return errors.Join(ctx.Err(), fmt.Errorf("%d units of length %d were not searched", ledger.Left(), work.Length))
	}
	return err
}
