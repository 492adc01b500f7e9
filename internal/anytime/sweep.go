package anytime

// sweep guides a beam by the model once tiles are near home. It can also
// pull the blank to a cursor, so that the board is finished line by line.
type sweep struct {
	*puzzle
	model *model
	sight [len(sight)]cell
	// By displacement, counted from -wallward:
	kind, course []uint8
	cost         []int32

	// crowded says that tiles were astray all over, and not only along a trail that the blank could follow back.
	crowded bool
	cursor  cell
	pull    int32 // the score of each step that the blank is outside the cursor's radius
	due     int32 // the tiles of the stops before this one count extra
}

const (
	cursorRadius = 3
	dueStops     = 4
	dueScore     = modelUnit / 2 // for each step from home
	// thawed is how many finished stops the blank may still enter, as it must at the end of a line.
	thawed = 3
	// restless is the levels without progress after which the blank is kept out of what is finished, on any board.
	restless = 40
)

// newSweep adds tilt to the weight of squared distances, so that searches can be made to differ.
func newSweep(p *puzzle, m *model, tilt int32) *sweep {
	centre := p.wallward()
	s := &sweep{puzzle: p, model: m, kind: make([]uint8, 2*centre+1), course: make([]uint8, 2*centre), cost: make([]int32, 2*centre)}
	for i, v := range sight {
		s.sight[i] = v.y<<p.shift + v.x
	}
	s.kind[2*centre] = wallKind
	for y := int32(1 - p.size.Height); int(y) < p.size.Height; y++ {
		for x := int32(1 - p.size.Width); int(x) < p.size.Width; x++ {
			v, at := vector{x, y}, centre+y<<p.shift+x
			s.kind[at], s.course[at], s.cost[at] = v.class(kindLimit), v.class(courseLimit), tilt*(x*x+y*y)
			for i, amount := range single(v) {
				s.cost[at] += amount * int32(m.weights[i])
			}
		}
	}
	return s
}

// aim moves the cursor to a stop, and returns the stop before which the blank has no more to do.
//
// Left alone, the model would leave patches behind, which cost much to go back to. So the pull grows with
// the crowded area that remains, in hundredths of a small one, and with the levels that the beam has been idle.
func (s *sweep) aim(cursor int32, crowd, idle int) (frozen int32) {
	s.cursor, s.pull, s.due = s.order[cursor].cell, int32(min(crowd/2, modelUnit*3/4)), 0
	if crowd > 100 {
		s.pull, s.due = s.pull+int32(3*idle), cursor+dueStops
		return max(cursor-thawed, 0)
	}
	if s.pull += int32(8 * idle); idle > restless {
		return max(cursor-thawed, 0)
	}
	return 0
}

func (s *sweep) rate(blank cell, moves []child) {
	if len(moves) > 3 { // only at the root
		s.rate(blank, moves[3:])
		moves = moves[:3]
	}
	centre := s.wallward()
	changes := [3]*change{&s.model.changes[0][0], &s.model.changes[0][0], &s.model.changes[0][0]}
	for i, c := range moves {
		from := blank + s.steps[c.move()]
		changes[i] = &s.model.changes[c.move()][s.course[centre+s.tile[from]-from]]
	}
	var sums [3]int32
	sums[0], sums[1], sums[2] = s.sumPairs(blank, changes[0], changes[1], changes[2])
	for i := range moves {
		c := &moves[i]
		from := blank + s.steps[c.move()]
		tile := s.tile[from]
		c.score += sums[i] + s.cost[centre+tile-blank] - s.cost[centre+tile-from]
		if s.rank[tile] < s.due {
			c.score += dueScore * (s.distance(blank, tile) - s.distance(from, tile))
		}
		c.rank = c.score + s.pull*max(s.distance(from, s.cursor)-cursorRadius, 0)
	}
}

// sumPairs looks at the cells in sight once, for three moves.
func (s *sweep) sumPairs(blank cell, a, b, c *change) (sumA, sumB, sumC int32) {
	centre, tiles, kindOf := s.wallward(), s.tile, s.kind
	for i, offset := range &s.sight {
		at := blank + offset
		kind := kindOf[centre+tiles[at]-at] % kindSlots
		sumA, sumB, sumC = sumA+int32(a[i][kind]), sumB+int32(b[i][kind]), sumC+int32(c[i][kind])
	}
	return sumA, sumB, sumC
}
