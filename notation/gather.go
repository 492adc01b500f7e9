package notation

import (
	"bytes"
	"cmp"
	"slices"
	"time"
)

// patience is how long a live Reader waits for more rows after a whole board.
const patience = 50 * time.Millisecond

// gather collects the rows of the board that begins with first. The height is zero if unknown.
func (r *Reader) gather(first *row, sized bool, height int) {
	g := &r.grid
	g.clear()
	if r.isPacked(first) {
		g.packed = first.oneWord()
		first.unpack()
	}
	g.add(first)
	alone := len(first.breaks) > 0 || first.filled == r.Size.Cells() || first.filled == r.flat && !sized
	for afterGap := false; !alone; {
		next := r.peekRow(afterGap)
		if next != nil && next.kind == gap && !r.endsAtGap(height) {
			afterGap, r.rows.ahead = true, nil
			continue
		}
		if next == nil || !r.continues(next, afterGap, sized) {
			break
		}
		if r.rows.take(); g.packed && len(next.packed) > 0 {
			next.unpack()
		}
		if !g.overfull() {
			g.add(next)
		}
		g.spaced, afterGap = g.spaced || afterGap, false
	}
	if r.flat = 0; len(g.rows) == 1 && g.width() > 4 && (alone || g.seen.nearlyWhole()) {
		r.flat = g.width()
	}
}

// peekRow looks at the next row. It is nil if a live writer has paused after what looks like a board.
func (r *Reader) peekRow(afterGap bool) *row {
	g := &r.grid
	height := len(g.rows)
	shaped := height >= g.width() || height == 1 && g.width() > 4 || height == r.Size.Height
	if r.Live && (afterGap && height > 1 || shaped) && (g.seen.nearlyWhole() || g.bad.text != "" || r.Loose && g.seen.contains(blank)) {
		return r.rows.peekWithin(patience)
	}
	return r.rows.peek()
}

// endsAtGap reports a board so plainly finished that an empty line cannot be inside it.
func (r *Reader) endsAtGap(height int) bool {
	g := &r.grid
	tall := len(g.rows) >= cmp.Or(height, g.width()) // or it may be the top of a larger board
	return !g.spaced && g.seen.whole() && g.seen.contains(blank) && (len(g.rows) > 1 && tall || len(g.rows) == 1 && g.width() > 4)
}

// continues reports whether next is another row of the grid. A tile is on a board
// only once, so a row that mostly repeats the tiles so far begins another board.
func (r *Reader) continues(next *row, afterGap, sized bool) bool {
	g := &r.grid
	if next.kind != tiles || len(next.breaks) > 0 || next.label != "" {
		return false
	}
	cells, filled := next.cells, next.filled
	switch {
	case g.packed && !next.oneWord():
		return false
	case g.packed && len(next.packed) > 0:
		cells, filled = next.packed, len(next.packed)
	case g.packed:
		return !afterGap && len(bytes.TrimSpace(next.text)) == g.width() && g.width() <= 4
	case next.oneWord() && (len(cells) == 1 || g.width() > 2 && g.seen.nearlyWhole()), next.slashed && len(next.packed) > 2*filled:
		return false
	}
	repeats := 0
	for _, c := range cells {
		if g.seen.contains(c) {
			repeats++
		}
	}
	height, width := len(g.rows), g.width()
	// An empty cell may be the blank, so rows with separators may differ by one.
	even := filled == width || len(cells) > filled && filled == width-1 || len(g.cells) > g.seen.count && filled == width+1
	_, square := side(width)
	switch {
	case g.overfull():
		return !afterGap
	case r.Loose && even && !afterGap && (height != r.Size.Height || sized) && (repeats > 0 || !g.seen.whole()):
		// Repeats do not show where a grid ends. Two that touch are read as one, and refused for their two blanks.
		return !g.seen.contains(blank) || (height > 1 || !slices.Contains(cells, blank)) && (height < width || !g.seen.whole())
	case afterGap:
		return even && repeats == 0
	case filled > 4 && (repeats > 0 || !even || g.bad.text != "") && permutation(cells, &r.scratch):
		return false
	case height == 1 && width > 4 && square && !even && g.seen.nearlyWhole():
		return false
	case !even && height >= width && g.seen.whole() && g.seen.contains(blank):
		return false
	case sized && height > 1 && even:
		return true
	case height == r.Size.Height && !sized:
		return repeats == 0 && even
	}
	return 2*repeats <= filled || !g.seen.nearlyWhole()
}
