package lab

import "slices"

// A node is a stored board, and the best way known to reach it.
type node[S any] struct {
	state  S
	parent nodeID // a root is its own parent
	g      int32  // moves from the root
}

// A nodeID numbers the nodes from 0, in the order in which they were found.
type nodeID = int32

// nodes is a list that grows a page at a time, so that it never copies or wastes memory.
type nodes[S any] struct {
	pages []*[pageSize]node[S]
	count nodeID
}

const pageSize = 1024

func (ns *nodes[S]) at(id nodeID) *node[S] {
	return &ns.pages[uint32(id)/pageSize][uint32(id)%pageSize]
}

func (ns *nodes[S]) add(n node[S]) {
	if ns.count%pageSize == 0 {
		ns.pages = append(ns.pages, new([pageSize]node[S]))
	}
	*ns.at(ns.count) = n
	ns.count++
}

func (ns *nodes[S]) addAll(list []node[S]) {
	for len(list) > 0 {
		ns.add(list[0]) // which begins a page if need be
		copied := copy(ns.pages[len(ns.pages)-1][(ns.count-1)%pageSize+1:], list[1:])
		ns.count, list = ns.count+nodeID(copied), list[1+copied:]
	}
}

// pathFrom returns the boards from a node back to its root.
func (ns *nodes[S]) pathFrom(id nodeID) []S {
	path := []S{ns.at(id).state}
	for ns.at(id).parent != id {
		id = ns.at(id).parent
		path = append(path, ns.at(id).state)
	}
	return path
}

// pathTo returns the boards from a node's root to the node.
func (ns *nodes[S]) pathTo(id nodeID) []S {
	path := ns.pathFrom(id)
	slices.Reverse(path)
	return path
}
