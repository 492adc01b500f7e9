package anytime

import "github.com/taquin/taquin/board"

// A descent is one search from start to goal, as wide as its meter allows:
// a beam under drift, the same under sweep, and construction wherever those fail.
type descent struct {
	meter
	*beam
	widest int
	tilt   int32

	solution board.Moves
	found    bool
}

const (
	// narrowest is the least width at which a beam under drift keeps moving.
	narrowest = 4
	// sweepShare is how many times wider the beam is under sweep, where width pays more.
	sweepShare = 4
	// glance is the number of levels between two looks at the best board.
	glance = 8
	// A guide has stalled after this many epochs, or levels, without progress.
	driftPatience, sweepPatience = 100, 200
)

// run finds a solution, unless it is halted too far from one.
func (d *descent) run(start, goal board.Board, backward bool) {
	if backward {
		start, goal = goal, start
	}
	d.puzzle, d.beam.halted = newPuzzle(start, goal), d.meter.halted
	d.spent += ticksPerDescent + int64(len(d.order))*ticksPerCellSetUp
	if d.drift() {
		d.sweep()
	}
	searched := d.moves.Len()
	d.found = d.build(d.meter.halted)
	d.spent += int64(d.moves.Len()-searched) * ticksPerBuiltMove
	if d.solution = d.moves; backward && d.found {
		d.solution = d.moves.Inverse()
	}
}

// plan returns the width under sweep that will use up the meter, or zero if there is only time to construct.
func (d *descent) plan(work task) int {
	left := d.left()
	if left < work.buildTicks() || d.meter.halted() {
		return 0
	}
	width := (left - work.ticks(0)) / (work.ticks(1) - work.ticks(0))
	return int(max(narrowest*sweepShare, min(width, int64(d.widest))))
}

// advanceBy runs some levels. If they all go deeper, it leaves the board at the best leaf.
func (d *descent) advanceBy(levels, width int, ticksPerLeaf int64, each func()) (result outcome) {
	nodes, unchecked := 0, 0
	for level := 0; level < levels && result == deeper; level++ {
		result = d.advance(width)
		nodes += len(d.children)
		d.spent += ticksPerLevel + int64(len(d.kept))*ticksPerLeaf
		if unchecked += len(d.kept); unchecked >= haltInterval && result == deeper {
			if unchecked = 0; d.meter.halted() {
				result = exhausted
			}
		}
		each()
	}
	if d.bounds.Count(int64(nodes)); result == deeper {
		d.goTo(d.best().leaf())
	}
	return result
}

// drift brings the tiles near home. It reports whether there is time to go on.
func (d *descent) drift() (inTime bool) {
	work := task{d.size, d.manhattan(d.order), len(d.order)}
	if work.distance <= work.handover() {
		return true
	}
	g, epoch := newDrift(d.puzzle), max(work.area/20, glance)
	d.restart(d.puzzle, g)
	defer d.settle()
	for least, idle := work.distance, 0; work.distance > work.handover() && idle < driftPatience; idle++ {
		width := d.plan(work)
		if width == 0 {
			return false
		}
		if d.advanceBy(epoch, width/sweepShare, ticksPerDriftLeaf, g.warm) != deeper {
			d.settle()
			d.restart(d.puzzle, g)
		}
		if work.distance = g.update(idle); work.distance < least {
			least, idle = work.distance, -1
		}
	}
	return true
}

// sweep finishes the board, if there is time. Construction takes it past each stall.
func (d *descent) sweep() {
	g := newSweep(d.puzzle, fitted(), d.tilt)
	for !d.solved() {
		d.restart(d.puzzle, g)
		furthest, inTime := d.follow(g)
		if d.settle(); !inTime {
			return
		}
		d.spent += int64(len(d.order)) * ticksPerCellScanned
		for d.placeNext(); d.placed <= furthest && !d.solved(); {
			d.placeNext()
		}
	}
}

// follow runs the beam until it arrives or stalls, with a cursor on the
// first stop that is astray. It returns the furthest that the cursor came.
func (d *descent) follow(g *sweep) (furthest int32, inTime bool) {
	width, crowd, lowest := 0, 0, 0
	for level, idle, replan := 0, 0, 0; idle < sweepPatience && d.goalHash != 0; level, idle = level+glance, idle+glance {
		// Some leaves have not finished all that is frozen, but none is behind by a line.
		behind := max(d.frozen-int32(d.size.Width+d.size.Height), 0)
		cursor := d.firstAstray(behind)
		if level >= replan {
			work := task{d.size, d.manhattan(d.order[behind:]), len(d.order) - int(cursor)}
			if width = d.plan(work); width == 0 {
				return furthest, false
			}
			replan = level + work.area/64
			if g.crowded = g.crowded || work.distance > work.area; g.crowded {
				crowd = 100 * work.area / work.smallArea()
			}
		}
		if score := d.base + int(d.best().score); cursor > furthest || score < lowest && crowd <= 100 {
			furthest, lowest, idle = max(furthest, cursor), min(lowest, score), 0
		}
		d.frozen = g.aim(cursor, crowd, idle)
		if d.advanceBy(glance, width, ticksPerSweepLeaf, func() {}) != deeper {
			break
		}
	}
	return furthest, !d.meter.halted()
}
