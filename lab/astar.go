package lab

// bestFirst always expands the open board of lowest f = gWeight × g + hWeight × h.
// The weights 1 and 1 make it A*, 1 and more make it weighted A*, and 0 and 1 make it greedy.
//
// Two rules make A* exact with any admissible heuristic. The goal counts when it is taken from
// the queue, not when it is generated. And a board reached again by a shorter path is opened again.
func (s *search[S]) bestFirst(gWeight, hWeight float64) ([]S, error) {
	var (
		open   queue
		closed = []bool{false} // by node
	)
	for open.push(0, s.root(s.start)); len(open) > 0; {
		id := open.pop()
		if closed[id] {
			continue // it was queued twice, and its better entry came first
		}
		closed[id] = true
		if s.nodes.at(id).state == s.end {
			return s.nodes.pathTo(id), nil
		}
		s.listBytes = growthFactor * int64(8*len(open)+len(closed))
		children, err := s.expandNode(id, Forward)
		if err != nil {
			return nil, err
		}
		g := s.nodes.at(id).g + 1
		for _, child := range children {
			found, isNew := s.remember(child, id, g)
			switch n := s.nodes.at(found); {
			case isNew:
				closed = append(closed, false)
			case g < n.g && gWeight > 0: // greedy search ignores g, so it would only repeat itself
				n.parent, n.g, closed[found] = id, g, false
			default:
				continue
			}
			open.push(gWeight*float64(g)+float64(hWeight*float64(s.h(child))), found)
		}
	}
	return nil, s.stopped(ErrDeadEnd)
}
