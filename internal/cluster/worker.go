package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/taquin/taquin"
)

const (
	// maxAttempts is how often a task may fail, or be lost with its worker, before it ends the run.
	maxAttempts = 8
	// askFor is how long a request for a task stands. One that a restarting server forgets idles a thread that long.
	askFor = 2 * time.Second
)

// A refusal is why a worker must not take part.
type refusal struct{ error }

// A worker runs one task on each of its threads.
type worker struct {
	*link
	name   string
	solver *taquin.Solver
	shelf  *shelf
}

func newWorker(l *link) *worker {
	host, _ := os.Hostname() // only for people to read
	solver, engine := l.engines()
	return &worker{link: l, name: fmt.Sprintf("%s/%d", host, os.Getpid()), solver: solver, shelf: &shelf{engine: engine}}
}

// Work runs tasks until ctx ends or the worker is refused. It waits for a server that is not there, and outlasts coordinators.
func Work(ctx context.Context, config Config) error {
	if err := config.check(); err != nil {
		return err
	}
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	l, err := dial(ctx, &config, fail)
	if err != nil {
		return err
	}
	defer l.conn.Close()
	w := newWorker(l)
	defer w.solver.Close()
	config.sayf("working for %s as %s", config.Server, w.name)
	return w.run(ctx)
}

func (w *worker) run(ctx context.Context) error {
	ctx, quit := context.WithCancelCause(ctx)
	defer quit(nil)
	stops, err := w.conn.Subscribe(w.subject("stop"), func(m *nats.Msg) { w.shelf.stop(string(m.Data)) })
	if err != nil {
		return err
	}
	defer func() { _ = stops.Unsubscribe() }()
	defer w.shelf.clear()

	var threads sync.WaitGroup
	if queue, err := w.join(ctx); err != nil {
		quit(err)
	} else {
		w.greet(greeting{Threads: w.threads()})
		for range w.threads() {
			threads.Go(func() { w.serve(ctx, queue, quit) })
		}
	}
	for sleep(ctx, greetEvery) {
		w.greet(greeting{Threads: w.threads()})
	}
	threads.Wait()

	var farewell greeting
	err = context.Cause(ctx)
	if refused, ok := errors.AsType[refusal](err); ok {
		farewell.Refusal, err = refused.Error(), fmt.Errorf("this worker is refused: %w", err)
	}
	w.greet(farewell)
	_ = w.conn.FlushTimeout(time.Second)
	return err
}

func (w *worker) greet(g greeting) {
	g.Worker = w.name
	_ = w.conn.Publish(w.subject("workers"), encode(g)) // the next one makes up for it
}

// join waits for a coordinator, and compares versions before any task is taken.
func (w *worker) join(ctx context.Context) (jetstream.Consumer, error) {
	const quietTries = 8 // a coordinator that is just starting is not worth a message
	for tries := 0; ; tries++ {
		var queue jetstream.Consumer
		version, err := w.conn.Request(w.subject("coordinator"), nil, askFor)
		if err == nil {
			queue, err = w.js.Consumer(ctx, w.taskStream(), workQueue)
		}
		if err == nil {
			return queue, w.checkVersion(string(version.Data))
		}
		if tries == quietTries {
			w.sayf("waiting for a coordinator named %q (%v)", w.Name, err)
		}
		if !sleep(ctx, retryEvery) {
			return nil, ctx.Err()
		}
	}
}

func (w *worker) checkVersion(wanted string) error {
	if wanted != w.version() {
		return refusal{fmt.Errorf("its version is %s, but the coordinator's is %s", w.version(), wanted)}
	}
	return nil
}

// serve asks for one task at a time, so that none waits here while another worker is idle.
func (w *worker) serve(ctx context.Context, queue jetstream.Consumer, quit func(error)) {
	for ctx.Err() == nil {
		asking, cancel := context.WithTimeout(ctx, askFor)
		m, err := queue.Next(jetstream.FetchContext(asking))
		cancel()
		if err == nil {
			w.handle(ctx, m, quit)
		} else if !errors.Is(err, nats.ErrTimeout) {
			sleep(ctx, retryEvery)
		}
	}
}

// handle acknowledges a task only once its result is stored. If an acknowledgement is lost, the task just runs again.
func (w *worker) handle(ctx context.Context, m jetstream.Msg, quit func(error)) {
	var t task
	meta, err := m.Metadata()
	unreadable := errors.Join(err, json.Unmarshal(m.Data(), &t))
	if t.Version == "" || meta == nil {
		w.sayf("dropped a message in the stream %s that is not a task", w.taskStream())
		_ = m.Term()
		return
	}
	defer keepAlive(m, t.Patience)()

	r, about := result{Task: t.ID, Worker: w.name}, wholeBoards
	switch err = w.checkVersion(t.Version); {
	case err != nil:
	case unreadable != nil:
		err = unreadable
	case meta.NumDelivered > maxAttempts:
		err = errors.New("its workers died or fell silent")
	case t.Slice != nil:
		about = t.Slice.Board
		r.Searched, err = w.search(ctx, t.Slice)
	default:
		r.Answers, err = w.solve(ctx, &t)
	}
	switch {
	case err == nil:
	case errors.As(err, new(refusal)):
		quit(err)
	case errors.Is(err, context.Canceled):
	case meta.NumDelivered < maxAttempts:
		w.sayf("%v failed: %v", &t, err)
	default:
		r.Failure, err = fmt.Sprintf("%v failed %d times: %v", &t, maxAttempts, err), nil
	}
	if err == nil {
		if err = w.store(ctx, &nats.Msg{Subject: w.resultSubject(about), Data: encode(r)}); err != nil {
			quit(err)
		}
	}
	if err == nil {
		_ = m.Ack()
	} else {
		_ = m.NakWithDelay(retryEvery)
	}
}

// keepAlive tells the server that a task is in progress, until stop is called.
func keepAlive(m jetstream.Msg, patience time.Duration) (stop func()) {
	ctx, stop := context.WithCancel(context.Background())
	go func() {
		for sleep(ctx, max(patience, minPatience)/4) {
			_ = m.InProgress()
		}
	}()
	return stop
}
