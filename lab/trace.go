package lab

import "github.com/taquin/taquin/board"

// A Side is the end from which a search grows.
type Side int

// The sides. Only [BidirectionalBFS] has both.
const (
	Forward  Side = iota // from the start
	Backward             // from the goal
)

func (s Side) String() string { return [...]string{"forward", "backward"}[s] }

// An Expansion is one step of a search: it lists the children of a board. The goal ends a
// search, so it is not expanded. Expansions form a tree for each side, or for each round of deepening.
type Expansion struct {
	// Index counts the expansions from 0.
	Index int64
	Board board.Board
	// G is the number of moves from the root. H is the heuristic's estimate, or 0 if there is none.
	G, H int
	// Parent is the board before this one, and ParentIndex the index
	// of its latest expansion. At a root they are the zero Board and -1.
	Parent      board.Board
	ParentIndex int64
	Side        Side
}

func (s *search[S]) trace(current, parent S, g int32, side Side) (err error) {
	e := Expansion{Index: s.Expanded, G: int(g), H: s.h(current), ParentIndex: -1, Side: side}
	if e.Board, err = s.board(current); err != nil {
		return err
	}
	if parent != current {
		if e.Parent, err = s.board(parent); err != nil {
			return err
		}
	}
	e.ParentIndex = s.lineage.record(s.store != nil, current, parent, g, e.Index)
	return s.options.Trace(e)
}

func (s *search[S]) board(state S) (board.Board, error) {
	state.Unpack(s.tiles)
	return board.New(s.goal.Size(), s.tiles)
}

// A lineage remembers the index of the latest expansion of each board that may yet be a parent.
type lineage[S comparable] struct {
	byBoard map[S]int64 // for a method with a store
	byDepth []int64     // for a method with only a path
}

// record notes an expansion, and returns that of its parent, or -1 for a root.
func (l *lineage[S]) record(stored bool, current, parent S, g int32, index int64) int64 {
	if !stored {
		if l.byDepth = append(l.byDepth[:g], index); g > 0 {
			return l.byDepth[g-1]
		}
		return -1
	}
	if l.byBoard == nil {
		l.byBoard = map[S]int64{}
	}
	if l.byBoard[current] = index; g > 0 {
		return l.byBoard[parent]
	}
	return -1
}
