package cluster

import (
	"context"
	"fmt"
	"time"

	"github.com/taquin/taquin"
	"github.com/taquin/taquin/internal/report"
)

const progressEvery = 250 * time.Millisecond

func (c *Coordinator) headcount() string {
	workers, _ := c.roster.count()
	done, all := c.count()
	return fmt.Sprintf("%s, %d/%d tasks", report.Count(workers, "worker"), done, all)
}

// showProgress reports on the whole batch, through the earliest board that is out whole. A sliced board reports for itself.
func (c *Coordinator) showProgress(ctx context.Context) error {
	for sleep(ctx, progressEvery) {
		headcount := c.headcount()
		c.mu.Lock()
		var earliest *entry
		answered, all := c.arrivals-len(c.entries), c.arrivals
		for _, e := range c.entries {
			if e.arrival == c.arrivals {
				all += e.Expected
			}
			if e.progress != nil && (earliest == nil || e.arrival < earliest.arrival) {
				earliest = e
			}
		}
		if earliest != nil {
			p := taquin.Progress{Task: fmt.Sprintf("%s, %d/%d boards", headcount, answered, all), Done: float64(answered) / float64(all)}
			if answered > 0 {
				p.Left = time.Duration(float64(time.Since(c.began)) * (1 - p.Done) / p.Done)
			}
			earliest.progress(p)
		}
		c.mu.Unlock()
	}
	return nil
}
