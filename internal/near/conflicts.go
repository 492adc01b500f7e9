package near

import "math/bits"

// A Line counts the linear conflicts of one row or column (Hansson, Mayer and Yung, 1992).
// The tiles that belong in a line cannot pass each other there, so all but a longest
// rising run of them must step out and back. Counting pairs would overestimate.
type Line struct {
	tiles int
	tops  uint64 // patience sorting: the top card of each pile
}

// Add takes the next tile that is in its own line, by its home's place along that line.
// Places from 64 up are left out, which only weakens the bound.
func (l Line) Add(place int) Line {
	if place >= 64 {
		return l
	}
	card := uint64(1) << (place & 63)
	higher := l.tops &^ (card - 1)
	return Line{l.tiles + 1, l.tops&^(higher&-higher) | card}
}

// Extra is the number of moves that the line's tiles need beyond their Manhattan distance.
func (l Line) Extra() int { return 2 * (l.tiles - bits.OnesCount64(l.tops)) }
