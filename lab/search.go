package lab

import (
	"context"
	"math"
	"unsafe"

	"github.com/taquin/taquin/board"
)

// A search is what all methods share: the moves, the heuristic, the counts and the limits.
type search[S state[S]] struct {
	*Searcher
	Result
	ctx        context.Context
	start, end S

	nodes nodes[S]
	store store[S]
	// listBytes is the memory of the method's own lists, such as its queue.
	listBytes int64

	children  [4]S         // of the latest node expanded
	tiles     []board.Tile // for unpacking a state
	nextCheck int64        // the count of expansions at which to look at the limits again
	lineage   lineage[S]   // for the trace
}

func run[S state[S]](ctx context.Context, searcher *Searcher, start, goal S) (Result, error) {
	s := &search[S]{Searcher: searcher, ctx: ctx, start: start, end: goal, tiles: searcher.goal.Tiles()}
	if start == goal {
		return Result{}, nil
	}
	if s.options.Method.KeepsStates() {
		s.store = newStore(s.options, len(s.tiles), &s.nodes)
	}
	if err := s.checkLimits(); err != nil { // before a store takes its memory
		return Result{}, err
	}
	path, err := s.solve()
	s.Stored = max(s.Stored, int64(s.nodes.count))
	s.Moves, s.Bytes = s.movesAlong(path), s.bytes(s.Stored)
	return s.Result, err
}

// neighboursOf lists where each move takes the blank from each cell. A move off the board leaves it in place.
func neighboursOf(size board.Size) [][4]int {
	neighbours := make([][4]int, size.Cells())
	for cell := range neighbours {
		for m := range board.Move(4) {
			neighbours[cell][m] = cell
			if next, ok := size.Step(cell, m); ok {
				neighbours[cell][m] = next
			}
		}
	}
	return neighbours
}

// expand puts the boards one move from current in out, all but its parent, and returns them.
// A root is its own parent. An error means that the search must stop.
func (s *search[S]) expand(current, parent S, g int32, side Side, out *[4]S) ([]S, error) {
	if s.Expanded >= s.nextCheck {
		if err := s.checkLimits(); err != nil {
			return nil, err
		}
	}
	if s.options.Trace != nil {
		if err := s.trace(current, parent, g, side); err != nil {
			return nil, err
		}
	}
	count := current.Children(parent, s.neighbours, out)
	s.Expanded++
	s.Generated += int64(count)
	return out[:count], nil
}

// expandNode is expand for a stored board. The children are valid until the next call.
func (s *search[S]) expandNode(id nodeID, side Side) ([]S, error) {
	n := s.nodes.at(id)
	return s.expand(n.state, s.nodes.at(n.parent).state, n.g, side, &s.children)
}

// remember returns the node of a board, and whether it is new. Only a new one gets this parent and g.
func (s *search[S]) remember(state S, parent nodeID, g int32) (id nodeID, isNew bool) {
	fresh := s.nodes.count
	if id = s.store.intern(state, fresh); id == fresh {
		s.nodes.add(node[S]{state, parent, g})
	}
	return id, id == fresh
}

// rememberAll is remember for many boards, which some stores do faster. It may overwrite them.
func (s *search[S]) rememberAll(batch []node[S]) {
	if store, ok := s.store.(sieve[S]); ok {
		s.nodes.addAll(store.sift(batch))
		return
	}
	for _, n := range batch {
		s.remember(n.state, n.parent, n.g)
	}
}

// root remembers a board at which a search begins.
func (s *search[S]) root(state S) nodeID {
	id, _ := s.remember(state, s.nodes.count, 0)
	return id
}

// h is the heuristic's estimate of the moves from a board to the goal, or 0 if there is no heuristic.
func (s *search[S]) h(state S) int {
	if s.estimate == nil {
		return 0
	}
	state.Unpack(s.tiles)
	return min(max(s.estimate(s.tiles), 0), math.MaxInt32)
}

// listEntryBytes is the most that a method's own lists take for one child.
const listEntryBytes = 128

// checkLimits looks at the context, and at the memory that the search may need before the next check.
func (s *search[S]) checkLimits() error {
	expansions := int64(1 + 1024/len(s.tiles))
	if s.options.Trace != nil {
		expansions = 1 // a trace may be slow
	}
	s.nextCheck = s.Expanded + expansions
	children := 4 * expansions // at most, each of which may be stored, queued or discarded
	boards := max(s.Stored, int64(s.nodes.count)) + children
	if boards > math.MaxInt32 || s.bytes(boards)+children*(listEntryBytes+2*s.start.HeapBytes()) > s.options.Memory {
		return s.stopped(ErrMemory)
	}
	if err := s.ctx.Err(); err != nil {
		return s.stopped(err)
	}
	return nil
}

// bytes estimates the memory of the search when it holds this many boards.
func (s *search[S]) bytes(boards int64) int64 {
	// Discarded states stay until the collector runs, which is when the heap has doubled.
	discarded := min(boards, max(s.Generated-boards, 0))
	total := s.listBytes + int64(len(s.lineage.byBoard))*mapEntryBytes + (boards+discarded)*s.start.HeapBytes()
	if s.store != nil {
		total += boards*int64(unsafe.Sizeof(node[S]{})) + s.store.bytes(boards)
	}
	return total
}

func (s *search[S]) movesAlong(path []S) (moves board.Moves) {
	for i := 1; i < len(path); i++ {
		from, to := path[i-1].Blank(), path[i].Blank()
		for m := range board.Move(4) {
			if cell, ok := s.goal.Size().Step(from, m); ok && cell == to {
				moves.Push(m)
			}
		}
	}
	return moves
}
