package anytime

import (
	"cmp"
	"context"
	"math"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/search"
)

// A campaign spends a budget on one board, in rounds of descents that run side by side.
// Under Effort, nothing that it does depends on the clock, the threads, the memory or what others offer.
type campaign struct {
	meter
	start, goal board.Board
	best        board.Moves
	found       bool

	crew   *search.Crew
	beams  []beam // by worker, so that their memory is used again
	lanes  int    // descents in a round
	widest int
	serial int // counts the descents, so that each can differ from the others
}

const (
	// growth is how many times more work each round does than the one before.
	growth = 8
	// widestBeam bounds the part of a level that cannot be interrupted.
	widestBeam = 1 << 19
	// tilts is how many versions of the model there are. They are all about as good.
	tilts = 16
	// Effort needs a plan that any machine can follow.
	effortLanes, effortWidth = 2, 1 << 15
	// bytesPerCell covers a descent's tables, on a grid of up to four times the board's cells.
	bytesPerCell = 200
)

func newCampaign(ctx context.Context, start, goal board.Board, bounds *search.Bounds, budget Budget) *campaign {
	c := &campaign{start: start, goal: goal, crew: budget.Crew, lanes: budget.Crew.Size(), widest: widestBeam}
	c.meter = meter{ctx: ctx, bounds: bounds, began: time.Now(), deadline: budget.Deadline, quota: math.MaxInt64}
	// Besides its beam, a descent has tables by cell, and a solution that may be as long as a constructed one.
	fixed := bytesPerCell*int64(start.Size().Cells()) + 3*int64(board.Manhattan(start, goal))
	memory := cmp.Or(budget.Memory, math.MaxInt64)
	if budget.Effort > 0 {
		c.deadline, c.quota = time.Time{}, min(int64(budget.Effort), math.MaxInt32)*ticksPerEffort
		if c.lanes, c.widest = effortLanes, effortWidth; memory < effortLanes*(fixed+effortWidth*bytesPerLeaf) {
			c.crew = search.NewCrew(1)
		}
	} else {
		lanes := max(1, min(int64(c.lanes), memory/(2*fixed+1<<20)))
		c.lanes, c.widest = int(lanes), int(max(narrowest*sweepShare, min(widestBeam, (memory/lanes-fixed)/bytesPerLeaf)))
	}
	c.beams = make([]beam, c.crew.Size())
	return c
}

// share returns the ticks that each lane can still have.
func (c *campaign) share() int64 {
	if c.deadline.IsZero() {
		return (c.quota - c.spent) / int64(c.lanes)
	}
	return int64(time.Until(c.deadline))
}

func (c *campaign) offer(moves board.Moves) {
	if !c.found || moves.Len() < c.best.Len() {
		c.best, c.found = moves, true
		c.bounds.Offer(moves)
	}
}

// solve runs ever wider descents over the whole way. The last takes nearly all that is left, unless it cannot be so wide.
func (c *campaign) solve() {
	work := task{c.start.Size(), board.Manhattan(c.start, c.goal), c.start.Size().Cells()}
	if c.share() < work.buildTicks() {
		return
	}
	least, most := work.ticks(narrowest*sweepShare), work.ticks(c.widest)
	ticks, rounds := min(most, c.share()/growth*(growth-1)), 1
	for ; ticks/growth >= least; ticks /= growth {
		rounds++
	}
	for ; rounds > 0 && !c.halted(); rounds, ticks = rounds-1, ticks*growth {
		if rounds == 1 {
			ticks = min(2*most, c.share())
		}
		if moves, ok := c.race(c.start, c.goal, ticks); ok {
			c.offer(moves)
		}
	}
}

// race gives each lane some ticks to get from one board to another, and returns the shortest way found.
// Every other descent goes backward, and each pair has its own tilt, so they seldom agree.
func (c *campaign) race(from, to board.Board, ticks int64) (shortest board.Moves, found bool) {
	c.spent += int64(from.Size().Cells()) * ticksPerCellScanned
	from, to = crop(from, to)
	lanes, began := make([]descent, c.lanes), time.Now()
	c.crew.Each(len(lanes), func(worker, i int) bool {
		d, serial := &lanes[i], c.serial+i
		*d = descent{meter: meter{ctx: c.ctx, bounds: c.bounds, began: time.Now(), quota: ticks}, beam: &c.beams[worker], widest: c.widest}
		if !c.deadline.IsZero() {
			d.deadline = began.Add(min(time.Duration(ticks), c.deadline.Sub(began)))
		}
		if d.tilt = int32(serial / 2 * 5 % tilts); d.meter.halted() {
			return false
		}
		d.run(from, to, serial%2 == 1)
		return true
	})
	for _, d := range lanes {
		c.spent += d.spent
		if d.found && (!found || d.solution.Len() < shortest.Len()) {
			shortest, found = d.solution, true
		}
	}
	c.serial += len(lanes)
	return shortest, found
}
