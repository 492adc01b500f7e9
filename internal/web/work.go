package web

import (
	"context"
	"os"
	"time"

	"github.com/taquin/taquin"
	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/exact"
	"github.com/taquin/taquin/internal/optimal"
)

// shortTime is the most that a request may ask for and still count as short.
const shortTime = time.Second

// workFields are the part of a request that says how hard to work.
type workFields struct {
	Optimal bool   `json:"optimal"`
	Time    string `json:"time"`
	Metric  string `json:"metric"`
}

// parseTime reads the time that a request asks for. It is zero if the text is empty.
func (s *Server) parseTime(text string) (time.Duration, error) {
	if text == "" {
		return 0, nil
	}
	d, err := time.ParseDuration(text)
	if err != nil || d <= 0 {
		return 0, badRequestf(`write a time above zero, with its unit, such as "200ms" or "10s"`)
	}
	if d > s.config.MaxTime {
		return 0, beyondLimitf("the time is above the server's limit of %v: start it with a higher --max-time", s.config.MaxTime)
	}
	return d, nil
}

// laneFor foresees how long a search may take.
func (s *Server) laneFor(size board.Size, f workFields) *lane {
	limit, _ := s.parseTime(f.Time) // admitSearch reports a fault
	switch {
	case size.Cells() <= exact.MaxCells:
		return s.lanes.instant
	case taquin.ProvedByDefault(size), limit <= shortTime && (limit > 0 || !f.Optimal):
		return s.lanes.short
	}
	return s.lanes.long
}

// admitSearch waits for a place in the lane, and starts the search's clock.
func (s *Server) admitSearch(c *call, l *lane, f workFields) (options taquin.Options, err error) {
	if f.Metric != "" && f.Metric != "stm" {
		return options, badRequestf("only the metric stm is supported")
	}
	options.Optimal = f.Optimal
	if options.Time, err = s.parseTime(f.Time); err != nil {
		return options, err
	}
	if err := c.enter(l); err != nil {
		return options, err
	}
	c.stopAfter(s.config.MaxTime)
	return options, nil
}

// withoutCheckpoints sends checkpoints where no file can be made. Otherwise every abandoned proof would leave one.
func withoutCheckpoints(ctx context.Context) context.Context {
	return optimal.WithDelegate(ctx, optimal.Delegate{Run: optimal.RunHere, Checkpoints: os.DevNull})
}
