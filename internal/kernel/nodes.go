package kernel

import (
	"math/bits"
	"unsafe"

	"github.com/taquin/taquin/board"
)

// Nodes are stored 64 to a block, a byte of each to a plane, so that one vector instruction acts on all 64.
const lanes = 64

type (
	plane = [lanes]byte
	block []plane
)

// The planes of a block.
const (
	statePlanes  = 0 // four planes, which hold the automaton's states as 64 words
	allowedPlane = 4 // a bit for each move that the automaton allows
	budgetPlane  = 5 // the detours left to all views together, or Unlimited
	pagePlane    = 6 // depth / 4
	phasePlane   = 7 // depth % 4 * 64
	recentPlane  = 8 // the last four moves, the latest in the low bits
	blankPlane   = 9
	tilePlanes   = 10 // the cell of each tile; then the planes of each view; then a plane for every four moves of the path
)

// The planes of a view, counted from its first.
const (
	slackPlane  = iota // the detours left to the view
	upPlane            // for each part, the bit that its table will show if its next move is uphill
	parityPlane        // for each part, bit 0 of its distance
	viewPlanes
)

func (b block) states() *[lanes]state { return (*[lanes]state)(unsafe.Pointer(&b[statePlanes])) }

func (b block) setState(lane int, s state) { b.states()[lane], b[allowedPlane][lane] = s, uint8(s) }

func (b block) depth(lane int) int { return 4*int(b[pagePlane][lane]) + int(b[phasePlane][lane]>>6) }

// A Queue is a list of nodes, in a Searcher's blocks.
type Queue struct {
	blocks []block
	n      int
}

// Len counts the nodes.
func (q *Queue) Len() int { return q.n }

func (q *Queue) at(i int) (block, int) { return q.blocks[uint(i)/lanes], int(uint(i) % lanes) }

// DropIf keeps node i from having children, if drop is true. It takes no branch.
func (q *Queue) DropIf(i int, drop bool) {
	keep := uint8(255)
	if drop {
		keep = 0
	}
	b, lane := q.at(i)
	b[allowedPlane][lane] &= keep
}

// Moves counts the moves that the automaton allows node i.
func (q *Queue) Moves(i int) int {
	b, lane := q.at(i)
	return bits.OnesCount8(b[allowedPlane][lane] & 15)
}

// path returns the moves from the origin to a node.
func (t *Tree) path(b block, lane int) (moves board.Moves) {
	depth := b.depth(lane)
	for i := range depth {
		last := min(i|3, depth-1) // the latest move on this page
		moves.Push(board.Move(b[t.pathAt+i/4][lane] >> (2 * (last - i)) & 3))
	}
	return moves
}
