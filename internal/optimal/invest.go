package optimal

import (
	"context"
	"errors"
	"fmt"
	"math"
	"sync/atomic"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/cache"
	"github.com/taquin/taquin/internal/kernel"
	"github.com/taquin/taquin/internal/pattern"
)

// Tables are an investment: one is opened when the search that is spent or foreseen without it would pay for it.
// Prices are in nodes, which scale with the machine much as building does.
const (
	nodeTime      = 8 * time.Nanosecond // of one thread
	buildsPerByte = 2.0
	loadsPerByte  = 0.03
	buildsPerWalk = 12.0 // of the automaton
)

// ErrNoTime means that the deadline is too near to build tables.
var ErrNoTime = errors.New("no time to build tables")

// A family is the boards that share their tables: those of one size, toward a blank in one cell.
type family struct {
	size  board.Size
	blank int
}

// An account is a family's tiers, with what has been spent on each.
type account struct {
	offers []offer
}

type offer struct {
	tier
	bytes         map[string]int64 // by table
	nodes, boards atomic.Int64
	overrun       atomic.Int64 // a time in which a build has lately failed to finish
}

func (e *Engine) account(target board.Board) *account {
	key := family{target.Size(), target.Blank()}
	a, known := e.accounts.Load(key)
	if !known {
		tiers := tiersFor(key.size, key.blank)
		offers := make([]offer, len(tiers))
		for i, t := range tiers {
			offers[i].tier, offers[i].bytes = t, map[string]int64{}
			for _, partition := range t.partitions {
				partition.Plan(key.size, key.blank).Sizes(offers[i].bytes)
			}
		}
		a, _ = e.accounts.LoadOrStore(key, &account{offers})
	}
	return a.(*account)
}

// Warm reports whether the engine has searched toward a goal like this one before.
func (e *Engine) Warm(goal board.Board) bool {
	_, known := e.accounts.Load(family{goal.Size(), goal.Blank()})
	return known
}

// best returns the last tier whose blocks are small enough, or else the first.
func (a *account) best(small func(tiles int) bool) *offer {
	level := 0
	for level+1 < len(a.offers) && small(a.offers[level+1].tiles) {
		level++
	}
	return &a.offers[level]
}

// behind returns the best tier that may serve as views toward the start.
func (a *account) behind(size board.Size) *offer {
	return a.best(func(tiles int) bool { return pattern.TableBytes(size, tiles) <= largestTableBehind })
}

// stake is the search that better tables than these could spare: what is spent, and what is foreseen.
func (o *offer) stake(foreseen float64, expected int) float64 {
	spent, boards := float64(o.nodes.Load()), float64(o.boards.Load())
	if boards >= 8 {
		foreseen += float64(expected) * spent / boards
	}
	return spent + foreseen
}

// price is what opening a tier costs now. It is infinite if the tables would not fit.
func (e *Engine) price(o *offer) (nodes float64) {
	var needed, scratch int64
	for name, bytes := range o.bytes {
		switch e.store.Find(name) {
		case cache.InMemory:
			continue
		case cache.OnDisk:
			nodes += loadsPerByte * float64(bytes)
		case cache.Unbuilt:
			nodes, scratch = nodes+buildsPerByte*float64(bytes), max(scratch, bytes)
		}
		needed += bytes
	}
	if needed > 0 && needed+scratch > e.store.Room() {
		return math.Inf(1)
	}
	return nodes
}

// automatonLengths lists the lengths worth building for a shape, the cheapest first.
func automatonLengths() []int { return []int{6, 10, 12} }

// Guess is a rough count of the nodes that a proof takes, before anything is measured.
func Guess(start, goal board.Board) float64 {
	return 100 * math.Pow(growth, float64(board.Manhattan(start, goal))/10)
}

// growth is about how many times more nodes a length takes than the one before.
const growth = 7

// nodesLeft is how many nodes all threads can generate before the deadline.
func (p *proof) nodesLeft() float64 {
	if p.Deadline.IsZero() {
		return math.Inf(1)
	}
	return float64(time.Until(p.Deadline)) / float64(nodeTime) * float64(p.crew.Size())
}

func (p *proof) affords(price, stake float64) bool {
	return price == 0 || price < stake && price < 0.6*p.nodesLeft()
}

