// Package search holds what every engine shares: the threads that it may use,
// and the bounds on the answer that it tightens.
package search

import (
	"sync"
	"sync/atomic"
)

// A Crew shares a number of threads among all the searches of a Solver.
// A caller's own goroutine never waits for one, so a long search cannot starve a short one.
type Crew struct {
	size int
	busy atomic.Int64
}

// NewCrew returns a crew of this many threads.
func NewCrew(threads int) *Crew { return &Crew{size: max(threads, 1)} }

// Size is the most threads that the crew puts to work.
func (c *Crew) Size() int { return c.size }

// Busy counts the threads at work, callers included.
func (c *Crew) Busy() int { return int(c.busy.Load()) }

// Enter counts the calling goroutine as busy until it calls Leave.
func (c *Crew) Enter() { c.busy.Add(1) }

// Leave undoes Enter.
func (c *Crew) Leave() { c.busy.Add(-1) }

// Each calls work once for each index below n, in rising order, on the calling
// goroutine and on as many idle threads as it finds from one call to the next.
// It stops early once a call returns false, and returns when no call is running.
// Calls that run at the same time have different workers, all below Size.
func (c *Crew) Each(n int, work func(worker, index int) bool) {
	var (
		next    atomic.Int64
		helpers sync.WaitGroup
	)
	step := func(worker int) bool {
		index := int(next.Add(1)) - 1
		if index < n && work(worker, index) {
			return true
		}
		next.Store(int64(n))
		return false
	}
	vacant := make(chan int, c.size)
	for worker := 1; worker < c.size; worker++ {
		vacant <- worker
	}
	for more := true; more; more = step(0) {
		for len(vacant) > 0 && int(next.Load()) < n-1 && c.hire() {
			worker := <-vacant
			helpers.Go(func() {
				for wanted := true; wanted; {
					wanted = step(worker) && int(c.busy.Load()) <= c.size // a new caller has the first claim
				}
				c.Leave()
				vacant <- worker
			})
		}
	}
	helpers.Wait()
}

func (c *Crew) hire() bool {
	busy := c.busy.Load()
	return int(max(busy, 1)) < c.size && c.busy.CompareAndSwap(busy, busy+1)
}
