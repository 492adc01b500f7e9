package lab

import "github.com/taquin/taquin/internal/exact"

// A cantorStore needs no search at all: the rank of a board among all arrangements is its place in an array.
type cantorStore struct {
	cells int
	slots []nodeID // by rank: a node + 1, or 0
}

func (c *cantorStore) intern(state packed, fresh nodeID) nodeID {
	if c.slots == nil {
		c.slots = make([]nodeID, exact.Factorial(c.cells))
	}
	slot := &c.slots[exact.Rank(uint64(state), c.cells)]
	if *slot == 0 {
		*slot = fresh + 1
	}
	return *slot - 1
}

func (c *cantorStore) bytes(int64) int64 { return 4 * int64(exact.Factorial(c.cells)) }

// cantorBits is the same array for BFS, which asks only whether a board is new, never
// for its node. At one bit a board, all of 3x3 fits in the processor's nearest cache.
type cantorBits struct {
	cells int
	seen  []uint64
}

func (c *cantorBits) sift(batch []node[packed]) []node[packed] {
	if c.seen == nil {
		c.seen = make([]uint64, c.bytes(0)/8)
	}
	kept := 0
	for _, n := range batch {
		rank := exact.Rank(uint64(n.state), c.cells)
		word, mask := &c.seen[rank/64], uint64(1)<<(rank%64)
		batch[kept] = n
		kept += bit(*word&mask == 0)
		*word |= mask
	}
	return batch[:kept]
}

// For a board that it has seen, it returns no real node.
func (c *cantorBits) intern(state packed, fresh nodeID) nodeID {
	if len(c.sift([]node[packed]{{state: state}})) == 0 {
		return -1
	}
	return fresh
}

func (c *cantorBits) bytes(int64) int64 { return 8 * int64(exact.Factorial(c.cells)/64+1) }
