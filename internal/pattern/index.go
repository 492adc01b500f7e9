package pattern

import (
	"context"
	"fmt"
	"iter"
	"math/bits"

	"github.com/taquin/taquin/internal/cache"
)

// MaxTiles is the size of the largest pattern.
const MaxTiles = 8

// A table has a row for each cohort: a set of occupied cells, with the region that holds the blank.
// The row has a bit for each order of the tiles on those cells.
//
// Index.Sets has a word for each set, in colexicographic order. Its low RowBits bits number the set's
// first row. Above them, two bits for each free cell number its region. Regions past the fourth
// count as the fourth, which weakens the table a little and keeps it admissible.
const (
	RowBits  = 20
	maxFree  = (64 - RowBits) / 2
	rowField = 1<<RowBits - 1
)

// An Index numbers the placements of some tiles and the blank on a grid.
type Index struct {
	grid
	Tiles int
	Sets  []uint64 // and one more word: the number of rows
}

// Binomial is the number of ways to choose k of n.
func Binomial(n, k int) int {
	ways := 1
	for i := range k {
		ways = ways * (n - i) / (i + 1)
	}
	return ways
}

// binomials[i][cell] is what the set's i-th lowest cell adds to its rank.
var binomials = func() (table [MaxTiles][32]uint32) {
	for i := range table {
		for cell := range MaxCells {
			table[i][cell] = uint32(Binomial(cell, i+1))
		}
	}
	return table
}()

// Absent is the cell of a tile that a pattern lacks. It sorts last, and adds nothing to an index.
const Absent = 31

// RankOf is what a set's i-th lowest cell adds to its rank. A cell past the board adds nothing.
func RankOf(i int, cell uint8) uint32 { return binomials[i&(MaxTiles-1)][cell&31] }

// RowOf returns the row in a set's word, for the region at this shift.
func RowOf(set uint64, shift uint8) int { return int(set&rowField + set>>(shift&63)&3) }

// Row returns the row of a set of occupied cells, with the blank in a free one.
func (x *Index) Row(occupied uint32, blank uint8) int {
	var rank uint32
	for i, rest := 0, occupied; rest != 0; i, rest = i+1, rest&(rest-1) {
		rank += RankOf(i, lowest(rest))
	}
	return RowOf(x.Sets[rank], uint8(RowBits+2*(int(blank)-below(occupied, blank))))
}

// OrderWeight is what each earlier tile that lies in a later cell adds to tile i's share of the order.
//
// The first five tiles pick one of 60 bits, in one of two words by the parity of their order:
// their 64s are summed modulo 128. The others pick the pair of words. So a move takes
// each word of a row to one word of another row, which lets the builder work on whole words.
func OrderWeight(i int) int { return orderWeights[i&(MaxTiles-1)] }

var orderWeights = [MaxTiles]int{0, 64, 64 + 1, 64 + 3, 64 + 12, 128, 6 * 128, 42 * 128}

// InWord is the number of tiles whose order is kept within a pair of words.
const InWord = 5

// Place returns the set of the tiles' cells, and the bit that their order has in a row.
func Place(cells []uint8) (occupied uint32, bit int) {
	for i, cell := range cells {
		bit += OrderWeight(i) * bits.OnesCount32(occupied>>(cell&31))
		if i < InWord {
			bit &= 127
		}
		occupied |= 1 << (cell & 31)
	}
	return occupied, bit
}

func rowWords(tiles int) int {
	words := 2
	for n := InWord + 1; n <= tiles; n++ {
		words *= n
	}
	return words
}

// RowBytes is the length of a row.
func (x *Index) RowBytes() int { return 8 * rowWords(x.Tiles) }

func (x *Index) rows() int { return int(x.Sets[len(x.Sets)-1]) }

// allSets yields each set of occupied cells with its rank.
func (x *Index) allSets() iter.Seq2[int, uint32] {
	return func(yield func(int, uint32) bool) {
		for rank, set := 0, uint32(1)<<x.Tiles-1; set <= x.all && yield(rank, set); rank++ {
			carried := set + set&-set
			set = carried | (carried^set)>>(2+lowest(set))
		}
	}
}

func openIndex(ctx context.Context, lease *cache.Lease, g grid, tiles int) (*Index, error) {
	x := &Index{grid: g, Tiles: tiles}
	data, err := lease.Get(ctx, fmt.Sprintf("%v-index-%d", g.Size, tiles), func() ([]byte, error) {
		data, err := lease.Alloc(8 * (Binomial(g.Cells(), tiles) + 1))
		if err == nil {
			x.number(cache.As[uint64](data))
		}
		return data, err
	})
	if x.Sets = cache.As[uint64](data); err == nil && x.rows() > rowField {
		err = fmt.Errorf("a pattern of %d tiles is too large for a %v board", tiles, g.Size)
	}
	return x, err
}

func (x *Index) number(sets []uint64) {
	var rows uint64
	for rank, occupied := range x.allSets() {
		sets[rank] = rows & rowField
		regions := uint64(0)
		for free := x.all &^ occupied; free != 0; regions++ {
			region := x.region(occupied, lowest(free))
			for free &^= region; regions > 0 && region != 0; region &= region - 1 {
				cell := lowest(region)
				sets[rank] |= min(regions, 3) << (RowBits + 2*(int(cell)-below(occupied, cell)))
			}
		}
		rows += min(regions, 4)
	}
	sets[len(sets)-1] = rows
}
