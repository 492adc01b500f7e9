package web

import (
	"cmp"
	"time"

	"github.com/taquin/taquin"
	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/exact"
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

func (s *Server) options(f workFields) (options taquin.Options, err error) {
	if options.Metric, err = board.ParseMetric(cmp.Or(f.Metric, board.SingleTile.String())); err != nil {
		return options, badRequestf("%w", err)
	}
	options.Optimal, options.NoCheckpoint = f.Optimal, true // or every abandoned proof would leave a file
	options.Time, err = s.parseTime(f.Time)
	return options, err
}

// laneFor foresees how long a search may take.
func (s *Server) laneFor(goal board.Board, options *taquin.Options) *lane {
	usual, provable := goal.Plain() && options.Metric == board.SingleTile, taquin.ProvedByDefault(goal.Size())
	switch {
	case usual && goal.Size().Cells() <= exact.MaxCells:
		return s.lanes.instant
	case options.Time > 0 && options.Time <= shortTime, usual && provable:
		return s.lanes.short
	case provable:
		return s.lanes.variant
	case options.Time == 0 && !options.Optimal:
		return s.lanes.short
	}
	return s.lanes.long
}

// admitSearch waits for a place in the lane, and starts the search's clock.
func (s *Server) admitSearch(c *call, l *lane) error {
	err := c.enter(l)
	if err == nil {
		c.stopAfter(s.config.MaxTime)
	}
	return err
}
