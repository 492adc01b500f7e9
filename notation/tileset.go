package notation

// permutation reports whether the cells could be a whole board: each tile once, with
// a blank or the highest number standing for it.
func permutation(cells []cell, seen *tileSet) bool {
	seen.clear()
	for _, c := range cells {
		seen.add(c)
	}
	return seen.whole()
}

// A tileSet collects the tiles of a board, to tell where the board ends.
type tileSet struct {
	has             []bool
	count, distinct int
	highest         cell
	vacancy         bool
}

func (s *tileSet) clear() { *s = tileSet{has: s.has[:0]} }

func (s *tileSet) contains(c cell) bool { return c >= 0 && int(c) < len(s.has) && s.has[c] }

func (s *tileSet) add(c cell) {
	if c == vacant {
		s.vacancy = true
		return
	}
	if s.count++; c < 0 || s.contains(c) {
		return
	}
	if int(c) >= len(s.has) {
		s.has = append(s.has, make([]bool, int(c)+32-len(s.has))...)
	}
	s.has[c], s.highest = true, max(s.highest, c)
	s.distinct++
}

func (s *tileSet) whole() bool {
	top := s.count
	if s.contains(blank) {
		top--
	}
	return s.count >= 3 && s.distinct == s.count && int(s.highest) == top
}

// nearlyWhole allows for a slip or two.
func (s *tileSet) nearlyWhole() bool {
	good := 0
	for _, has := range s.has[:min(len(s.has), s.count+1)] {
		if has {
			good++
		}
	}
	return s.count >= 4 && good >= s.count-1-s.count/9 || s.vacancy && s.whole()
}
