package lab

import "unsafe"

// beam is breadth-first search that keeps, at each depth, only the width new boards of lowest h.
// It may drop every shortest path, and even every path.
func (s *search[S]) beam(width int) ([]S, error) {
	var (
		candidates []node[S]
		best       queue // of indexes into candidates
	)
	root := s.root(s.start)
	for kept, g := (layer{root, root + 1}), int32(1); kept.size() > 0; g++ {
		candidates, best = candidates[:0], best[:0]
		for id := kept.first; id < kept.end; id++ {
			waiting := int64(len(candidates))
			s.listBytes = max(s.listBytes, waiting*(growthFactor*(8+int64(unsafe.Sizeof(node[S]{})))+s.start.HeapBytes()))
			children, err := s.expandNode(id, Forward)
			if err != nil {
				return nil, err
			}
			for _, child := range children {
				if child == s.end {
					return append(s.nodes.pathTo(id), child), nil
				}
				best.push(float64(s.h(child)), nodeID(len(candidates)))
				candidates = append(candidates, node[S]{child, id, g})
			}
		}
		for kept = (layer{kept.end, kept.end}); len(best) > 0 && int(kept.size()) < width; kept.end = s.nodes.count {
			if len(best)%4096 == 0 {
				if err := s.checkLimits(); err != nil {
					return nil, err
				}
			}
			c := candidates[best.pop()]
			s.remember(c.state, c.parent, c.g)
		}
	}
	return nil, s.stopped(ErrDeadEnd)
}