// invest opens the best views of the goal, and the best automaton, that the foreseen nodes justify.
func (p *proof) invest(ctx context.Context, foreseen float64) error {
	offers := p.account(p.boards[backward]).offers
	if p.level < 0 && p.Partitions == nil {
		if price := p.price(&offers[0]); math.IsInf(price, 1) {
			return fmt.Errorf("%w for the smallest tables", cache.ErrNoRoom)
		} else if !p.affords(price, math.MaxFloat64) {
			return ErrNoTime
		}
	}
	level := max(p.level, 0)
	for next := level + 1; next < min(len(offers), p.ceiling) && p.Partitions == nil; next++ {
		if p.affords(p.price(&offers[next]), offers[level].stake(foreseen, p.Expected)) {
			level = next
		}
	}
	if level > p.level {
		if err := p.open(ctx, forward, &offers[level]); optional(err, level > 0) != nil {
			return err
		} else if err != nil {
			p.ceiling = level
			return p.invest(ctx, foreseen)
		}
		p.level, p.offer = level, &offers[level]
	}
	return p.investInAutomaton(ctx, p.offer.stake(foreseen, p.Expected))
}

func (p *proof) investInAutomaton(ctx context.Context, stake float64) error {
	length := max(p.length, p.Automaton)
	for _, longer := range automatonLengths() {
		if longer <= length || p.Automaton > 0 {
			continue
		}
		price := buildsPerWalk * float64(kernel.Walks(p.size(), longer))
		// A longer automaton spares about a tenth of the nodes.
		if length == 0 || p.affords(price, stake/10) || stake > price/10 && p.store.Find(kernel.AutomatonName(p.size(), longer)) != cache.Unbuilt {
			length = longer
		}
	}
	if length == p.length {
		return nil
	}
	err := p.prune(ctx, length)
	if errors.Is(err, cache.ErrNoRoom) && p.Automaton == 0 && p.length == 0 {
		return p.prune(ctx, kernel.MinAutomaton)
	}
	return optional(err, p.Automaton == 0)
}

// investBehind opens views of the start, which let the search run from either end, if the foreseen nodes justify it.
func (p *proof) investBehind(ctx context.Context, foreseen float64) error {
	if p.sights[backward] != nil || p.Method == Plain {
		return nil
	}
	o := p.account(p.boards[forward]).behind(p.size())
	// Up to 16 cells, the largest tables are too good for smaller ones behind to help.
	outclassed := o.tiles < p.offer.tiles && p.size().Cells() <= 16
	if p.Partitions == nil && p.Method == Auto && (outclassed || !p.affords(p.price(o), foreseen)) {
		return nil
	}
	return optional(p.open(ctx, backward, o), p.Method == Auto)
}

// open looks ahead of one end with the pinned views, or else a tier's. On a slow
// machine a build can take far longer than its price, so it never gets all the time.
func (p *proof) open(ctx context.Context, end int, o *offer) error {
	defer func() { p.bounds.Raise(p.estimate()) }()
	if p.Partitions != nil {
		return p.look(ctx, end, p.Partitions)
	}
	if p.Meanwhile != nil && !p.NoScout && p.scouts.width == 0 {
		if wait := time.Duration(p.price(o)) * nodeTime; wait > 200*time.Millisecond {
			p.Meanwhile(wait / 50)
		}
	}
	if p.Deadline.IsZero() {
		return p.look(ctx, end, o.partitions)
	}
	allowed := time.Until(p.Deadline) * 3 / 4
	if overrun := o.overrun.Load(); int64(allowed) < 2*overrun && p.price(o) > 0 {
		o.overrun.Store(overrun * 7 / 8) // the machine may only have been busy
		return ErrNoTime
	}
	limited, cancel := context.WithTimeout(ctx, allowed)
	defer cancel()
	err := p.look(limited, end, o.partitions)
	if err != nil && limited.Err() != nil && ctx.Err() == nil {
		o.overrun.Store(int64(allowed))
		return ErrNoTime
	}
	return err
}

// optional forgives a lack of memory or time for something that the proof can do without.
func optional(err error, dispensable bool) error {
	if dispensable && (errors.Is(err, cache.ErrNoRoom) || errors.Is(err, ErrNoTime)) {
		return nil
	}
	return err
}
