//go:build unix

package main

import (
	"cmp"
	"os"
	"testing"
	"time"

	"github.com/taquin/taquin/internal/testkit"
)

// BenchmarkTwoWorkers times one of Korf and Felner's boards on two local threads, then on two workers of one thread.
// Each time is from the start of the process to its end, with the tables on disk. TAQUIN_BOARD picks another board.
func BenchmarkTwoWorkers(b *testing.B) {
	id := testkit.Int(b, cmp.Or(os.Getenv("TAQUIN_BOARD"), "46"))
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
		workers := []*process{r.worker(url), r.worker(url)}
		shared, sharedNodes := timed(coordinator, began)
		for _, worker := range workers {
			worker.kill()
		}
		b.ReportMetric(local, "local-s")
		b.ReportMetric(shared, "cluster-s")
		b.ReportMetric(100*local/shared, "%-of-local")
		b.ReportMetric(sharedNodes/localNodes, "node-ratio")
	}
}
