package anytime

import (
	"context"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/search"
)

// Work is counted in ticks, of about a nanosecond on one core of a recent machine.
const (
	ticksPerEffort      = 100e6
	ticksPerBuiltMove   = 14
	ticksPerLevel       = 250
	ticksPerDriftLeaf   = 60
	ticksPerSweepLeaf   = 110
	ticksPerDescent     = 20000
	ticksPerCellScanned = 20
	ticksPerCellSetUp   = 150
	ticksBeforeTrusted  = 2e6 // work after which the measured speed outweighs the assumed one
)

// A meter tells one search how much more work it can afford.
type meter struct {
	ctx    context.Context
	bounds *search.Bounds
	// The search has from began until deadline or, if that is zero, quota ticks.
	began, deadline time.Time
	quota, spent    int64
}

// left returns the ticks that remain. Against a deadline, it goes by the speed so far and keeps a little in hand.
func (m *meter) left() int64 {
	if m.deadline.IsZero() {
		return m.quota - m.spent
	}
	now := time.Now()
	speed := float64(m.spent+ticksBeforeTrusted) / float64(now.Sub(m.began)+ticksBeforeTrusted)
	return int64(speed * float64(m.deadline.Sub(now)-m.deadline.Sub(m.began)/64))
}

func (m *meter) halted() bool {
	return m.ctx.Err() != nil || m.bounds.Settled() || !m.deadline.IsZero() && time.Now().After(m.deadline)
}

// A task is what is left to do on a board: a Manhattan distance, spread over an area.
type task struct {
	size           board.Size
	distance, area int
}

// smallArea is the most cells that the model can finish in any order that it likes.
func (t task) smallArea() int { return 10 * min(t.size.Width, t.size.Height, 10) }

// handover is the distance at which drift gives way to sweep.
func (t task) handover() int { return 2*t.size.Cells() + t.smallArea()*3/2 }

// ticks predicts the work of a descent, for its width under sweep.
func (t task) ticks(width int) int64 {
	near := min(t.distance, t.handover())
	inOrder := min(near, 2*max(t.area-t.smallArea()/2, 0)) // takes twice the moves
	spare := 8 + min(t.area, 180)*min(t.area, 180)/128     // for a patch that is left over
	drifting, sweeping := int64(t.distance-near)*7/5, int64((near+inOrder)*7/5+spare)
	return (drifting+sweeping)*ticksPerLevel + (drifting*ticksPerDriftLeaf/sweepShare+sweeping*ticksPerSweepLeaf)*int64(width)
}

// buildTicks predicts the work of construction.
func (t task) buildTicks() int64 { return int64(4*t.distance+10*t.area) * ticksPerBuiltMove }
