package lab

import "math/bits"

// A hashStore tries the slot that a board's hash names, then the ones after it, until it meets the board or a gap.
type hashStore[S state[S]] struct {
	nodes *nodes[S]
	slots []nodeID // a node + 1, or 0 for a gap; the length is a power of two
}

// slotsFor keeps a hashStore at most half full.
func slotsFor(boards int64) int64 { return max(4096, int64(2)<<bits.Len64(uint64(boards))) }

func (h *hashStore[S]) intern(state S, fresh nodeID) nodeID {
	if 2*int(fresh) >= len(h.slots) {
		h.slots = make([]nodeID, slotsFor(int64(fresh)))
		for id := range fresh {
			*h.find(h.nodes.at(id).state) = id + 1
		}
	}
	slot := h.find(state)
	if *slot == 0 {
		*slot = fresh + 1
	}
	return *slot - 1
}

func (h *hashStore[S]) find(state S) *nodeID {
	size := uint64(len(h.slots))
	i, _ := bits.Mul64(state.Hash(), size) // the hash's high bits
	for h.slots[i] != 0 && h.nodes.at(h.slots[i]-1).state != state {
		i = (i + 1) & (size - 1)
	}
	return &h.slots[i]
}

// The smaller tables that it has outgrown add up to as much again.
func (*hashStore[S]) bytes(boards int64) int64 { return 2 * 4 * slotsFor(boards) }
