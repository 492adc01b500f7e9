package taquin

import (
	"sync"
	"time"

	"github.com/taquin/taquin/internal/search"
)

const progressEvery = 100 * time.Millisecond

// watch reports progress, if report is not nil, until stop returns.
func watch(report func(Progress), status *search.Status, result func() Result) (stop func()) {
	if report == nil {
		return func() {}
	}
	var (
		mu    sync.Mutex
		timer *time.Timer // nil once stopped
	)
	mu.Lock()
	defer mu.Unlock()
	timer = time.AfterFunc(progressEvery/10, func() { // the first answer should show at once
		mu.Lock()
		defer mu.Unlock()
		if timer != nil {
			progress := Progress{Result: result()}
			progress.Task, progress.Done, progress.Left = status.Task()
			report(progress)
			timer.Reset(progressEvery)
		}
	})
	return func() {
		mu.Lock()
		defer mu.Unlock()
		timer.Stop()
		timer = nil
	}
}
