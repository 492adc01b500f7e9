package lab

// breadthFirst expands the boards in the order in which it found them, so the list of nodes is its
// queue. All boards at one depth come before any at the next: the first path to a board is a shortest.
//
// Children wait in a batch, and are looked up together: the processor then overlaps the lookups.
func (s *search[S]) breadthFirst() ([]S, error) {
	var (
		batch   [256]node[S]
		waiting int
		full    = min(len(batch)-4, 4096/len(s.tiles)) // large boards take too much memory to wait
	)
	for id := s.root(s.start); id < s.nodes.count; id++ {
		children, err := s.expandNode(id, Forward)
		if err != nil {
			return nil, err
		}
		// Copying all four places costs less than a loop of varying length. The spare ones get overwritten.
		g, reached := s.nodes.at(id).g+1, false
		for i, child := range children[:4] {
			batch[waiting+i] = node[S]{child, id, g}
			reached = reached || child == s.end && i < len(children)
		}
		if waiting += len(children); reached || waiting > full || id+1 == s.nodes.count {
			s.rememberAll(batch[:waiting])
			waiting = 0
		}
		if reached {
			return append(s.nodes.pathTo(id), s.end), nil
		}
	}
	return nil, s.stopped(ErrDeadEnd)
}

// A layer is the nodes at one depth. They were found one after another.
type layer struct{ first, end nodeID }

func (l layer) size() nodeID { return l.end - l.first }

func (l layer) has(id nodeID) bool { return l.first <= id && id < l.end }

// bidirectional runs breadth-first search from both ends, always on the side with the smaller frontier.
//
// It expands a whole layer at a time. So while the sides have not met, every path is longer
// than their two depths together, and the first meeting, which is one move longer, is a shortest.
func (s *search[S]) bidirectional() ([]S, error) {
	from, to := s.root(s.start), s.root(s.end)
	frontier := [2]layer{Forward: {from, from + 1}, Backward: {to, to + 1}}
	for frontier[Forward].size() > 0 && frontier[Backward].size() > 0 {
		side, other := Forward, Backward
		if frontier[other].size() < frontier[side].size() {
			side, other = other, side
		}
		first, g := s.nodes.count, s.nodes.at(frontier[side].first).g+1
		for id := frontier[side].first; id < frontier[side].end; id++ {
			children, err := s.expandNode(id, side)
			if err != nil {
				return nil, err
			}
			for _, child := range children {
				if found, _ := s.remember(child, id, g); frontier[other].has(found) {
					var last [2]nodeID
					last[side], last[other] = id, found
					return append(s.nodes.pathTo(last[Forward]), s.nodes.pathFrom(last[Backward])...), nil
				}
			}
		}
		frontier[side] = layer{first, s.nodes.count}
	}
	return nil, s.stopped(ErrDeadEnd)
}
