package kernel

import (
	"math/bits"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/cache"
)

// maxBatch is the most blocks expanded together. More of them hide more of memory's latency.
const maxBatch = 4

// A Searcher is one thread's working space.
type Searcher struct {
	children [maxBatch]Children
	steps
	tree        *Tree
	free        []block
	arena       []plane
	blockPlanes int

	// Nodes counts the children generated.
	Nodes int64
	// Found is called with each path that reaches the target.
	Found func(board.Moves)
}

// NewSearcher returns a searcher that uses the fastest instructions that the processor has.
func NewSearcher() *Searcher { return &Searcher{steps: fastestSteps()} }

// Use points the searcher at a tree. Its queues must have been released.
func (s *Searcher) Use(t *Tree) {
	if s.tree = t; t.planes() > s.blockPlanes {
		s.free, s.blockPlanes = nil, t.planes()
	}
}

// Lend gives the searcher memory for its nodes, to use before the heap. The searcher must not outlive it.
func (s *Searcher) Lend(memory []byte) { s.arena = cache.As[plane](memory) }

func (s *Searcher) newBlock() (b block) {
	if n := len(s.free); n > 0 {
		b, s.free = s.free[n-1], s.free[:n-1]
		return b
	}
	if len(s.arena) < s.blockPlanes {
		s.arena = make([]plane, 8*s.blockPlanes)
	}
	b, s.arena = s.arena[:s.blockPlanes], s.arena[s.blockPlanes:]
	return b
}

// room returns the block and lane for a queue's next node.
func (s *Searcher) room(q *Queue) (block, int) {
	if q.n == lanes*len(q.blocks) {
		q.blocks = append(q.blocks, s.newBlock())
	}
	return q.at(q.n)
}

// Release empties a queue.
func (s *Searcher) Release(q *Queue) {
	s.free, q.blocks, q.n = append(s.free, q.blocks...), q.blocks[:0], 0
}

// Root returns a queue that holds the tree's origin, unless its budget is below zero.
func (s *Searcher) Root() *Queue {
	q := new(Queue)
	if s.tree.limits.Budget >= 0 {
		s.tree.plant(s.room(q))
		q.n++
	}
	return q
}

// Copy returns a queue of some nodes of another, which may be another searcher's on the same tree.
func (s *Searcher) Copy(source *Queue, from, to int) *Queue {
	q := new(Queue)
	for ; from < to; from, q.n = from+1, q.n+1 {
		old, oldLane := source.at(from)
		b, lane := s.room(q)
		for p := allowedPlane; p < s.tree.planes(); p++ {
			b[p][lane] = old[p][oldLane]
		}
		b.states()[lane] = old.states()[oldLane]
	}
	return q
}

// DepthFirst walks the subtrees of the queue's nodes, and releases it. It asks
// more before each batch, and reports whether that let it finish.
func (s *Searcher) DepthFirst(stack *Queue, more func() bool) bool {
	defer s.Release(stack)
	for began := s.Nodes; stack.n > 0; {
		if !more() {
			return false
		}
		// A small batch reaches a solution sooner, which matters until the search proves large.
		batch := 2
		if s.Nodes-began > 50_000 {
			batch = maxBatch
		}
		first := max(0, len(stack.blocks)-batch)
		children := s.breed(stack, first, len(stack.blocks))
		stack.blocks, stack.n = stack.blocks[:first], first*lanes
		s.deliver(children, stack)
	}
	return true
}

// Layer replaces the queue's nodes by their children, in order. If choose is not nil,
// it sees the children of each block first, and may thin them. Layer asks more before
// each batch, and reports whether that let it finish.
func (s *Searcher) Layer(q *Queue, choose func(*Children), more func() bool) bool {
	parents := *q
	*q = Queue{blocks: make([]block, 0, len(parents.blocks))}
	for first := 0; first < len(parents.blocks); first += maxBatch {
		if !more() {
			s.free = append(s.free, parents.blocks[first:]...)
			return false
		}
		children := s.breed(&parents, first, min(first+maxBatch, len(parents.blocks)))
		for i := 0; i < len(children) && choose != nil; i++ {
			choose(&children[i])
		}
		s.deliver(children, q)
	}
	return true
}

// breed works out the live children of some blocks of a queue.
func (s *Searcher) breed(q *Queue, from, to int) []Children {
	batch := s.children[:to-from]
	for i := range batch {
		c := &batch[i]
		c.parents, c.first = q.blocks[from+i], (from+i)*lanes
		s.generate(s.tree, c, min(q.n-c.first, lanes))
		s.Nodes += int64(c.n)
		s.locate(&s.tree.lenses[0], c)
	}
	// While one block's entries are on their way from memory, the other blocks have work to do.
	for v := range s.tree.lenses {
		for i := range batch {
			if s.filter(&s.tree.lenses[v], &batch[i]); v+1 < len(s.tree.lenses) {
				s.locate(&s.tree.lenses[v+1], &batch[i])
			}
		}
	}
	return batch
}

// deliver adds the children to a queue, and frees their parents.
func (s *Searcher) deliver(batch []Children, q *Queue) {
	t := s.tree
	for i := range batch {
		c := &batch[i]
		for done := 0; done < c.n; {
			b, lane := s.room(q)
			count := min(c.n-done, lanes-lane)
			atTarget, atHalf := s.store(t, c, done, &b[0], (1<<count-1)<<lane)
			t.automaton.advance(c.parents.states(), c.code[done:done+count], b.states()[lane:], b[allowedPlane][lane:])
			for ; atHalf != 0; atHalf &= atHalf - 1 {
				lane := bits.TrailingZeros64(atHalf)
				b[budgetPlane][lane] = Unlimited
				b.setState(lane, t.automaton.stateOf(int(b[blankPlane][lane])))
			}
			for ; atTarget != 0; atTarget &= atTarget - 1 {
				s.Found(t.path(b, bits.TrailingZeros64(atTarget)))
			}
			done, q.n = done+count, q.n+count
		}
		s.free = append(s.free, c.parents)
	}
}

// advance writes the state after each child's move, and the moves that it allows.
//
//go:noinline
func (a Automaton) advance(parents *[lanes]state, codes []uint8, states []state, allowed []uint8) {
	states, allowed = states[:len(codes)], allowed[:len(codes)]
	for i, code := range codes {
		next := a[parents[code>>2]>>4][code&3]
		states[i], allowed[i] = next, uint8(next)
	}
}

// Key packs the board of node i. Two nodes of a tree have the same key only if they have the same board.
func (s *Searcher) Key(q *Queue, i int) (key [2]uint64) {
	b, lane := q.at(i)
	for p := range s.tree.tiles {
		key[p&1] = key[p&1]<<5 | uint64(b[tilePlanes+p][lane])
	}
	return key
}
