package pattern

import (
	"context"
	"fmt"
	"math/bits"
	"sync/atomic"

	"github.com/taquin/taquin/internal/cache"
)

// A pattern names a table: the cells where its tiles belong, and the lowest cell of the blank's region then.
type pattern struct {
	homes uint32
	blank uint8
}

func (p pattern) tiles() int { return bits.OnesCount32(p.homes) }

func (p pattern) name(g grid) string {
	return fmt.Sprintf("%v-pattern-%d-%07x-%d", g.Size, p.tiles(), p.homes, p.blank)
}

// A Table holds bit 1 of the distance of each placement. Tile i belongs in the pattern's i-th cell.
type Table struct {
	*Index
	pattern
	Bits []byte
}

func openTable(ctx context.Context, lease *cache.Lease, g grid, p pattern) (*Table, error) {
	index, err := openIndex(ctx, lease, g, p.tiles())
	if err != nil {
		return nil, err
	}
	t := &Table{Index: index, pattern: p}
	t.Bits, err = lease.Get(ctx, p.name(g), func() ([]byte, error) {
		lease.Status.Begin(fmt.Sprintf("building a %d-tile table", t.Tiles), 0)
		return t.build(ctx, lease)
	})
	return t, err
}

func (t *Table) homeRow() int { return t.Row(t.homes, t.blank) }

// parity is bit 0 of the distance: each move takes one tile to the other colour of a chessboard.
func (t *Table) parity(occupied uint32) int { return bits.OnesCount32((occupied^t.homes)&t.dark) & 1 }

func (t *Table) bit1(cells []uint8, blank uint8) int {
	occupied, bit := Place(cells)
	return int(t.Bits[t.Row(occupied, blank)*t.RowBytes()+bit>>3] >> (bit & 7) & 1)
}

// A memo remembers some distances of one table, so that a walk downhill can stop early.
// Each word holds an entry's number, from 1, above its distance.
type memo [1 << 14]atomic.Uint64

// distance counts the moves that the tiles need, by walking them downhill. It changes cells. The memo may be nil.
func (t *Table) distance(cells []uint8, blank uint8, known *memo) (moves int) {
	var first uint64
	var mod4 int
	for home := t.homeRow(); ; moves++ {
		occupied, order := Place(cells)
		row := t.Row(occupied, blank)
		entry := uint64(row*8*t.RowBytes()+order+1) << 16
		if moves == 0 {
			first, mod4 = entry, 2*t.bit1(cells, blank)+t.parity(occupied)
		}
		if known != nil {
			if word := known.slot(entry).Load(); word&^0xffff == entry {
				moves += int(word & 0xffff)
				break
			}
		}
		if row == home && order == 0 {
			break
		}
		mod4 = (mod4 + 3) & 3
		blank = t.descend(cells, occupied, row, mod4>>1)
	}
	if known != nil {
		known.slot(first).Store(first | uint64(moves))
	}
	return moves
}

func (m *memo) slot(entry uint64) *atomic.Uint64 { return &m[entry*0x9e3779b97f4a7c15>>50] }

// descend makes a move to an entry with this bit, and returns the cell that it frees.
// It tries moves toward a tile's home first, since most of those are downhill.
func (t *Table) descend(cells []uint8, occupied uint32, row, bit int) uint8 {
	for _, homeward := range [2]bool{true, false} {
		for i, homes := 0, t.homes; homes != 0; i, homes = i+1, homes&(homes-1) {
			from, home := cells[i], int(lowest(homes))
			for free := t.around(1<<from) &^ occupied; free != 0; free &= free - 1 {
				to := lowest(free)
				if t.Row(occupied, to) != row || homeward != (t.Distance(int(to), home) < t.Distance(int(from), home)) {
					continue
				}
				if cells[i] = to; t.bit1(cells, from) == bit {
					return from
				}
			}
			cells[i] = from
		}
	}
	panic("pattern: no move is downhill; the board cannot reach its goal")
}
