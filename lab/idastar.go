package lab

import "math"

// deepen is IDA*: a depth-first search that turns back wherever g + h passes a limit.
// Each round raises the limit to the least g + h that was turned back, so it skips no solution.
func (s *search[S]) deepen() ([]S, error) {
	d := &descent[S]{search: s, path: []S{s.start}}
	for d.nextLimit = d.f(0, s.start); ; {
		d.limit, d.nextLimit = d.nextLimit, math.MaxInt
		switch found, err := d.descend(s.start, s.start); {
		case err != nil:
			return nil, err
		case found:
			return d.path, nil
		}
	}
}

type descent[S state[S]] struct {
	*search[S]
	limit, nextLimit int
	path             []S     // from the start to the board being expanded
	broods           []*[4]S // room for the children of each board on the path
}

// frameBytes is about the memory for one board on the path: its call, and its children.
const frameBytes = 512

// descend reports whether it found the goal below current, the last board of the path. If so, the path ends there.
func (d *descent[S]) descend(current, parent S) (found bool, err error) {
	g := len(d.path) // of the children
	if g > len(d.broods) {
		d.broods = append(d.broods, new([4]S))
		d.Stored, d.listBytes = int64(g), int64(g)*(frameBytes+4*current.HeapBytes())
	}
	children, err := d.expand(current, parent, int32(g-1), Forward, d.broods[g-1])
	if err != nil {
		return false, err
	}
	for _, child := range children {
		if f := d.f(g, child); f > d.limit {
			d.nextLimit = min(d.nextLimit, f)
		} else if !d.onPath(child) {
			if d.path = append(d.path, child); child == d.end {
				return true, nil
			}
			if found, err := d.descend(child, current); found || err != nil {
				return found, err
			}
			d.path = d.path[:g]
		}
	}
	return false, nil
}

// f is g + h. Even without a heuristic, any board but the goal needs one more move.
func (d *descent[S]) f(g int, state S) int { return g + max(d.h(state), bit(state != d.end)) }

// onPath reports whether a step to this board would close a cycle. Every cycle has an even
// length, and the shortest, three turns of the blank around a 2x2 block, has 12 moves.
func (d *descent[S]) onPath(next S) bool {
	for i := len(d.path) - 12; i >= 0; i -= 2 {
		if d.path[i] == next {
			return true
		}
	}
	return false
}
