package lab

import (
	"fmt"
	"unsafe"

	"github.com/tidwall/btree"

	"github.com/taquin/taquin/board"
)

// A Store is a way to tell whether a board has been seen. It changes a search's time and memory, never its path.
type Store string

// The stores.
const (
	// Tree is an ordered map of boards.
	Tree Store = "tree"
	// Hash is a hash table that compares the boards themselves, so a collision loses nothing.
	Hash Store = "hash"
	// Cantor is an array with a place for every arrangement, found by Cantor expansion. It takes up to 12 cells.
	Cantor Store = "cantor"
	// Decimal is a map from the integer whose digits are the tiles. It takes up to 10 cells.
	Decimal Store = "decimal"
)

// Stores lists all the stores.
func Stores() []Store { return []Store{Tree, Hash, Cantor, Decimal} }

func defaultStore(method Method, size board.Size) Store {
	if method == BFS && size.Cells() <= 9 {
		return Cantor // only BFS sees enough of the boards to repay an array for them all
	}
	return Hash
}

func (s Store) check(size board.Size) error {
	switch cells := size.Cells(); {
	case s == Cantor && cells > 12:
		return fmt.Errorf("the cantor store cannot hold a %v board: it needs a place for each of %d! arrangements, "+
			"and 13! of them already take 25 GB; use hash or tree", size, cells)
	case s == Decimal && cells > 10:
		return fmt.Errorf("the decimal store cannot hold a %v board: it gives each tile one digit, "+
			"and the tiles go up to %d; use hash or tree", size, cells-1)
	}
	return nil
}

type store[S any] interface {
	// intern returns the node of a board. If the board is new, that is fresh from now on.
	intern(state S, fresh nodeID) nodeID
	// bytes estimates the memory that this many boards take.
	bytes(boards int64) int64
}

// A sieve is a store that can take many boards at once.
type sieve[S any] interface {
	// sift notes the boards as seen, and returns those that were new, in the memory of batch.
	sift(batch []node[S]) []node[S]
}

func newStore[S state[S]](options Options, cells int, nodes *nodes[S]) store[S] {
	// Store.check lets only boards small enough to be packed reach the assertions.
	switch options.Store {
	case Tree:
		return new(treeStore[S])
	case Cantor:
		if options.Method == BFS {
			return any(&cantorBits{cells: cells}).(store[S])
		}
		return any(&cantorStore{cells: cells}).(store[S])
	case Decimal:
		return any(&decimalStore{cells, map[uint64]nodeID{}}).(store[S])
	default:
		return &hashStore[S]{nodes: nodes}
	}
}

// mapEntryBytes is about what an entry takes in a map, with its share of the empty places.
const mapEntryBytes = 48

type treeStore[S state[S]] struct{ ids btree.Map[S, nodeID] }

func (t *treeStore[S]) intern(state S, fresh nodeID) nodeID {
	if id, seen := t.ids.Get(state); seen {
		return id
	}
	t.ids.Set(state, fresh)
	return fresh
}

// The tree's blocks are from half full to full.
func (*treeStore[S]) bytes(boards int64) int64 {
	return boards * int64(unsafe.Sizeof(node[S]{})) * 9 / 4
}

type decimalStore struct {
	cells int
	ids   map[uint64]nodeID
}

func (d *decimalStore) intern(state packed, fresh nodeID) nodeID {
	var number uint64
	for range d.cells {
		number, state = 10*number+uint64(state&15), state>>4
	}
	if id, seen := d.ids[number]; seen {
		return id
	}
	d.ids[number] = fresh
	return fresh
}

func (*decimalStore) bytes(boards int64) int64 { return boards * mapEntryBytes }
