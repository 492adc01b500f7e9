package optimal

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/search"
)

// A Ledger merges the outcomes of a plan's units. It is safe for concurrent use.
type Ledger struct {
	plan   Plan
	bounds *search.Bounds

	mu    sync.Mutex
	done  []byte // a bit for each unit
	left  int
	spent int64
}

func newLedger(w *Work, bounds *search.Bounds) *Ledger {
	if w.Above.Solved {
		bounds.Offer(w.Above.Moves)
	}
	return &Ledger{plan: w.Plan, bounds: bounds, done: make([]byte, (w.Units+7)/8), left: w.Units, spent: w.Above.Nodes}
}

// Record counts a unit as done, once however often it is reported. It refuses a solution that does not replay.
func (l *Ledger) Record(unit int, outcome Outcome) error {
	if unit < 0 || unit >= l.plan.Units {
		return fmt.Errorf("there is no unit %d", unit)
	}
	if outcome.Solved {
		if !l.plan.solvedBy(outcome.Moves) {
			return fmt.Errorf("the solution from unit %d does not replay", unit)
		}
		l.bounds.Offer(outcome.Moves)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.has(unit) {
		l.done[unit/8] |= 1 << (unit % 8)
		l.left, l.spent = l.left-1, l.spent+outcome.Nodes
		l.bounds.Advance(1 - float64(l.left)/float64(l.plan.Units))
	}
	return nil
}

func (p *Plan) solvedBy(moves board.Moves) bool {
	start, goal, err := p.boards()
	return err == nil && solves(start, goal, moves)
}

func solves(start, goal board.Board, moves board.Moves) bool {
	end, err := start.Replay(moves)
	return err == nil && end.Equal(goal)
}

func (l *Ledger) has(unit int) bool { return l.done[unit/8]>>(unit%8)&1 != 0 }

// Done reports whether a unit has been recorded.
func (l *Ledger) Done(unit int) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.has(unit)
}

// Left counts the units that have not been recorded.
func (l *Ledger) Left() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.left
}

// Finished reports that no more units need to run: all are done, or one has found what the plan looks for.
func (l *Ledger) Finished() bool { return l.Left() == 0 || l.bounds.Upper() <= l.plan.Length }

// Count adds to the nodes that progress reports show.
func (l *Ledger) Count(nodes int64) { l.bounds.Count(nodes) }

func (l *Ledger) share() float64 { return 1 - float64(l.Left())/float64(max(l.plan.Units, 1)) }

func (l *Ledger) nodes() int64 {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.spent
}

// RunHere runs the units that the ledger lacks on the engine's threads.
func RunHere(ctx context.Context, w *Work, ledger *Ledger) error {
	units, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	w.engine.crew.Each(w.Units, func(_, unit int) bool {
		if ledger.Done(unit) {
			return true
		}
		outcome, err := w.Run(units, unit, ledger.Count)
		if err == nil {
			err = ledger.Record(unit, outcome)
		}
		if err != nil || ledger.Finished() {
			stop(err)
		}
		return units.Err() == nil
	})
	if ledger.Finished() {
		return nil
	}
	return errors.Join(ctx.Err(), context.Cause(units))
}

// A Delegate changes where a proof's units run.
type Delegate struct {
	// Run records units in the ledger until it is finished, or fails.
	Run func(context.Context, *Work, *Ledger) error
	// Threads, if not nil, says how many threads Run has now.
	Threads func() int
	// Checkpoints is the folder for checkpoints, in place of the cache.
	Checkpoints string
}

type delegateKey struct{}

// WithDelegate returns a context whose proofs use the delegate. That lets the cluster
// drive the public Solver without the Solver's API naming any part of a proof.
func WithDelegate(ctx context.Context, d Delegate) context.Context {
	return context.WithValue(ctx, delegateKey{}, d)
}

func delegateOf(ctx context.Context) Delegate {
	if d, ok := ctx.Value(delegateKey{}).(Delegate); ok {
		return d
	}
	return Delegate{Run: RunHere}
}
