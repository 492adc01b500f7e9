package taquin

import (
	"context"
	"time"

	"github.com/taquin/taquin/board"
)

const defaultTime = time.Second

// ProvedByDefault reports whether [Solver.Solve] proves boards of this size when given no limit.
func ProvedByDefault(size board.Size) bool {
	return size.Cells() <= 12 || max(size.Width, size.Height) <= 4
}

// timeFor is the time that a board of this size gets, or zero for no limit.
func (o *Options) timeFor(size board.Size) time.Duration {
	if o.Time == 0 && !o.Optimal && o.Effort == 0 && !ProvedByDefault(size) {
		return defaultTime
	}
	return o.Time
}

// searchFor runs a search until limit after began, less the time kept back for what follows. Zero sets no limit.
// The search's error stands only if it is not the end of that time, and the search has not settled the board.
func searchFor(ctx context.Context, began time.Time, limit, keptBack time.Duration, search func(context.Context) error, settled func() bool) error {
	limited := ctx
	if limit > 0 {
		var cancel context.CancelFunc
		limited, cancel = context.WithDeadline(ctx, began.Add(limit-keptBack))
		defer cancel()
	}
	switch err := search(limited); {
	case settled():
		return nil
	case limited.Err() != nil:
		return ctx.Err()
	default:
		return err
	}
}
