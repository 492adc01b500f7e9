package search

import (
	"math"
	"sync/atomic"
	"time"
)

// Status is what a search is busy with, for another goroutine to show. The zero value is ready.
type Status struct {
	task atomic.Pointer[task]
}

type task struct {
	name  string
	began time.Time
	from  float64
	done  atomic.Uint64 // the bits of a float64
}

// Begin starts a task, of which a share may have been done in an earlier run.
func (s *Status) Begin(name string, done float64) {
	s.task.Store(&task{name: name, began: time.Now(), from: done})
	s.Advance(done)
}

// Advance records the share of the task that is done.
func (s *Status) Advance(done float64) {
	if t := s.task.Load(); t != nil {
		t.done.Store(math.Float64bits(min(done, 1)))
	}
}

// Task returns the task's name, the share done, and the time left, or zero if that is unknown.
func (s *Status) Task() (name string, done float64, left time.Duration) {
	t := s.task.Load()
	if t == nil {
		return "", 0, 0
	}
	if done = math.Float64frombits(t.done.Load()); done > t.from+0.02 || done > t.from && time.Since(t.began) > 2*time.Second {
		left = time.Duration(min(float64(time.Since(t.began))*(1-done)/(done-t.from), math.MaxInt64/2))
	}
	return t.name, done, left
}
