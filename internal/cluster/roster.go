package cluster

import (
	"encoding/json"
	"maps"
	"sync"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/taquin/taquin/internal/report"
)

const greetEvery = time.Second

// A roster lists the workers that have been heard from lately. It serves to report progress and to size tasks, never to prove.
type roster struct {
	*Config
	patience time.Duration
	own      string // the worker in this process

	mu      sync.Mutex
	workers map[string]presence
}

type presence struct {
	threads int
	heard   time.Time
}

func (r *roster) hear(m *nats.Msg) {
	var g greeting
	if json.Unmarshal(m.Data, &g) != nil {
		return
	}
	r.mu.Lock()
	_, known := r.workers[g.Worker]
	if r.workers[g.Worker] = (presence{g.Threads, time.Now()}); g.Threads <= 0 {
		delete(r.workers, g.Worker)
	}
	r.mu.Unlock()
	switch {
	case g.Refusal != "":
		r.sayf("worker %s is refused: %s", g.Worker, g.Refusal)
	case g.Worker == r.own:
	case g.Threads > 0 && !known:
		r.sayf("worker %s joined with %s", g.Worker, report.Count(g.Threads, "thread"))
	case g.Threads <= 0 && known:
		r.sayf("worker %s left", g.Worker)
	}
}

func (r *roster) count() (workers, threads int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	maps.DeleteFunc(r.workers, func(_ string, p presence) bool { return time.Since(p.heard) > r.patience })
	for _, p := range r.workers {
		threads += p.threads
	}
	return len(r.workers), threads
}
