package cluster

import (
	"context"
	"fmt"
	"math"

	"github.com/taquin/taquin"
	"github.com/taquin/taquin/internal/optimal"
)

const (
	// maxPlanners boards are sliced at once, so that workers have the tasks of one while another is being planned.
	maxPlanners = 4
	// A slice takes a second or two. Toward the end of a length slices shrink, so that all threads finish together.
	sliceNodes, leastSliceNodes = 2e8, 1e6
	// queueNodes is what a thread searches while the queue handles one task.
	queueNodes = 3e4
	// localNodes is a length that takes less time here than workers need to open its plan.
	localNodes = 4e6
)

// A round is a length whose slices are out.
type round struct {
	ledger   *optimal.Ledger
	units    int
	finished context.CancelFunc
}

// solveInSlices runs the ordinary proof, except that workers search its lengths.
func (c *Coordinator) solveInSlices(ctx context.Context, e *entry, progress func(taquin.Progress)) (taquin.Result, error) {
	select {
	case c.planners <- struct{}{}:
	case <-ctx.Done():
		return taquin.Result{}, ctx.Err()
	}
	defer func() { <-c.planners }()
	options := taquin.Options{Optimal: true, Proof: e.Proof}
	if progress != nil {
		options.Progress = func(p taquin.Progress) {
			p.Task = c.headcount() + ", " + p.Task
			progress(p)
		}
	}
	delegate := optimal.Delegate{Checkpoints: c.checkpoints, Run: func(ctx context.Context, w *optimal.Work, ledger *optimal.Ledger) error {
		if w.Nodes < localNodes || ledger.Finished() {
			return optimal.RunHere(ctx, w, ledger)
		}
		return c.share(ctx, e.key, w, ledger)
	}}
	delegate.Threads = func() int {
		_, threads := c.roster.count()
		return threads
	}
	return c.solver.Solve(optimal.WithDelegate(ctx, delegate), e.start, e.goal, options)
}

// share has workers run the units that the ledger lacks, until it needs no more.
func (c *Coordinator) share(ctx context.Context, key string, w *optimal.Work, ledger *optimal.Ledger) error {
	tables, err := w.TableSum(ctx)
	if err != nil {
		return err
	}
	whole := slice{Board: key, Plan: w.Plan, Tables: tables}
	whole.Round = hash(append(encode(whole), c.version()...))
	needed, finished := context.WithCancel(ctx)
	defer finished()

	c.mu.Lock()
	c.rounds[whole.Round] = &round{ledger, w.Units, finished}
	for _, r := range c.searched[whole.Round] {
		c.takeSlice(r)
	}
	c.mu.Unlock()

	_, threads := c.roster.count()
	if err := c.send(needed, whole.Round, cut(whole, ledger.Done, threads)...); err != nil && needed.Err() == nil {
		c.fail(err)
	}
	<-needed.Done()

	c.mu.Lock()
	delete(c.rounds, whole.Round)
	c.mu.Unlock()
	c.withdraw(whole.Round)
	if ledger.Finished() {
		return nil
	}
	return ctx.Err()
}

// cut divides the units that are not done into tasks.
func cut(whole slice, done func(unit int) bool, threads int) (tasks []task) {
	units := whole.Plan.Units
	perUnit := max(whole.Plan.Nodes/float64(units), 1)
	// With smaller slices, the threads would wait for the queue. A short length is quickest on only some of them.
	least := max(leastSliceNodes, min(queueNodes*float64(threads), math.Sqrt(queueNodes*whole.Plan.Nodes)))
	for from := 0; from < units; {
		if done(from) {
			from++
			continue
		}
		share := perUnit * float64(units-from) / float64(4*max(threads, 4))
		size := int(min(max(share, least), sliceNodes) / perUnit)
		s := whole
		s.From, s.To = from, from+1
		for s.To < min(from+size, units) && !done(s.To) {
			s.To++
		}
		tasks, from = append(tasks, task{Slice: &s}), s.To
	}
	return tasks
}

// takeSlice records a slice in its round's ledger. The caller holds the lock.
func (c *Coordinator) takeSlice(r *result) {
	round := c.rounds[r.Searched.Round]
	if round == nil {
		return
	}
	if err := round.record(r.Searched); err != nil {
		c.distrust(r.Worker, err)
	} else if round.ledger.Finished() {
		round.finished()
	}
}

func (r *round) record(s *searched) (err error) {
	if s.From < 0 || s.From >= s.To || s.To > r.units {
		return fmt.Errorf("there are no units from %d to %d", s.From, s.To)
	}
	// The first unit stands for the slice, so its solution is known before any of them counts as done.
	outcome := optimal.Outcome{Nodes: s.Nodes, Solved: s.Moves != nil}
	if outcome.Solved {
		if outcome.Moves, err = parseMoves(*s.Moves); err != nil {
			return err
		}
	}
	if !r.ledger.Done(s.From) {
		r.ledger.Count(s.Nodes)
	}
	for unit := s.From; unit < s.To && err == nil; unit++ {
		err, outcome = r.ledger.Record(unit, outcome), optimal.Outcome{}
	}
	return err
}
