package anytime

import "github.com/taquin/taquin/board"

// drift guides a beam while tiles are far from home. It lowers the sum of their squared
// distances, which carries many tiles the right way at once and leaves none behind.
//
// Tiles drift inward on the whole, so that sum alone would drive the blank into a corner and
// keep it there. A potential on the blank's cell cancels the slope, as well as one can by least
// squares. What is left is what the blank can gain by going round in loops.
//
// Two small terms keep the blank moving on: its cell warms, and a wind blows towards the worst tile.
type drift struct {
	*puzzle
	first     cell
	potential []int32 // by cell
	sources   []int32 // by cell: the slopes to its neighbours, summed
	// The slope that the potential has yet to cancel, summed over the edges into each column and each row.
	rightward, downward []int32

	warmth, wind int32
	worst        cell
}

// driftUnit is the score of a squared distance of one.
const driftUnit = 256

func newDrift(p *puzzle) *drift {
	d := &drift{puzzle: p, first: p.cellOf(0), potential: make([]int32, len(p.tile)), sources: make([]int32, len(p.tile))}
	d.rightward, d.downward = make([]int32, p.size.Width), make([]int32, p.size.Height)
	for range 3 {
		d.update(0)
	}
	return d
}

func (d *drift) rate(blank cell, moves []child) {
	for i := range moves {
		c := &moves[i]
		m := c.move()
		from := blank + d.steps[m]
		home := d.tile[from]
		astray := (d.x(home)-d.x(from))*headings[m].x + (d.y(home)-d.y(from))*headings[m].y
		c.score += (2*astray + 1) * driftUnit
		c.rank = c.score + d.potential[from] + d.wind*d.distance(from, d.worst)
	}
}

// warm raises the potential under the blank. The next updates smooth that away.
func (d *drift) warm() { d.potential[d.blank] += d.warmth }

// update fits the guide to the board as it now is, and returns its Manhattan distance.
// The wind rises with the number of updates that have seen no progress.
func (d *drift) update(idle int) (distance int) {
	furthest := int32(0)
	for _, s := range d.order {
		dx, dy := abs(d.x(s.cell)-d.x(d.tile[s.cell])), abs(d.y(s.cell)-d.y(d.tile[s.cell]))
		if s.cell != d.blank {
			if distance += int(dx + dy); dx*dx+dy*dy > furthest {
				furthest, d.worst = dx*dx+dy*dy, s.cell
			}
		}
	}
	// A move gains about as much as tiles are far from home, so these go by that too.
	d.warmth = int32(driftUnit * int64(distance) / int64(len(d.order)))
	oblong := max(d.size.Width/d.size.Height, d.size.Height/d.size.Width) // a corridor needs more wind
	d.wind = d.warmth * int32(min(1+oblong/12, 6)+2*min(idle, 30)) / 20
	// The potential solves a Poisson equation. The last solution is near enough for a few sweeps to do.
	d.measure()
	d.level()
	for range 3 {
		d.smooth()
	}
	return distance
}

// measure finds the slope across each edge: half the difference between the blank's costs one way and the other.
func (d *drift) measure() {
	tile, sources, down := d.tile, d.sources, d.steps[board.Down]
	if tile[d.blank] = tile[d.blank+1]; d.rank[d.blank+1] == wall { // any tile from nearby will do
		tile[d.blank] = tile[d.blank-1]
	}
	clear(sources)
	clear(d.rightward)
	clear(d.downward)
	for y := range d.downward {
		row := d.first + cell(y)*down
		for x := range d.rightward[1:] {
			c := row + cell(x)
			slope := (d.x(tile[c]) + d.x(tile[c+1]) - 2*d.x(c) - 1) * driftUnit
			sources[c], sources[c+1] = sources[c]+slope, sources[c+1]-slope
			d.rightward[x+1] += slope + d.potential[c+1] - d.potential[c]
		}
		for c := row; y > 0 && c < row+cell(d.size.Width); c++ {
			slope := (d.y(tile[c-down]) + d.y(tile[c]) - 2*d.y(c) + 1) * driftUnit
			sources[c-down], sources[c] = sources[c-down]+slope, sources[c]-slope
			d.downward[y] += slope + d.potential[c] - d.potential[c-down]
		}
	}
}

// level cancels the mean slope into each column and each row, which smoothing would take longest to do.
func (d *drift) level() {
	width, height := int32(d.size.Width), int32(d.size.Height)
	d.rightward[0], d.downward[0] = d.potential[d.first], 0 // keeps the potential near zero
	for x := range width - 1 {
		d.rightward[x+1] = d.rightward[x] + d.rightward[x+1]/height
	}
	for y := range height {
		if y > 0 {
			d.downward[y] = d.downward[y-1] + d.downward[y]/width
		}
		row := d.potential[d.first+y<<d.shift:][:width]
		for x, rise := range d.rightward {
			row[x] -= rise + d.downward[y]
		}
	}
}

// smooth is one sweep of over-relaxation. The wall mirrors the cells next to it, so nothing flows through it.
func (d *drift) smooth() {
	potential, width, down := d.potential, cell(d.size.Width), d.steps[board.Down]
	last := d.first + cell(d.size.Height-1)*down
	copy(potential[d.first-down:][:width], potential[d.first:])
	copy(potential[last+down:][:width], potential[last:])
	for row := d.first; row <= last; row += down {
		here, sources := potential[row:][:width+1], d.sources[row:][:width]
		above, below := potential[row-down:][:width], potential[row+down:][:width]
		left := here[0]
		here[width] = here[width-1]
		for x, source := range sources {
			left = here[x] + (above[x]+below[x]+here[x+1]+source-4*here[x]+left)*7>>4
			here[x] = left
		}
	}
}
