package cli

import (
	"context"
	"iter"
	"sync"

	"github.com/taquin/taquin/internal/exact"
)

// A pace says how a board shares the machine with its neighbours in the input.
type pace int

const (
	inBulk     pace = iota // so quick that it is handed to a thread together with others
	sideBySide             // one to a thread
	alone                  // after all before it, on the command's own goroutine
)

// A batch says how to answer a stream of boards.
type batch struct {
	jobs    iter.Seq[job]
	threads int
	pace    func(*job) pace
	work    func(context.Context, *job, *output) error
	status  *statusLine // may be nil
}

// A chunk is some neighbouring jobs, and their answers once done is signalled.
type chunk struct {
	jobs []job
	pace pace
	out  output
	err  error
	done chan struct{}
}

const (
	bulk      = 256
	readAhead = 1024
)

// provedPace is the pace of a board that is simply proved.
func provedPace(j *job) pace {
	if j.start.Size().Cells() <= exact.MaxCells {
		return inBulk
	}
	return sideBySide
}

// runBatch answers the boards in parallel, and writes each answer as soon as all before it are written.
func (a *App) runBatch(ctx context.Context, b batch) error {
	ctx, cancel := context.WithCancel(ctx)
	var workers sync.WaitGroup
	defer workers.Wait()
	defer cancel()

	// The chunks go round, which bounds both memory and how far the threads run ahead of a slow board.
	chunks := 8 * b.threads
	d := dispatcher{batch: b, waiting: stream(ctx, b.jobs), workers: &workers,
		free: make(chan *chunk, chunks), ordered: make(chan *chunk, chunks), queue: make(chan *chunk, chunks), resume: make(chan struct{}, 1)}
	for range chunks {
		d.free <- &chunk{done: make(chan struct{}, 1)}
	}
	workers.Go(func() { d.run(ctx) })

	for c := range d.ordered {
		if c.pace == alone {
			c.out.spill = func() error { return a.write(&c.out, b.status) }
			b.answer(ctx, c)
			c.out.spill = nil
		} else {
			<-c.done
		}
		if err := a.write(&c.out, b.status); err != nil {
			return err
		}
		if c.err != nil {
			return c.err
		}
		if c.pace == alone {
			d.resume <- struct{}{}
		}
		d.free <- c
	}
	return nil
}

func (b *batch) answer(ctx context.Context, c *chunk) {
	for i := 0; i < len(c.jobs) && c.err == nil && ctx.Err() == nil; i++ {
		c.err = b.work(ctx, &c.jobs[i], &c.out)
	}
}

// A dispatcher groups jobs into chunks, and hands each to a thread and to the writer.
type dispatcher struct {
	batch
	waiting              <-chan job
	free, ordered, queue chan *chunk
	resume               chan struct{} // a board that ran alone is done
	workers              *sync.WaitGroup
	hired                int
	held                 []job // taken from waiting, but left for the next chunk
	// Tables are not on the heap, so the collector would run every few dozen searches. This untouched block spaces it out.
	ballast []byte
}

func (d *dispatcher) run(ctx context.Context) {
	defer close(d.ordered)
	defer close(d.queue)
	for {
		c, ok := receive(ctx, d.free)
		if !ok || !d.fill(ctx, c) {
			return
		}
		if d.ordered <- c; c.pace == alone {
			receive(ctx, d.resume)
			continue
		}
		if c.pace == sideBySide && d.ballast == nil && d.hired > 1 {
			d.ballast = make([]byte, 16<<20)
		}
		if d.queue <- c; d.hired < d.threads {
			d.hired++
			d.workers.Go(func() {
				for c := range d.queue {
					d.answer(ctx, c)
					c.done <- struct{}{}
				}
			})
		}
	}
}

// fill waits for one job, and adds those that are already waiting and may go with it.
func (d *dispatcher) fill(ctx context.Context, c *chunk) bool {
	c.jobs, d.held = append(c.jobs[:0], d.held...), d.held[:0]
	if len(c.jobs) == 0 {
		first, ok := receive(ctx, d.waiting)
		if !ok {
			return false
		}
		c.jobs = append(c.jobs, first)
	}
	waiting := len(d.waiting)
	if waiting > readAhead/2 {
		waiting = max(waiting, c.jobs[0].index) // a long stream tends to go on
	}
	c.pace = d.pace(&c.jobs[0])
	for more := min(len(d.waiting), bulk-1); c.pace == inBulk && more > 0; more-- {
		c.jobs = append(c.jobs, <-d.waiting)
		if last := len(c.jobs) - 1; d.pace(&c.jobs[last]) != inBulk {
			c.jobs, d.held = c.jobs[:last], append(d.held, c.jobs[last])
			break
		}
	}
	for i := range c.jobs {
		c.jobs[i].expected = max(c.jobs[i].expected, waiting-i)
	}
	return true
}

func receive[T any](ctx context.Context, from <-chan T) (value T, ok bool) {
	select {
	case value, ok = <-from:
	case <-ctx.Done():
	}
	return value, ok && ctx.Err() == nil
}

// stream reads in the background, so that waiting for input delays neither answers nor Ctrl-C.
func stream(ctx context.Context, jobs iter.Seq[job]) <-chan job {
	waiting := make(chan job, readAhead)
	go func() {
		defer close(waiting)
		for j := range jobs {
			select {
			case waiting <- j: // alone, this is much cheaper than the choice below
				continue
			default:
			}
			select {
			case waiting <- j:
			case <-ctx.Done():
				return
			}
		}
	}()
	return waiting
}
