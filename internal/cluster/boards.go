package cluster

import (
	"context"
	"errors"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/taquin/taquin"
	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/optimal"
	"github.com/taquin/taquin/internal/pattern"
)

const (
	// A task of whole boards has up to maxBatch, as long as they are guessed to take batchNodes in all.
	maxBatch, batchNodes = 256, 4e6
	// A board stays whole while no length of it takes more than wholeNodes, a few seconds. When the boards to come can
	// keep every thread busy, it stays whole for longer, since slicing leaves the planning and the scout to one machine.
	wholeNodes, wholeNodesInBulk = 5e8, 4e9
)

// An entry is a board that is under way. Calls with the same board share one.
type entry struct {
	question
	key         string
	start, goal board.Board
	arrival     int
	progress    func(taquin.Progress) // while it is out whole
	replied     chan struct{}         // closed once reply is set
	reply       *answer

	done   chan struct{} // closed once the rest is set
	result taquin.Result
	err    error
}

// Solve works like [taquin.Solver.Solve] with Options.Optimal. It heeds only Proof, Expected and Progress.
func (c *Coordinator) Solve(ctx context.Context, start, goal board.Board, options taquin.Options) (taquin.Result, error) {
	if options.Metric != board.SingleTile || !start.Plain() || !goal.Plain() {
		return taquin.Result{}, setupErrorf("the cluster counts only single-tile moves, toward a goal with each tile once: use taquin solve")
	}
	if err := board.Check(start, goal); err != nil {
		return taquin.Result{}, err
	}
	if err := options.Check(goal); err != nil {
		return taquin.Result{}, err
	}
	e := &entry{start: start, goal: goal, replied: make(chan struct{}), done: make(chan struct{})}
	e.question = question{start.Size(), start.Tiles(), goal.Tiles(), options.Proof, options.Expected}
	e.key = e.question.key()

	c.mu.Lock()
	if twin := c.entries[e.key]; twin != nil {
		c.mu.Unlock()
		<-twin.done
		return twin.result, twin.err
	}
	// Alone, a board that may be hard would leave all other threads idle while one tried it whole.
	alone := len(c.entries) == 0 && options.Expected == 0 && e.Size.Cells() > 16 && e.Size.Cells() <= pattern.MaxCells
	c.arrivals++
	c.entries[e.key], e.arrival = e, c.arrivals
	if stored, ok := c.answered[e.key]; ok {
		c.takeAnswer(stored, "of an earlier run", false)
	} else if alone {
		c.takeAnswer(answer{Board: e.key, Hard: true}, "", false)
	} else {
		e.progress = options.Progress
	}
	known := e.reply != nil
	c.mu.Unlock()

	if !known {
		select {
		case c.outbox <- e:
		case <-ctx.Done():
		}
	}
	proved, err := c.await(ctx, e, options.Progress)

	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.entries, e.key)
	e.result, e.err = proved, err
	close(e.done)
	return proved, err
}

func (c *Coordinator) await(ctx context.Context, e *entry, progress func(taquin.Progress)) (taquin.Result, error) {
	select {
	case <-e.replied:
	case <-ctx.Done():
	}
	c.mu.Lock()
	reply := e.reply
	e.progress = nil
	c.mu.Unlock()
	switch {
	case reply == nil && e.arrival == 1: // a run of one board should end with some solution
		return c.solver.Solve(ctx, e.start, e.goal, taquin.Options{Optimal: true})
	case reply == nil:
		return taquin.Result{}, ctx.Err()
	case !reply.Hard:
		return e.result, nil
	}
	proved, err := c.solveInSlices(ctx, e, progress)
	if err == nil && proved.Optimal {
		stored := result{Answers: []answer{answerOf(e.key, proved)}}
		if err := c.store(ctx, &nats.Msg{Subject: c.resultSubject(wholeBoards), Data: encode(stored)}); err != nil {
			c.fail(err)
		} else {
			purge(c.results, c.resultSubject(e.key))
		}
	}
	return proved, err
}

func answerOf(key string, r taquin.Result) answer {
	return answer{Board: key, Moves: r.Moves.String(), Nodes: r.Nodes, Elapsed: r.Elapsed, Lengths: r.Lengths}
}

// takeAnswer replays an answer, and hands it to the call that waits for it. The caller holds the lock.
func (c *Coordinator) takeAnswer(a answer, worker string, earlier bool) {
	if earlier {
		if old, known := c.answered[a.Board]; !known || old.Hard {
			c.answered[a.Board] = a
		}
		return
	}
	e := c.entries[a.Board]
	if e == nil || e.reply != nil {
		return
	}
	if !a.Hard {
		moves, err := parseMoves(a.Moves)
		if end, illegal := e.start.Replay(moves); err != nil || illegal != nil || !end.Equal(e.goal) {
			c.distrust(worker, errors.New("a solution does not replay"))
			return
		}
		e.result = taquin.Result{Moves: moves, LowerBound: moves.Len(), Optimal: true, Nodes: a.Nodes, Elapsed: a.Elapsed, Lengths: a.Lengths}
	}
	e.reply = &a
	close(e.replied)
}

// sendBoards publishes the boards of the outbox. Those that pile up meanwhile share a task if they are easy.
func (c *Coordinator) sendBoards(ctx context.Context) error {
	for {
		var waiting []*entry
		select {
		case e := <-c.outbox:
			waiting = append(waiting, e)
		case <-ctx.Done():
			return nil
		}
		for range len(c.outbox) {
			waiting = append(waiting, <-c.outbox)
		}
		_, threads := c.roster.count()
		for tasks := batches(waiting, threads); len(tasks) > 0 && ctx.Err() == nil; {
			n := min(c.awaitRoom(ctx), len(tasks))
			if err := c.send(ctx, wholeBoards, tasks[:n]...); err != nil {
				return err
			}
			tasks = tasks[n:]
		}
	}
}

// awaitRoom returns how many more tasks the queue needs to keep every thread busy. It
// is kept that short so that the slices of a hard board do not wait behind a whole batch.
func (c *Coordinator) awaitRoom(ctx context.Context) int {
	for {
		_, threads := c.roster.count()
		done, all := c.count()
		if room := 16 + 2*threads - (all - done); room > 0 {
			return room
		}
		select {
		case <-c.shrunk:
		case <-time.After(retryEvery): // a worker may have joined
		case <-ctx.Done():
			return 0
		}
	}
}

func batches(entries []*entry, threads int) (tasks []task) {
	room := 0.0
	for _, e := range entries {
		// Counting the cells keeps a task of large boards within the size of a message.
		nodes := optimal.Guess(e.start, e.goal) + 100*float64(e.Size.Cells())
		if nodes > room || len(tasks[len(tasks)-1].Boards) == maxBatch {
			tasks, room = append(tasks, task{Limit: wholeNodes}), batchNodes
		}
		last := &tasks[len(tasks)-1]
		last.Boards, room = append(last.Boards, e.question), room-nodes
		if e.Expected > 2*max(threads, 8) {
			last.Limit = wholeNodesInBulk
		}
	}
	return tasks
}
