package variant

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"github.com/taquin/taquin/board"
)

// A candidate is a board of the beam, as a slide from one of the level before.
type candidate struct {
	hash   uint64
	cost   int64
	score  int64 // the cost, and the blank's potential
	parent int32
	tiles  uint16
	move   board.Move
}

// A link is what the beam keeps of a candidate, to find the way back.
type link struct {
	parent int32
	tiles  uint16
	move   board.Move
}

// A beam moves the tiles of a board of any size toward the cells that assign gave them.
//
// Tiles drift inward, so the blank gains by going to a corner, and would stall there. On average that gain is the
// cost times the blank's share of all cells' squared distances from the middle, halved. A potential cancels it.
type beam struct {
	size      board.Size
	metric    board.Metric
	spots     []spot  // by cell
	homes     []spot  // by tile; x is negative if the tile may end anywhere
	offCentre []int64 // by cell: the squared distance from the middle
	pull      int64   // in 1/65536ths
	seen      []uint64
	nodes     int64
}

type spot struct{ x, y int32 }

func (b *beam) cost(tile board.Tile, cell int) int64 {
	home, at := b.homes[tile], b.spots[cell]
	if home.x < 0 {
		return 0
	}
	dx, dy := at.x-home.x, at.y-home.y
	return int64(dx*dx + dy*dy + max(dx, -dx) + max(dy, -dy))
}

// approach returns moves to the best board that a beam of this width finds before it stalls, and the nodes spent.
// Unlike the single-tile engines, it knows that a long slide is cheap, and that some tiles do not matter.
func approach(ctx context.Context, start, goal board.Board, metric board.Metric, width int, memory int64) (board.Moves, int64) {
	from, to := assign(start, goal)
	size, cells := start.Size(), start.Size().Cells()
	// A quarter of the memory for the boards, and half for the way back.
	width = int(max(1, min(int64(width), memory/4/int64(4*cells+24*(size.Width+size.Height)+512))))
	b := beam{size: size, metric: metric, spots: make([]spot, cells), homes: make([]spot, cells), seen: make([]uint64, 1<<bits.Len(uint(max(width*32, 1024))))}
	var spread int64
	for cell := range cells {
		x, y := 2*(cell%size.Width)+1-size.Width, 2*(cell/size.Width)+1-size.Height
		b.offCentre = append(b.offCentre, int64(x*x+y*y))
		spread += b.offCentre[cell]
		b.spots[cell] = spot{int32(cell % size.Width), int32(cell / size.Width)}
		if b.homes[to.At(cell)] = b.spots[cell]; goal.At(cell) == board.Blank {
			b.homes[to.At(cell)].x = -1
		}
	}
	level, boards, blanks := []candidate{{}}, from.Tiles(), []int{from.Blank()}
	for cell, tile := range boards {
		level[0].cost += b.cost(tile, cell)
	}
	var (
		history          [][]link
		children         []candidate
		next             []board.Tile
		nextBlanks       []int
		least, bestDepth = level[0].cost, 0
	)
	patience := 20 + size.Width + size.Height
	for least > 0 && len(level) > 0 && len(history) < bestDepth+patience && int64(len(history))*int64(8*width+24) < memory/2 && ctx.Err() == nil {
		children, b.pull = children[:0], least<<16/(2*spread)
		for i, parent := range level {
			parent.parent = int32(i)
			children = b.expand(children, parent, boards[i*cells:][:cells], blanks[i])
		}
		level = b.choose(level[:0], children, width)
		links := make([]link, len(level))
		next, nextBlanks = next[:0], nextBlanks[:0]
		for i, c := range level {
			links[i], next = link{c.parent, c.tiles, c.move}, append(next, boards[int(c.parent)*cells:][:cells]...)
			tiles, blank, step := next[i*cells:], blanks[c.parent], offset(size, c.move)
			for range c.tiles {
				tiles[blank], tiles[blank+step], blank = tiles[blank+step], board.Blank, blank+step
			}
			nextBlanks = append(nextBlanks, blank)
		}
		history, boards, next, blanks, nextBlanks = append(history, links), next, boards, nextBlanks, blanks
		if len(level) > 0 && level[0].cost < least {
			least, bestDepth = level[0].cost, len(history)
		}
	}
	var back board.Moves
	for depth, i := bestDepth-1, int32(0); depth >= 0; depth-- {
		l := history[depth][i]
		back.Extend(board.Slide{Move: l.move.Opposite(), Tiles: int(l.tiles)}.Moves())
		i = l.parent
	}
	return back.Inverse(), b.nodes
}

func (b *beam) expand(children []candidate, parent candidate, tiles []board.Tile, blank int) []candidate {
	for i, most := range room(b.size, blank) {
		c, cell := parent, blank
		if c.move, c.tiles = board.Move(i), 0; b.metric == board.SingleTile {
			most = min(most, 1)
		}
		if parent.tiles > 0 && (c.move == parent.move.Opposite() || c.move == parent.move && b.metric == board.MultiTile) {
			continue
		}
		for step := offset(b.size, c.move); int(c.tiles) < most; cell += step {
			tile := tiles[cell+step]
			c.cost += b.cost(tile, cell) - b.cost(tile, cell+step)
			if b.homes[tile].x < 0 {
				tile = board.Blank // all such tiles are alike
			}
			c.hash ^= zobrist(tile, cell) ^ zobrist(tile, cell+step)
			c.tiles, c.score = c.tiles+1, c.cost+b.offCentre[cell+step]*b.pull>>16
			children = append(children, c)
		}
	}
	return children
}

// choose appends the cheapest children that are new, in order.
func (b *beam) choose(level, children []candidate, width int) []candidate {
	b.nodes += int64(len(children))
	byScore := func(a, b candidate) int { return cmp.Compare(a.score, b.score) }
	if stride := len(children) / 64; stride > 1 && len(children) > 2*width {
		// Sorting them all would take most of the time, so a sample sets a bar.
		var sample [64]candidate
		for i := range sample {
			sample[i] = children[i*stride]
		}
		slices.SortFunc(sample[:], byScore)
		bar := sample[min(3*width/2/stride+1, len(sample)-1)].score
		children = slices.DeleteFunc(children, func(c candidate) bool { return c.score > bar })
	}
	slices.SortFunc(children, byScore)
	for _, c := range children {
		if known := &b.seen[c.hash&uint64(len(b.seen)-1)]; *known != c.hash && len(level) < width {
			*known, level = c.hash, append(level, c)
		}
	}
	return level
}
