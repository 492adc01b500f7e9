package cluster

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/taquin/taquin/internal/cache"
	"github.com/taquin/taquin/internal/optimal"
	"github.com/taquin/taquin/internal/search"
)

// A shelf holds what a worker's tasks share, so that a plan is opened once, and its tasks stop together.
type shelf struct {
	engine *optimal.Engine

	mu   sync.Mutex
	jobs []*job
}

// A job is all the tasks about one round, or about whole boards.
type job struct {
	about  string
	wanted context.Context
	stop   context.CancelFunc
	users  int

	once sync.Once
	work *optimal.Work
	err  error
}

// take returns the job about something, which the caller must put back.
func (s *shelf) take(ctx context.Context, about string) *job {
	s.mu.Lock()
	defer s.mu.Unlock()
	i := slices.IndexFunc(s.jobs, func(j *job) bool { return j.about == about && j.wanted.Err() == nil })
	if i < 0 {
		// The queue is in order, so once a new round shows, the others have few tasks left, if any.
		s.sweep(func(*job) bool { return about != wholeBoards })
		j := &job{about: about}
		j.wanted, j.stop = context.WithCancel(ctx)
		i, s.jobs = len(s.jobs), append(s.jobs, j)
	}
	s.jobs[i].users++
	return s.jobs[i]
}

func (s *shelf) put(j *job) {
	s.mu.Lock()
	defer s.mu.Unlock()
	j.users--
	s.sweep(stopped)
}

// stop ends the tasks about something.
func (s *shelf) stop(about string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, j := range s.jobs {
		if j.about == about {
			j.stop()
		}
	}
	s.sweep(stopped)
}

func (s *shelf) clear() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.sweep(func(*job) bool { return true })
}

func stopped(j *job) bool { return j.wanted.Err() != nil }

// sweep closes those of the chosen jobs that no task is using.
func (s *shelf) sweep(chosen func(*job) bool) {
	s.jobs = slices.DeleteFunc(s.jobs, func(j *job) bool {
		if j.users > 0 || !chosen(j) {
			return false
		}
		if j.stop(); j.work != nil {
			j.work.Close()
		}
		return true
	})
}

// open builds or loads the tables of a slice's plan, and makes sure that this process searches as the coordinator would.
func (j *job) open(ctx context.Context, engine *optimal.Engine, s *slice) (*optimal.Work, error) {
	j.once.Do(func() {
		var tables uint32
		if j.work, j.err = engine.Open(ctx, s.Plan, new(search.Status)); j.err == nil {
			tables, j.err = j.work.TableSum(ctx)
		}
		switch {
		case errors.Is(j.err, optimal.ErrMismatch):
			j.err = refusal{fmt.Errorf("its tables or its search differ from the coordinator's: %w", j.err)}
		case errors.Is(j.err, cache.ErrNoRoom):
			j.err = refusal{errors.New("the coordinator's tables do not fit in half of its --memory")}
		case j.err == nil && tables != s.Tables:
			j.err = refusal{fmt.Errorf("its tables differ from the coordinator's (checksum %08x, not %08x): run taquin tables clear on both", tables, s.Tables)}
		}
	})
	return j.work, j.err
}
