package anytime

import "github.com/taquin/taquin/board"

// A puzzle is a board being solved. A tile is known by its home cell.
type puzzle struct {
	*layout
	tile  []cell // by cell; stale at the blank
	place []cell // by tile; stale for the blank
	blank cell
	moves board.Moves
	// placed counts the stops that are finished. Their tiles do not move again.
	placed int32
}

func newPuzzle(start, goal board.Board) *puzzle {
	l := newLayout(goal)
	p := &puzzle{layout: l, tile: make([]cell, len(l.rank)), place: make([]cell, len(l.rank)), blank: l.cellOf(start.Blank())}
	for index, home := range board.Homes(start, goal) {
		p.put(l.cellOf(int(home)), l.cellOf(index))
	}
	return p
}

func (p *puzzle) put(tile, c cell) { p.tile[c], p.place[tile] = tile, c }

func (p *puzzle) slide(m board.Move) {
	from := p.blank + p.steps[m&3]
	p.put(p.tile[from], p.blank)
	p.blank = from
	p.moves.Push(m)
}

func (p *puzzle) solved() bool { return int(p.placed) == len(p.order) }
