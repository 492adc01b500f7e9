package web

import (
	"context"
	"net/http"
	"sync/atomic"
	"time"
)

// lanes keeps apart requests of different cost, so that the slow never hold up the fast.
type lanes struct {
	instant *lane // no search, or a board so small that it has a complete table
	short   *lane // searches of about a second at most
	variant *lane // proofs on small boards under another metric or a loose goal, which take seconds
	long    *lane
	lab     *lane // which share the lab's memory equally
	upload  *lane // requests with a large body, on top of their other lane
}

func newLanes(threads int) lanes {
	const patient, brief = 30 * time.Second, time.Second // brief is enough for a cancelled search to leave
	threads = max(threads, 2)
	return lanes{
		instant: newLane("small requests", 2*threads, patient),
		short:   newLane("short searches", 2*threads, patient),
		variant: newLane("searches under other rules", threads, patient),
		long:    newLane("long searches", threads, brief),
		lab:     newLane("lab searches", labLane, patient),
		upload:  newLane("large requests", 4, networkTime/2),
	}
}

// searches is the most that run at once, beside the instant ones.
func (l *lanes) searches() int {
	return cap(l.short.slots) + cap(l.variant.slots) + cap(l.long.slots) + cap(l.lab.slots)
}

// maxWaiting is the longest queue for one lane.
const maxWaiting = 128

// A lane lets some requests run at once, and others wait their turn for a while.
type lane struct {
	name     string
	slots    chan struct{}
	patience time.Duration
	waiting  atomic.Int64
}

func newLane(name string, slots int, patience time.Duration) *lane {
	return &lane{name: name, slots: make(chan struct{}, slots), patience: patience}
}

func (l *lane) enter(ctx context.Context) error {
	select {
	case l.slots <- struct{}{}:
		return nil
	default:
	}
	defer l.waiting.Add(-1)
	if l.waiting.Add(1) <= maxWaiting {
		select {
		case l.slots <- struct{}{}:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(l.patience):
		}
	}
	return refusef(http.StatusServiceUnavailable, "the server is busy with %d %s, which is its limit: try again soon", cap(l.slots), l.name)
}

func (l *lane) leave() { <-l.slots }
