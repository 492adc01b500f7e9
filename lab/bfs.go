package lab

// breadthFirst expands the boards in the order in which it found them, so the list of nodes is its
// queue. All boards at one depth come before any at the next: the first path to a board is a shortest.
func (s *search[S]) breadthFirst() (path []S, err error) {
	var children []S
	for id := s.root(s.start); id < s.nodes.count; id++ {
		if children, err = s.expandNode(children, id, Forward); err != nil {
			return nil, err
		}
		g := s.nodes.at(id).g + 1
		for _, child := range children {
			if found, _ := s.remember(child, id, g); child == s.end {
				return s.nodes.pathTo(found), nil
			}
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
func (s *search[S]) bidirectional() (path []S, err error) {
	var children []S
	from, to := s.root(s.start), s.root(s.end)
	frontier := [2]layer{Forward: {from, from + 1}, Backward: {to, to + 1}}
	for frontier[Forward].size() > 0 && frontier[Backward].size() > 0 {
		side, other := Forward, Backward
		if frontier[other].size() < frontier[side].size() {
			side, other = other, side
		}
		first, g := s.nodes.count, s.nodes.at(frontier[side].first).g+1
		for id := frontier[side].first; id < frontier[side].end; id++ {
			if children, err = s.expandNode(children, id, side); err != nil {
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
