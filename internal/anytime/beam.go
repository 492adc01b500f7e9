package anytime

import (
	"math"
	"math/bits"
	"slices"

	"github.com/taquin/taquin/board"
)

// A beam keeps the most promising paths of one length. They form a tree, and there is only one
// board: each level walks it from leaf to leaf, so a node costs the same on a board of any size.
type beam struct {
	*puzzle
	guide  guide
	frozen int32       // the blank stays out of the stops before this one
	halted func() bool // asked now and then during a wide level

	path          []cell // the blank's cells, from the last move committed to the leaf that the board is at
	trunk         int    // how much of path all leaves share
	leaves, spare fringe
	children      []child // of the leaves, in their order
	goalHash      uint32
	seen          []uint32 // hashes, each in the slot of its low bits; a newer one evicts an older
	base          int      // what has been taken off all scores, to keep them small

	next   []cell // scratch
	kept   []child
	counts []int32
}

// A guide says which moves are promising.
type guide interface {
	// rate sets the score and rank of the moves from a leaf, which the board is at. They come with the leaf's score.
	rate(blank cell, moves []child)
}

// A fringe lists a tree's leaves in depth-first order, each as the twig by which it differs from the one before.
type fringe struct {
	twigs []cell
	ends  []int32 // leaf i is twigs[ends[i]:ends[i+1]]
}

// A child is a leaf and one more move.
type child struct {
	hash  uint32
	score int32 // of the tiles; lower is better
	rank  int32 // the score, plus that of the blank's cell
	link  uint32
}

func (c child) leaf() int32      { return int32(c.link >> 2) }
func (c child) move() board.Move { return board.Move(c.link & 3) }

// bytesPerLeaf is the memory for each unit of a beam's width, with room for the garbage left as it widens.
const bytesPerLeaf = 320

// haltInterval is how many leaves may be expanded without asking whether to stop.
const haltInterval = 4096

// slack lets short twigs be copied as one block, whatever their length.
const slack = 8

func hashMove(tile, from, to cell) uint32 {
	return uint32((zobrist(tile, from) ^ zobrist(tile, to)) >> 32)
}

// restart forgets the tree, and begins again from the puzzle as it is.
func (b *beam) restart(p *puzzle, g guide) {
	b.puzzle, b.guide, b.frozen, b.base, b.goalHash = p, g, 0, 0, 0
	b.path, b.trunk, b.seen = append(b.path[:0], b.blank), 1, b.seen[:0]
	b.leaves = fringe{resize(b.leaves.twigs, slack), append(b.leaves.ends[:0], 0, 0)}
	b.children = resize(b.children, 4)
	b.children = b.children[:b.expand(b.children, child{}, wall, b.blank, 0)]
	for _, s := range b.order {
		if s.cell != b.blank {
			b.goalHash ^= hashMove(b.tile[s.cell], s.cell, b.tile[s.cell])
		}
	}
}

// resize returns a slice of n elements, of any value. If it must allocate, it leaves room to grow.
func resize[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n, n+n/4)
	}
	return s[:n]
}

// expand writes the children of the leaf that the board is at, and counts them.
func (b *beam) expand(children []child, leaf child, back, blank cell, index int) (n int) {
	for m, step := range b.steps {
		if from := blank + step; from != back && b.rank[from] >= b.frozen {
			children[n] = child{hash: leaf.hash ^ hashMove(b.tile[from], from, blank), score: leaf.score, link: uint32(index<<2 | m)}
			n++
		}
	}
	b.guide.rate(blank, children[:n])
	return n
}

// An outcome is how a level ended.
type outcome int

const (
	deeper    outcome = iota
	arrived           // the board is at the goal
	exhausted         // the beam was halted, or has no child left that it has not seen
)

// advance makes the paths one move longer. After any outcome but deeper, only settle and restart may follow.
func (b *beam) advance(width int) outcome {
	width = min(width, len(b.children))
	b.choose(width)
	if b.dropSeen(width); len(b.kept) == 0 {
		return exhausted
	}
	result := b.grow()
	if shared := len(b.path) - 1 - int(b.leaves.ends[1]); result == deeper && shared > 32 {
		b.commit(shared)
	}
	return result
}

