package variant

import (
	"math/bits"
	"sync/atomic"
)

// A heuristic is the greatest of some sums of table entries.
type heuristic [][]gauge

// read sets each node's score to one sum.
func read(sum []gauge, nodes []node, entries *[]int) {
	for i, g := range sum {
		*entries = g.locate(*entries, nodes)
		keep := uint8(min(i, 1))
		for j, entry := range *entries {
			nodes[j].score = nodes[j].score*keep + g.table[entry]
		}
	}
}

// sift keeps the nodes of which no sum is above most. Each sum sees only the survivors of the last.
func (h heuristic) sift(nodes []node, most int, entries *[]int) []node {
	for _, sum := range h {
		read(sum, nodes, entries)
		kept := 0
		for _, n := range nodes {
			nodes[kept] = n
			kept += int(uint(int(n.score)-most-1) >> (bits.UintSize - 1)) // a branch here would be unpredictable
		}
		nodes = nodes[:kept]
	}
	return nodes
}

// rate sets each node's score to a guess of how far it is, and returns the least of their lower bounds.
func (h heuristic) rate(nodes []node, entries *[]int) (least int) {
	var totals, bounds [batch]int
	least = unreached
	for ; len(nodes) > 0; nodes = nodes[min(batch, len(nodes)):] {
		part := nodes[:min(batch, len(nodes))]
		clear(totals[:len(part)])
		clear(bounds[:len(part)])
		for _, sum := range h {
			read(sum, part, entries)
			for i, n := range part {
				totals[i], bounds[i] = totals[i]+int(n.score), max(bounds[i], int(n.score))
			}
		}
		for i := range part {
			part[i].score, least = uint8(min(totals[i]*min(len(h), 4)/len(h), unreached)), min(least, bounds[i])
		}
	}
	return least
}

// A memo remembers, until it is overwritten, the least depth at which each node was met. Threads share it.
//
// A word holds a depth, and all of a node's hash that its place does not imply. The hash is
// one to one, so a node is never taken for another. The length is a power of two, at least 256.
type memo []atomic.Uint64

// fresh keeps the nodes that were not met before at this depth or less.
func (m memo) fresh(r *rules, nodes []node, depth int) []node {
	const odd = 0x9e3779b97f4a7c15
	shift, kept := bits.LeadingZeros64(uint64(len(m)-1)), 0
	for _, n := range nodes {
		m[r.key(n)*odd>>shift].Load() // the cache misses overlap here
	}
	for _, n := range nodes {
		hash := r.key(n) * odd
		word, mark := &m[hash>>shift], hash<<8|uint64(depth+1)
		if old := word.Load(); old>>8 != mark>>8 || old > mark || old == 0 {
			word.Store(mark)
			nodes[kept] = n
			kept++
		}
	}
	return nodes[:kept]
}
