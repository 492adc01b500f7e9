package variant

import (
	"context"
	"math/bits"

	"github.com/taquin/taquin/board"
)

// A detour is a few slides, four bits each, the last lowest: the move, and the tiles less one.
type detour struct {
	slides uint64
	length int32
}

const (
	longestSlide = 4
	widestRadius = 64 / 4
)

func (d detour) moves() (moves board.Moves) {
	for i := d.length - 1; i >= 0; i-- {
		slide := d.slides >> (4 * i)
		moves.Extend(board.Slide{Move: board.Move(slide & 3), Tiles: int(slide>>2&3) + 1}.Moves())
	}
	return moves
}

// An outpost is a board that a detour reaches from a point of the solution.
type outpost struct {
	hash uint64
	detour
	from int32 // in counted moves
}

const outpostBytes = 32

// A shortcut leaves a solution at one point and joins it at a later one.
type shortcut struct {
	out, back outpost
	saved     int32
}

// A surveyor searches a few moves around every board of a solution, for places where those searches meet.
type surveyor struct {
	*walk
	metric   board.Metric
	radius   int32
	outposts []outpost // by hash; the newer overwrites the older
	at       int32
	found    []shortcut // in order, and without overlaps
	nodes    int64
}

// shortcuts returns a solution that is no longer, and the nodes spent. It gives up on the rest once ctx ends or limit is spent.
func shortcuts(ctx context.Context, start, goal board.Board, moves board.Moves, metric board.Metric, radius int, limit, memory int64) (board.Moves, int64) {
	room := min(max(memory/outpostBytes, 2), 1<<min(10+3*radius/2, 21))
	s := surveyor{walk: newWalk(start, goal), metric: metric, radius: int32(radius), outposts: make([]outpost, 1<<(bits.Len64(uint64(room))-1))}
	for _, slide := range metric.Slides(moves) {
		if s.explore(ctx, detour{}); ctx.Err() != nil || s.nodes > limit {
			break
		}
		s.slide(slide)
		s.at++
	}
	if s.explore(ctx, detour{}); len(s.found) == 0 {
		return moves, s.nodes
	}
	var (
		shorter board.Moves
		at      int32
	)
	for _, slide := range metric.Slides(moves) {
		if len(s.found) == 0 || at < s.found[0].out.from {
			for range slide.Tiles {
				shorter.Push(slide.Move)
			}
		}
		if at++; len(s.found) > 0 && at == s.found[0].back.from {
			shorter.Extend(s.found[0].out.moves())
			shorter.Extend(s.found[0].back.moves().Inverse())
			s.found = s.found[1:]
		}
	}
	return shorter, s.nodes
}

func (s *surveyor) explore(ctx context.Context, d detour) {
	s.nodes++
	here, known := outpost{s.hash + 1, d, s.at}, &s.outposts[s.hash&uint64(len(s.outposts)-1)] // the start's hash is 0, like an empty place's
	if known.hash != here.hash || here.from+here.length < known.from+known.length {
		*known = here
	} else if saved := here.from - known.from - here.length - known.length; saved > 0 {
		s.consider(shortcut{*known, here, saved})
	}
	if d.length == s.radius || s.radius-d.length > 4 && ctx.Err() != nil {
		return
	}
	last := board.Move(d.slides & 3)
	for i, tiles := range room(s.size, s.blank) {
		m := board.Move(i)
		if tiles = min(tiles, longestSlide); s.metric == board.SingleTile {
			tiles = min(tiles, 1)
		}
		if d.length > 0 && (m == last.Opposite() || m == last && s.metric == board.MultiTile) {
			continue
		}
		for n := range tiles {
			s.step(m)
			s.explore(ctx, detour{d.slides<<4 | uint64(n<<2|i), d.length + 1})
		}
		s.slide(board.Slide{Move: m.Opposite(), Tiles: tiles})
	}
}

// consider keeps a shortcut if it saves more than those that it overlaps.
func (s *surveyor) consider(c shortcut) {
	kept, lost := len(s.found), int32(0)
	for ; kept > 0 && s.found[kept-1].back.from > c.out.from; kept-- {
		lost += s.found[kept-1].saved
	}
	if c.saved > lost {
		s.found = append(s.found[:kept], c)
	}
}
