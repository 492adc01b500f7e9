package anytime

import "github.com/taquin/taquin/board"

// A puzzle is a board being solved. A tile is known by its home cell.
type puzzle struct {
	*layout
	tile  []cell // by cell; stale at the blank
	place []cell // by tile; stale for the blank
	blank cell
	moves board.Moves
	// placed counts the stops that are finished.
	placed int32
}

func newPuzzle(start, goal board.Board) *puzzle {
	l := newLayout(goal)
	p := &puzzle{layout: l, tile: make([]cell, len(l.rank)), place: make([]cell, len(l.rank)), blank: l.cellOf(start.Blank())}
	for c := range p.tile {
		p.tile[c] = cell(c) + l.wallward()
	}
	for index, home := range board.Homes(start, goal) {
		p.put(l.cellOf(int(home)), l.cellOf(index))
	}
	return p
}

// wallward is the displacement of what a wall holds, and further than that of any tile.
func (l *layout) wallward() cell { return cell(l.size.Height << l.shift) }

func (p *puzzle) put(tile, c cell) { p.tile[c], p.place[tile] = tile, c }

func (p *puzzle) slide(m board.Move) {
	from := p.blank + p.steps[m&3]
	p.put(p.tile[from], p.blank)
	p.blank = from
	p.moves.Push(m)
}

func (p *puzzle) solved() bool { return int(p.placed) == len(p.order) }

// manhattan sums the distances from home of the tiles in these stops.
func (p *puzzle) manhattan(stops []stop) (sum int) {
	for _, s := range stops {
		if s.cell != p.blank {
			sum += int(p.distance(s.cell, p.tile[s.cell]))
		}
	}
	return sum
}

// firstAstray returns the index of the first stop, from this one on, whose tile is not home.
func (p *puzzle) firstAstray(from int32) int32 {
	for ; int(from) < len(p.order)-1; from++ {
		if c := p.order[from].cell; c == p.blank || p.tile[c] != c {
			break
		}
	}
	return from
}

// survey works out place and placed, which a beam does not keep up.
func (p *puzzle) survey() {
	for _, s := range p.order {
		if s.cell != p.blank {
			p.place[p.tile[s.cell]] = s.cell
		}
	}
	p.placed = p.firstAstray(0)
	if square := int32(len(p.order) - lastSquare); p.placed >= square {
		p.placed = square
	} else if p.order[p.placed].rest == 0 {
		p.placed-- // a line's last two tiles go in together
	}
}

// crop cuts two boards down to the rectangle in which they differ, with the blanks and a
// border of one cell. Moves that solve the cropped boards solve the whole ones.
func crop(start, goal board.Board) (board.Board, board.Board) {
	size := start.Size()
	left, right, top, bottom := size.Width, 0, size.Height, 0
	for i := range size.Cells() {
		if start.At(i) != goal.At(i) || i == start.Blank() {
			x, y := i%size.Width, i/size.Width
			left, right, top, bottom = min(left, x), max(right, x), min(top, y), max(bottom, y)
		}
	}
	left, right, top, bottom = max(left-1, 0), min(right+2, size.Width), max(top-1, 0), min(bottom+2, size.Height)
	part, names := board.Size{Width: right - left, Height: bottom - top}, make([]board.Tile, size.Cells())
	named := board.Blank
	cut := func(b board.Board) board.Board {
		tiles := make([]board.Tile, part.Cells())
		for i := range tiles {
			tile := b.At((top+i/part.Width)*size.Width + left + i%part.Width)
			if tile != board.Blank && names[tile] == board.Blank {
				named++
				names[tile] = named
			}
			tiles[i] = names[tile]
		}
		b, _ = board.New(part, tiles) // both parts hold the same tiles, now numbered from 0
		return b
	}
	return cut(start), cut(goal)
}
