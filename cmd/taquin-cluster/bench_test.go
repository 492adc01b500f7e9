//go:build unix

package main

import (
	"cmp"
	"encoding/json"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/taquin/taquin/internal/cache"
	"github.com/taquin/taquin/internal/optimal"
	"github.com/taquin/taquin/internal/search"
	"github.com/taquin/taquin/internal/testkit"
)

// BenchmarkTwoWorkers times one of Korf and Felner's boards on two local threads, then on two workers of one thread.
// Each time is from the start of the process to its end, with the tables on disk. TAQUIN_BOARD picks another board.
func BenchmarkTwoWorkers(b *testing.B) {
	id := testkit.Int(b, cmp.Or(os.Getenv("TAQUIN_BOARD"), "17"))
	c, r := testkit.Cases(b, "korf_felner50.tsv")[id-1], newRig(b)
	board := []string{c.Start.String(), "--goal", "blank-first", "--json"}
	r.start("taquin", "tables", "build", "--size", "5x5", "--goal", "blank-first").wait(0)

	timed := func(p *process, began time.Time) (seconds, nodes float64) {
		<-p.exited
		seconds, got := time.Since(began).Seconds(), p.answers(0)[0]
		if got.Length != c.Optimal || !got.Optimal {
			b.Fatalf("got %+v, want %d moves", got, c.Optimal)
		}
		return seconds, float64(got.Nodes)
	}
	for b.Loop() {
		began := time.Now()
		local, localNodes := timed(r.start("taquin", append([]string{"solve", "--optimal", "--threads", "2"}, board...)...), began)

		began = time.Now()
		coordinator, url := r.coordinator(anyPort, append(board, "--state", b.TempDir())...)
		rounds := r.observe(url).timeRounds()
		workers := []*process{r.worker(url), r.worker(url)}
		shared, sharedNodes := timed(coordinator, began)
		for _, worker := range workers {
			worker.kill()
		}
		b.ReportMetric(local, "local-s")
		b.ReportMetric(shared, "cluster-s")
		b.ReportMetric(100*local/shared, "%-of-local")
		b.ReportMetric(sharedNodes/localNodes, "node-ratio")
		rounds.report(r, shared, len(workers))
	}
}

// rounds is when a run's lengths were with the workers.
type rounds struct {
	mu             sync.Mutex
	began          time.Time // zero between lengths
	out            time.Duration
	lengths, tasks int
	plan           optimal.Plan // the last
}

func (o *observer) timeRounds() *rounds {
	r := new(rounds)
	_, err := o.conn.Subscribe("taquin.>", func(m *nats.Msg) {
		r.mu.Lock()
		defer r.mu.Unlock()
		var task struct{ Slice struct{ Plan *optimal.Plan } }
		switch {
		case m.Subject == "taquin.stop" && !r.began.IsZero():
			r.out, r.began = r.out+time.Since(r.began), time.Time{}
		case strings.HasPrefix(m.Subject, "taquin.tasks."):
			if r.tasks++; r.began.IsZero() && json.Unmarshal(m.Data, &task) == nil && task.Slice.Plan != nil {
				r.began, r.lengths, r.plan = time.Now(), r.lengths+1, *task.Slice.Plan
			}
		}
	})
	if err != nil {
		o.Fatal(err)
	}
	return r
}

// report gives the terms of the estimate in docs/cluster.md.
func (r *rounds) report(rig rig, seconds float64, threads int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	b, engine := rig.TB.(*testing.B), optimal.New(cache.New(rig.cache, 0, search.NewCrew(1)))
	var open time.Duration
	for range 2 { // the second time, the tables are in memory
		began := time.Now()
		work, err := engine.Open(b.Context(), r.plan, new(search.Status))
		if err == nil {
			_, err = work.TableSum(b.Context())
		}
		if err != nil {
			b.Fatal(err)
		}
		open = time.Since(began)
		work.Close()
	}
	b.ReportMetric(seconds-r.out.Seconds(), "S-serial-s")
	b.ReportMetric(float64(threads)*r.out.Seconds(), "W-work-s")
	b.ReportMetric(open.Seconds(), "O-open-s")
	b.ReportMetric(float64(r.lengths), "L-lengths")
	b.ReportMetric(float64(r.tasks), "tasks")
}