// choose keeps width of the best children, in order. A histogram finds the cut, near enough, without sorting.
func (b *beam) choose(width int) {
	least, most := int32(math.MaxInt32), int32(math.MinInt32)
	for _, c := range b.children {
		least, most = min(least, c.rank), max(most, c.rank)
	}
	precision := min(bits.Len(uint(width))+2, 12)
	shift := uint(max(bits.Len32(uint32(most-least))-precision, 0)) & 31
	counts := resize(b.counts, 1<<precision)
	clear(counts)
	for _, c := range b.children {
		counts[uint32(c.rank-least)>>shift]++
	}
	cut, room := uint32(0), int32(width)
	for ; int(cut) < len(counts)-1 && room > counts[cut]; cut++ {
		room -= counts[cut]
	}
	kept, n := resize(b.kept, width+1), 0
	for _, c := range b.children {
		bucket := uint32(c.rank-least) >> shift
		if bucket == cut {
			if room--; room < 0 {
				continue
			}
		}
		c.score -= least
		if kept[n] = c; bucket <= cut {
			n++
		}
	}
	b.counts, b.kept, b.base = counts, kept[:n], b.base+int(least)
}

// dropSeen removes the kept children whose boards came up at this level or a recent one.
func (b *beam) dropSeen(width int) {
	if size := max(2<<bits.Len(uint(width)), 512); len(b.seen) < size {
		b.seen = resize(b.seen, size)
		clear(b.seen)
	}
	n, mask := 0, uint32(len(b.seen)-1)
	for _, c := range b.kept {
		slot := &b.seen[c.hash&mask]
		if b.kept[n] = c; *slot != c.hash {
			n++
		}
		*slot = c.hash
	}
	b.kept = b.kept[:n]
}

// grow makes leaves of the kept children, and lists their children.
func (b *beam) grow() outcome {
	depth, old, tiles := len(b.path), b.leaves, b.tile
	b.next, b.children = resize(b.next, depth+slack+1), resize(b.children, 3*len(b.kept))
	next, twigs, ends := b.next, b.spare.twigs[:0], resize(b.spare.ends, len(b.kept)+1)
	copy(next, b.path)
	b.path = append(b.path, 0)
	path, top := b.path, depth-1
	n, leaf, trunk := 0, int32(0), depth+1
	for i, c := range b.kept {
		// 1. Spell out the child's path in next, and find where it forks from the board's.
		fork := depth
		for ; leaf <= c.leaf(); leaf++ {
			from, to := int(old.ends[leaf]), int(old.ends[leaf+1])
			at := depth - (to - from)
			if fork = min(fork, at); to-from <= slack {
				*(*[slack]cell)(next[at:]) = [slack]cell(old.twigs[from : from+slack])
			} else {
				copy(next[at:], old.twigs[from:to])
			}
		}
		if next[depth] = next[depth-1] + b.steps[c.move()]; i == 0 {
			fork = b.trunk
		} else {
			trunk = min(trunk, fork)
		}
		// 2. Take the board back to the fork, and out along the new twig.
		for ; top >= fork; top-- {
			tiles[path[top]] = tiles[path[top-1]]
		}
		for at := path[top]; top < depth; {
			top++
			to := next[top]
			tiles[at], path[top], at = tiles[to], to, to
			twigs = append(twigs, to)
		}
		ends[i+1] = int32(len(twigs))
		// 3. Look at it.
		if b.blank = path[depth]; c.hash == b.goalHash && int(b.firstAstray(0)) == len(b.order)-1 {
			return arrived
		}
		if i%haltInterval == haltInterval-1 && b.halted() {
			return exhausted
		}
		n += b.expand(b.children[n:], c, path[depth-1], path[depth], i)
	}
	if n == 0 {
		return exhausted
	}
	b.trunk, b.children = trunk, b.children[:n]
	b.leaves, b.spare = fringe{slices.Grow(twigs, slack), ends}, old
	return deeper
}

// best returns the child of the lowest rank.
func (b *beam) best() child {
	best := b.children[0]
	for _, c := range b.children {
		if c.rank < best.rank {
			best = c
		}
	}
	return best
}

// goTo takes the board to a leaf.
func (b *beam) goTo(leaf int32) {
	for top := len(b.path) - 1; top >= b.trunk; top-- {
		b.tile[b.path[top]] = b.tile[b.path[top-1]]
	}
	for i := range leaf + 1 {
		twig := b.leaves.twigs[b.leaves.ends[i]:b.leaves.ends[i+1]]
		copy(b.path[len(b.path)-len(twig):], twig)
	}
	for top := b.trunk; top < len(b.path); top++ {
		b.tile[b.path[top-1]] = b.tile[b.path[top]]
	}
	b.blank = b.path[len(b.path)-1]
}

// commit adds the first moves of the path to the puzzle's.
func (b *beam) commit(moves int) {
	for i := range moves {
		b.moves.Push(board.Move(slices.Index(b.steps[:], b.path[i+1]-b.path[i])))
	}
	b.path, b.trunk = append(b.path[:0], b.path[moves:]...), b.trunk-moves
}

// settle commits the whole path, and leaves the puzzle ready for other methods.
func (b *beam) settle() {
	b.commit(len(b.path) - 1)
	b.blank = b.path[0]
	b.survey()
}
