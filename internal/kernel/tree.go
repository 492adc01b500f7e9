// Package kernel walks search trees that pattern tables prune, many nodes at a time.
//
// A lookup is a cache miss, so recursion would wait on memory. The kernel takes a few blocks
// of nodes, and for one view at a time prefetches the entries of all their children,
// reads them, and drops the children that are out of credit. See docs/proof.md.
package kernel

import (
	"slices"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/pattern"
)

const (
	// MaxViews is the most views that a tree may have, toward its target and its origin together.
	MaxViews = 8
	// MaxLength is the longest path that a node can record. No board of up to 25 cells needs as many moves.
	MaxLength = 510
	// Unlimited is a budget that detours do not lessen.
	Unlimited = 255
)

// An End is a search from an origin to a target, before its limits are set.
//
// A move is a detour for a view if, by that view's estimate, it leaves the target or nears the origin.
// Each move changes an estimate by one, so a path of length L makes (L - span) / 2 detours,
// where the span is the view's estimate of the whole distance.
type End struct {
	offsets plane                        // by a child's code: how far the blank moves
	homes   [pattern.MaxCells - 1]uint32 // by tile plane: the tile's cell in the target, in each byte
	planeOf pattern.Cells                // by a tile's home
	tiles   int
	lenses  []lens
	pathAt  int

	automaton Automaton
	root      []byte // up to the path
	spans     []int
}

// A lens is a view, laid out for the vector code.
type lens struct {
	images  [pattern.MaxParts]plane // by part and cell: the cell in the table's frame
	partOf  plane                   // by a tile's home
	partBit plane                   // by a tile's home: 1 << its part
	planes  [pattern.MaxParts][pattern.MaxTiles]uint32
	lacks   [pattern.MaxParts][pattern.MaxTiles]uint8 // pattern.Absent, past a part's last tile

	sets     [pattern.MaxParts]*uint64
	bits     [pattern.MaxParts]*byte
	rowBytes [pattern.MaxParts]int
	tiles    [pattern.MaxParts]int

	parts   int
	largest int    // the most tiles in a part
	at      int    // the view's first plane
	bit     uint8  // its bit among a child's detours
	toward  uint64 // all ones if it estimates the distance to the target, and zero if to the origin
	view    pattern.View
}

// A Sight is a view of one board, with the distance of each of its parts from another.
type Sight struct {
	View      pattern.View
	Distances []int
}

// Span is the view's estimate of the whole distance.
func (s Sight) Span() (sum int) {
	for _, distance := range s.Distances {
		sum += distance
	}
	return sum
}

// Look measures the distance from one board to another, for which the views were opened.
func Look(from, to board.Board, views []pattern.View) []Sight {
	var where pattern.Cells
	for cell, home := range board.Homes(from, to) {
		where[home] = uint8(cell)
	}
	sights := make([]Sight, len(views))
	for v, view := range views {
		sights[v] = Sight{view, make([]int, len(view))}
		for p := range view {
			sights[v].Distances[p] = view[p].Distance(&where, uint8(from.Blank()))
		}
	}
	return sights
}

// NewEnd prepares a search. It needs at least one sight ahead, from the origin to the target;
// those behind, from the target to the origin, are optional.
func NewEnd(origin, target board.Board, ahead, behind []Sight, automaton Automaton) *End {
	size, sights := origin.Size(), slices.Concat(ahead, behind)
	e := &End{tiles: size.Cells() - 1, lenses: make([]lens, len(sights)), automaton: automaton}
	e.pathAt = tilePlanes + e.tiles + viewPlanes*len(sights)
	e.root = make([]byte, e.pathAt)
	for code := range e.offsets {
		e.offsets[code] = byte([4]int{-size.Width, -1, 1, size.Width}[code%4])
	}
	for home := range size.Cells() {
		if e.planeOf[home] = uint8(tilePlanes + home); home > target.Blank() {
			e.planeOf[home]--
		}
	}
	homes := board.Homes(origin, target)
	for cell, home := range homes {
		if cell != origin.Blank() {
			e.root[e.planeOf[home]], e.homes[e.planeOf[home]-tilePlanes] = byte(cell), 0x01010101*uint32(home)
		}
	}
	e.root[blankPlane] = byte(origin.Blank())
	for v, sight := range sights {
		l := &e.lenses[v]
		l.view, l.parts, l.at, l.bit = sight.View, len(sight.View), tilePlanes+e.tiles+viewPlanes*v, 1<<v
		for p, part := range sight.View {
			l.sets[p], l.bits[p], l.rowBytes[p], l.tiles[p] = &part.Sets[0], &part.Bits[0], part.RowBytes(), part.Tiles
			l.largest = max(l.largest, part.Tiles)
			copy(l.images[p][:], part.Image[:])
			for i := part.Tiles; i < pattern.MaxTiles; i++ {
				l.lacks[p][i] = pattern.Absent
			}
			for i, home := range part.Homes {
				if v >= len(ahead) { // its tiles belong in cells of the origin
					home = uint8(homes[home])
				}
				l.partOf[home], l.partBit[home], l.planes[p][i] = byte(p), 1<<p, lanes*uint32(e.planeOf[home])
			}
			distance := sight.Distances[p]
			if v >= len(ahead) {
				distance = 0
			} else {
				l.toward = ^uint64(0)
			}
			e.root[l.at+upPlane] |= byte((distance+1)>>1&1) << p
			e.root[l.at+parityPlane] |= byte(distance&1) << p
		}
		e.spans = append(e.spans, sight.Span())
	}
	return e
}

// Detours is the sum, over the views, of the detours in any path of this length.
func (e *End) Detours(length int) (sum int) {
	for _, span := range e.spans {
		sum += (length - span) / 2
	}
	return sum
}

// Limits says which paths a tree holds.
type Limits struct {
	// Length is the most moves. It must lie between the largest span and MaxLength, and have the spans' parity.
	Length int
	// Budget is the most detours, over all views together, in the first Half moves. If Half is zero, it lasts to the end.
	Budget, Half int
}

// A Tree holds the paths from an End's origin that keep within limits, and that its automaton accepts.
// The automaton starts afresh after Half moves.
type Tree struct {
	End
	limits              Limits
	pages               int
	halfPage, halfPhase uint8
}

// Tree sets the limits of a search.
func (e *End) Tree(limits Limits) *Tree {
	// A node at the full length is the target, and its children are dropped before they are stored.
	return &Tree{*e, limits, max(1, (limits.Length+3)/4), uint8(limits.Half / 4), uint8(limits.Half % 4 << 6)}
}

func (t *Tree) planes() int { return t.pathAt + t.pages }

// NodeBytes is the size of a node.
func (t *Tree) NodeBytes() int { return t.planes() }

func (t *Tree) plant(b block, lane int) {
	for p, value := range t.root {
		if p >= allowedPlane {
			b[p][lane] = value
		}
	}
	b.setState(lane, t.automaton.stateOf(int(t.root[blankPlane])))
	b[budgetPlane][lane] = uint8(min(t.limits.Budget, Unlimited))
	for v, span := range t.spans {
		b[t.lenses[v].at+slackPlane][lane] = uint8((t.limits.Length - span) / 2)
	}
}
