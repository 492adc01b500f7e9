package anytime

// sweep guides a beam by the model once tiles are near home. It can also
// pull the blank to a cursor, so that the board is finished line by line.
type sweep struct {
	*puzzle
	model *model
	sight []cell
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
	for _, v := range m.sight {
		s.sight = append(s.sight, v.y<<p.shift+v.x)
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
	s.cursor, s.pull, s.due = s.order[cursor].cell, int32(min(crowd/2, modelUnit*3/4)+3*idle), 0
	if crowd > 100 {
		s.due = cursor + dueStops
	} else if idle <= restless {
		return 0
	}
	return max(cursor-thawed, 0)
}

func (s *sweep) rate(blank cell, moves []child) {
	var around [256]uint8
	centre, tiles, kind := s.wallward(), s.tile, s.kind
	for i, offset := range s.sight {
		c := blank + offset
		around[uint8(i)] = kind[centre+tiles[c]-c]
	}
	for i := range moves {
		c := &moves[i]
		m := c.move()
		from := blank + s.steps[m]
		home := centre + tiles[from]
		score := c.score + s.cost[home-blank] - s.cost[home-from]
		change := &s.model.change[m][s.course[home-from]]
		for j, seen := range &s.model.touched[m] {
			score += int32(change[j][around[seen]%kindSlots])
		}
		if tile := tiles[from]; s.rank[tile] < s.due {
			score += dueScore * (s.distance(blank, tile) - s.distance(from, tile))
		}
		c.score, c.rank = score, score+s.pull*max(s.distance(from, s.cursor)-cursorRadius, 0)
	}
}
