package cluster

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/taquin/taquin"
)

// minPatience leaves room for a few greetings.
const minPatience = 2 * greetEvery

// Options are the coordinator's own.
type Options struct {
	Listen Listen
	// State is the folder that a later run resumes from.
	State string
	// Forget drops the stored results once every board is answered.
	Forget bool
	// Idle leaves all tasks to other processes.
	Idle bool
	// Patience is how long a worker may be silent before its tasks go to another.
	Patience time.Duration
	// Replicas is how many servers of a cluster keep each stream.
	Replicas int
}

// A Coordinator proves boards with the help of workers. It is safe for concurrent use.
type Coordinator struct {
	*queue
	solver      *taquin.Solver
	roster      *roster
	checkpoints string
	fail        context.CancelCauseFunc
	outbox      chan *entry   // boards on their way to be sent whole
	planners    chan struct{} // a place for each board that is being sliced
	began       time.Time

	mu       sync.Mutex
	entries  map[string]*entry // the boards under way, by key
	arrivals int
	rounds   map[string]*round
	// What earlier runs stored, by board and by round.
	answered map[string]answer
	searched map[string][]*result
}

// Coordinate sets up a coordinator, calls run, and takes it down. If the run cannot go on,
// as when a task keeps failing, the context that run was given ends, and Coordinate returns why.
func Coordinate(ctx context.Context, config Config, options Options, run func(context.Context, *Coordinator) error) error {
	running, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	l, hangUp, err := connect(running, &config, options, fail)
	if err != nil {
		return err
	}
	defer hangUp()
	q, err := openQueue(running, l, options.Patience, options.Replicas)
	if err != nil {
		return err
	}
	w := newWorker(l)
	defer w.solver.Close()
	c := &Coordinator{
		queue: q, solver: w.solver, fail: fail, began: time.Now(),
		roster:      &roster{Config: &config, patience: options.Patience, own: w.name, workers: map[string]presence{}},
		checkpoints: filepath.Join(options.State, "checkpoints"),
		outbox:      make(chan *entry, maxBatch), planners: make(chan struct{}, maxPlanners),
		entries: map[string]*entry{}, rounds: map[string]*round{},
		answered: map[string]answer{}, searched: map[string][]*result{},
	}
	if _, err := l.conn.Subscribe(l.subject("workers"), c.roster.hear); err != nil {
		return err
	}
	reading, err := q.read(running, c.take, fail)
	if err != nil {
		return err
	}
	defer reading.Stop()

	chores := []func(context.Context) error{c.sendBoards, c.mend, c.showProgress}
	if !options.Idle {
		chores = append(chores, w.run)
	}
	var busy sync.WaitGroup
	for _, chore := range chores {
		busy.Go(func() {
			if err := chore(running); err != nil {
				fail(err)
			}
		})
	}
	err = errors.Join(run(running, c), context.Cause(running))
	fail(nil)
	busy.Wait()
	q.withdraw(wholeBoards)
	if err == nil && options.Forget {
		purge(q.results, q.resultSubject("*"))
	}
	if warning := c.solver.CacheError(); warning != nil {
		c.sayf("a table or checkpoint could not be saved: %v", warning)
	}
	return err
}

// connect claims the state folder, and links to the server, which it starts if none is named.
func connect(ctx context.Context, config *Config, options Options, lost func(error)) (l *link, hangUp func(), err error) {
	var undo []func()
	undoAll := func() {
		for _, step := range slices.Backward(undo) {
			step()
		}
	}
	defer func() {
		if err != nil {
			undoAll()
		}
	}()
	if err := config.check(); err != nil {
		return nil, nil, err
	}
	if options.Patience < minPatience {
		return nil, nil, setupErrorf("--patience must be at least %v", minPatience)
	}
	embedded, err := options.Listen.options(config.Token)
	if err != nil {
		return nil, nil, err
	}
	lock, err := openState(options.State)
	if err != nil {
		return nil, nil, err
	}
	undo = append(undo, func() { _ = lock.Close() })
	var route []nats.Option
	if config.Server == "" {
		embedded.StoreDir = options.State
		server, err := startServer(embedded)
		if err != nil {
			return nil, nil, err
		}
		undo, route = append(undo, server.Shutdown), append(route, nats.InProcessServer(server))
		config.sayf("listening on %s", server.ClientURL())
	}
	if l, err = dial(ctx, config, lost, route...); err != nil {
		return nil, nil, err
	}
	undo = append(undo, l.conn.Close, func() { _ = l.conn.FlushTimeout(time.Second) })
	return l, undoAll, nil
}

// take merges a result. One that nobody waits for is a repeat, or has become useless.
func (c *Coordinator) take(r *result, earlier bool) {
	open := c.finish(r.Task)
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case r.Failure != "":
		if open {
			c.fail(errors.New(r.Failure))
		}
	case r.Searched == nil:
		for _, a := range r.Answers {
			c.takeAnswer(a, r.Worker, earlier)
		}
	case earlier:
		c.searched[r.Searched.Round] = append(c.searched[r.Searched.Round], r)
	default:
		c.takeSlice(r)
	}
}

// distrust ends the run: a worker that is wrong about a solution may be wrong about finding none.
func (c *Coordinator) distrust(worker string, err error) {
	c.fail(fmt.Errorf("worker %s sent a wrong result (%w); remove it, and start again with a new --state and --name", worker, err))
}
