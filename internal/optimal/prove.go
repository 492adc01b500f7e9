package optimal

import (
	"cmp"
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
	rough, next := guess(p.boards[forward], p.boards[backward]), 0.0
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
	tree := p.end(forward, false).Tree(kernel.Limits{Length: length, Budget: kernel.Unlimited})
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

// nextLength is the length to search. The last two are searched at once, which spares a seventh of
// the proof, unless a limit makes each rise of the bound count.
func (p *proof) nextLength() int {
	lower := p.bounds.Lower()
	if p.bounds.Upper() == lower+4 && p.Deadline.IsZero() && lower+2 <= p.bounds.Within() && !p.NoScout {
		return lower + 2
	}
	return lower
}

// plan chooses how to search the next length, by sampling the tree from each end.
func (p *proof) plan(ctx context.Context, next float64) Plan {
	least, length := p.bounds.Lower(), p.nextLength()
	if length > least {
		next *= growth
	}
	plan := Plan{
		Size: p.size(), Start: p.boards[forward].Tiles(), Goal: p.boards[backward].Tiles(), Least: least, Length: length,
		Partitions: p.partitions, Automaton: p.length, Budgets: [2]int{kernel.Unlimited, -1}, Nodes: next,
	}
	if half := least / 2; p.sights[backward] != nil && half > 0 {
		var sizes [2]census
		p.crew.Each(2, func(_, end int) bool {
			s := p.searcher(p.end(end, true).Tree(kernel.Limits{Length: length, Budget: kernel.Unlimited, Half: half}))
			defer p.searchers.Put(s)
			s.Found = func(moves board.Moves) { p.bounds.Offer(forwardOf(end, moves)) }
			sizes[end] = sample(ctx, s, half, int(min(8+next/50_000, 1000)))
			p.bounds.Count(s.Nodes)
			return true
		})
		plan.choose(&sizes, p.end(forward, true).Detours(length), p.Method)
	}
	plan.Frontier = int(min(256+plan.Nodes/4000, maxFrontier, float64(p.store.Room()/2048)))
	plan.Share = max(1, int(float64(plan.Frontier)/min(64+plan.Nodes/1e6, 1<<14)))
	return plan
}

// choose takes the cheapest of plain IDA* from either end, and the two-ended search with each split of its detours.
func (p *Plan) choose(sizes *[2]census, detours int, method Method) {
	const plainNode = 0.8 // it consults half as many views, which also prune a little less
	cost := math.Inf(1)
	for end := forward; end <= backward && method == Auto; end++ {
		if nodes := sizes[end].at(kernel.Unlimited); plainNode*nodes < cost {
			cost, p.Nodes, p.Budgets = plainNode*nodes, nodes, [2]int{-1, -1}
			p.Budgets[end] = kernel.Unlimited
		}
	}
	// A path makes at most f detours in its first half, or else at most detours-f-1 in the rest.
	for f := -1; f <= detours; f++ {
		if nodes := sizes[forward].at(f) + sizes[backward].at(detours-f-1); nodes < cost {
			cost, p.Nodes, p.Budgets, p.Half = nodes, nodes, [2]int{f, detours - f - 1}, p.Least/2
		}
	}
}

// Repeatably tightens the bounds with about this many nodes of work on one thread, in the same way on every machine.
func (e *Engine) Repeatably(ctx context.Context, start, goal board.Board, bounds *search.Bounds, nodes int64) error {
	o := outlook{boards: [2]board.Board{start, goal}, lease: e.store.Lease(&bounds.Status)}
	defer o.lease.Release()
	if err := cmp.Or(o.look(ctx, forward, e.standard(goal)), o.prune(ctx, 10)); err != nil {
		return err
	}
	bounds.Raise(o.estimate())
	p := &proof{Engine: e, outlook: o, bounds: bounds, offer: new(offer)}
	// The next length takes several times the nodes of all before it.
	for began := bounds.Nodes(); !bounds.Settled() && bounds.Nodes()-began < nodes/(2*growth); {
		if err := p.searchDirectly(ctx); err != nil {
			return err
		}
	}
	if bounds.Settled() {
		return nil
	}
	return p.beam(ctx, forward, max(p.widthFor(float64(nodes)), minWidth), 0)
}
