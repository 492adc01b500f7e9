package anytime

import "github.com/taquin/taquin/board"

// Construct solves a board one tile at a time, as a beginner would. It cannot
// fail, and takes time in proportion to its answer. The board must be solvable.
func Construct(start, goal board.Board) board.Moves {
	p := newPuzzle(start, goal)
	p.build(func() bool { return false })
	return p.moves
}

// build finishes the puzzle. It gives up if halted, which it asks only every few milliseconds.
func (p *puzzle) build(halted func() bool) (finished bool) {
	const interval = 1 << 18 // moves
	for next := p.moves.Len() + interval; !p.solved(); p.placeNext() {
		if p.moves.Len() > next {
			if next += interval; halted() {
				return false
			}
		}
	}
	return true
}

// placeNext finishes the next stop, the last two of a line, or the last square.
func (p *puzzle) placeNext() {
	switch s := p.order[p.placed]; {
	case int(p.placed) == len(p.order)-lastSquare:
		p.turnSquare()
		p.placed += lastSquare
	case s.rest == 1:
		p.endLine(s)
		p.placed += 2
	default:
		p.carry(s.cell, s.cell, wall)
		p.placed++
	}
}

// endLine places a line's last two tiles, A and B, by lining them up and turning the corner:
//
//	_ A      A B
//	. B  ->  . _
func (p *puzzle) endLine(s stop) {
	right, down := s.along, s.inward
	left, up := right.Opposite(), down.Opposite()
	a, b := s.cell, s.cell+p.steps[right]
	if p.place[a] == a && p.place[b] == b {
		return
	}
	p.carry(a, b, wall)
	if p.blank == a {
		p.slide(down)
	}
	if p.place[b] == a { // B is in a dead end: take it out, two cells down
		p.walk(a+p.steps[down], a, b)
		for _, m := range [...]board.Move{up, right, down, down, left, up, right, up, left} {
			p.slide(m)
		}
	}
	p.carry(b, b+p.steps[down], b)
	p.walk(a, b+p.steps[down], b)
	p.slide(right)
	p.slide(down)
}

// turnSquare takes the blank round the last square, whichever way is shorter, until its tiles are home.
func (p *puzzle) turnSquare() {
	tile, before := p.order[p.placed].cell, p.moves.Len()
	var heading board.Move
	for p.blank != p.hole || p.place[tile] != tile {
		for heading = across(heading); !p.free(p.blank+p.steps[heading], wall, wall); {
			heading = heading.Opposite()
		}
		p.slide(heading)
	}
	const lap = 12 // moves after which the square is as it was
	if turned := p.moves.Len() - before; turned > lap/2 {
		way := p.moves.Slice(before, before+4)
		for range turned {
			p.moves.Pop()
		}
		for i := range lap - turned {
			p.moves.Push(way.At(3 - i%4).Opposite())
		}
	}
}

func (p *puzzle) free(c, pinned, pinnedToo cell) bool {
	return p.rank[c] >= p.placed && c != pinned && c != pinnedToo
}

// towards returns the horizontal and the vertical move from one cell to another, and how far each has to go.
func (l *layout) towards(from, to cell) (horizontal, vertical board.Move, dx, dy int32) {
	dx, dy = l.x(to)-l.x(from), l.y(to)-l.y(from)
	return board.Right + board.Move(dx>>31), board.Down &^ board.Move(dy>>31), abs(dx), abs(dy)
}

// carry brings a tile to a cell. It zigzags while it can: a step then costs three moves, not five.
func (p *puzzle) carry(tile, to, pinned cell) {
	for at := p.place[tile]; at != to; at = p.place[tile] {
		m, vertical, dx, dy := p.towards(at, to)
		beside, above := at+p.steps[m], at+p.steps[vertical]
		if dx == 0 || !p.free(beside, pinned, wall) ||
			dy > 0 && p.free(above, pinned, wall) && (p.blank == at-p.steps[m] || p.distance(p.blank, above) < p.distance(p.blank, beside)) {
			m = vertical
		}
		if p.blank == at-p.steps[m] {
			p.overtake(m, pinned)
		}
		p.walk(at+p.steps[m], at, pinned)
		p.slide(m.Opposite())
	}
}

// overtake takes the blank round the tile ahead of it, if it has the choice, by the side that suits the tiles there.
func (p *puzzle) overtake(ahead board.Move, pinned cell) {
	side, harm := across(ahead), [2]int32{}
	for i, side := range [2]board.Move{side, side.Opposite()} {
		blank := p.blank
		for _, m := range [4]board.Move{side, ahead, ahead, side.Opposite()} {
			if !p.free(blank+p.steps[m&3], pinned, wall) {
				return
			}
			harm[i] += p.setback(blank, m)
			blank += p.steps[m&3]
		}
	}
	if harm[1] < harm[0] {
		side = side.Opposite()
	}
	for _, m := range [4]board.Move{side, ahead, ahead, side.Opposite()} {
		p.slide(m)
	}
}

// walk takes the blank to a cell. Only pinned cells can bar the direct way, and they are near its end.
func (p *puzzle) walk(to, pinned, pinnedToo cell) {
	for p.blank != to {
		horizontal, vertical, dx, dy := p.towards(p.blank, to)
		beside := dx > 0 && p.free(p.blank+p.steps[horizontal], pinned, pinnedToo)
		switch above := dy > 0 && p.free(p.blank+p.steps[vertical], pinned, pinnedToo); {
		case beside && above && p.setback(p.blank, vertical) < p.setback(p.blank, horizontal):
			p.slide(vertical)
		case beside:
			p.slide(horizontal)
		case above:
			p.slide(vertical)
		default:
			way, length := uint64(0), dx+dy
			for found := false; !found; {
				length += 2
				way, found = p.detour(p.blank, to, pinned, pinnedToo, length)
			}
			for range length {
				p.slide(board.Move(way & 3))
				way >>= 2
			}
		}
	}
}

// detour looks for a way of this length, and packs its moves with the first one lowest.
func (p *puzzle) detour(from, to, pinned, pinnedToo cell, length int32) (way uint64, found bool) {
	if length == 0 {
		return 0, true
	}
	for m, step := range p.steps {
		if next := from + step; p.free(next, pinned, pinnedToo) && p.distance(next, to) < length {
			if way, found = p.detour(next, to, pinned, pinnedToo, length-1); found {
				return way<<2 | uint64(m), true
			}
		}
	}
	return 0, false
}

// setback is how far from home a move takes the tile that it slides, along that axis. It is negative on the way there.
func (p *puzzle) setback(blank cell, m board.Move) int32 {
	from := blank + p.steps[m&3]
	home, heading := p.tile[from], headings[m&3]
	return (p.x(home)-p.x(from))*heading.x + (p.y(home)-p.y(from))*heading.y
}
