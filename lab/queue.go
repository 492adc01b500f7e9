package lab

import "math"

// A queue is a binary heap of nodes, lowest priority first. Of equals it gives
// the newest, which tends to be the deepest and so the nearest to the goal.
//
// An entry is the priority and the node in one number, so that one comparison orders two.
// container/heap would box each entry and call a method for each comparison.
type queue []uint64

// growthFactor is how many times its own size a slice takes while it grows, with its discarded copies.
const growthFactor = 3

// push adds a node. Its priority, which is not negative, is rounded down.
func (q *queue) push(priority float64, id nodeID) {
	entry := uint64(min(priority, math.MaxUint32))<<32 | uint64(^uint32(id))
	*q = append(*q, entry)
	q.raise(len(*q)-1, entry)
}

func (q *queue) pop() nodeID {
	heap := *q
	top, last := heap[0], len(heap)-1
	// Move the hole at the top down to a leaf, then fill it with the last entry.
	hole := 0
	for child := 1; child < last; hole, child = child, 2*child+1 {
		right := 0
		if heap[child+1] < heap[child] {
			right = 1
		}
		child += right
		heap[hole] = heap[child]
	}
	q.raise(hole, heap[last])
	*q = heap[:last]
	return nodeID(^uint32(top))
}

// raise puts an entry in a hole, or as far above it as it belongs.
func (q *queue) raise(hole int, entry uint64) {
	heap := *q
	for ; hole > 0 && entry < heap[(hole-1)/2]; hole = (hole - 1) / 2 {
		heap[hole] = heap[(hole-1)/2]
	}
	heap[hole] = entry
}
