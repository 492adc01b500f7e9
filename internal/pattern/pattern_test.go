package pattern

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/cache"
	"github.com/taquin/taquin/internal/search"
)

func newLease(tb testing.TB) *cache.Lease {
	store := cache.New("", 0, search.NewCrew(2))
	lease := store.Lease(new(search.Status))
	tb.Cleanup(func() {
		lease.Release()
		store.DropIdle()
	})
	return lease
}

// A placement is the cells of some tiles, then the blank's last.
type placement [MaxTiles + 1]uint8

// distances searches all placements, where only the moves of these tiles count. It knows nothing of regions.
func distances(size board.Size, homes []uint8, blank int) map[placement]int {
	var home placement
	copy(home[:], homes)
	home[MaxTiles] = uint8(blank)
	known := map[placement]int{}
	for depth, layer := 0, []placement{home}; len(layer) > 0; depth++ {
		var next []placement
		for i := 0; i < len(layer); i++ {
			if _, seen := known[layer[i]]; seen {
				continue
			}
			known[layer[i]] = depth
			for m := range board.Move(4) {
				p := layer[i]
				to, ok := size.Step(int(p[MaxTiles]), m)
				tile := slices.Index(p[:len(homes)], uint8(to))
				if ok && tile >= 0 {
					p[tile], p[MaxTiles] = p[MaxTiles], uint8(to)
					next = append(next, p)
				} else if p[MaxTiles] = uint8(to); ok {
					layer = append(layer, p)
				}
			}
		}
		layer = next
	}
	return known
}

func TestTablesAgreeWithAPlainSearch(t *testing.T) {
	for _, c := range []struct {
		size      board.Size
		partition Partition
		blank     int
	}{
		{board.Size{Width: 2, Height: 2}, "aaaa", 1},
		{board.Size{Width: 4, Height: 2}, "aaabaaab", 7},
		{board.Size{Width: 2, Height: 4}, "aaaaaaaa", 2},
		{board.Size{Width: 3, Height: 3}, "aaaaaaaaa", 4},
		{board.Size{Width: 3, Height: 3}, "abaaaaaba", 7},
		{board.Size{Width: 4, Height: 3}, "abcaabcaabcd", 5},
		{board.Size{Width: 5, Height: 5}, "aaabbcccb*dddeefffehgghhg", 3},
	} {
		view, err := c.partition.Plan(c.size, c.blank).Open(t.Context(), newLease(t))
		if err != nil {
			t.Fatal(err)
		}
		for _, part := range view[:min(len(view), 3)] {
			for p, want := range distances(c.size, part.Homes, c.blank) {
				var where Cells
				for i, home := range part.Homes {
					where[home] = p[i]
				}
				merged := c.size.Cells() == 12 && part.Tiles == 5 // these can wall off five regions
				if got := part.Distance(&where, p[MaxTiles]); got > want || (want-got)%2 != 0 || got < want && !merged {
					t.Fatalf("%v %s, tiles of cells %v at %v: %d, want %d", c.size, c.partition, part.Homes, p, got, want)
				}
			}
		}
	}
}

func TestEveryOrderHasABitOfItsOwn(t *testing.T) {
	for tiles := 1; tiles <= MaxTiles; tiles++ {
		taken := map[int]bool{}
		for _, places := range extend([][]uint8{{0}}, tiles) {
			_, bit := Place(places)
			if taken[bit] || bit >= 64*rowWords(tiles) {
				t.Fatalf("order %v gets bit %d", places, bit)
			}
			taken[bit] = true
		}
	}
}

func TestTheFastestPullMatchesThePortableOne(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for tiles := InWord; tiles <= MaxTiles; tiles++ {
		r, words := newReorderings(tiles, 4), rowWords(tiles)
		for _, steps := range r.steps {
			rows := make([]uint64, 2*words)
			for i := range rows {
				rows[i] = random.Uint64() & random.Uint64() >> 4
			}
			sources := []source{{words: &rows[0]}, {words: &rows[words]}}
			if steps != nil {
				sources[1].steps = &steps[0]
			}
			got, want := slices.Clone(rows[:words]), make([]uint64, words)
			fastestPull()(got, sources, r)
			if pullPortable(want, sources, r); !slices.Equal(got, want) {
				t.Fatalf("%d tiles: got %x, want %x", tiles, got, want)
			}
		}
	}
}

func TestSevenTablesServeEvery5x5Goal(t *testing.T) {
	tables := map[string]int64{}
	for blank := range 25 {
		for _, p := range []Partition{"aaabbaaabbcc*bbccdddccddd", "aabbbaabbbaa*ccdddccdddcc"} {
			p.Plan(board.Size{Width: 5, Height: 5}, blank).Sizes(tables)
		}
	}
	if len(tables) != 7 {
		t.Errorf("the pinwheels need these tables: %v", tables)
	}
}

func TestCheckRefusesBadPartitions(t *testing.T) {
	size := board.Size{Width: 4, Height: 4}
	for _, p := range []Partition{"", "aaaabbbb", "aaaaaaaaabbbbbbb", "aaaabbbbccccdddz", "aaaabbbbccccdd**", "aaaabbbbcc ccddd"} {
		if p.Check(size) == nil {
			t.Errorf("%q passes", p)
		}
	}
	if err := Partition("aaaaaaaabbbbbbb*").Check(size); err != nil {
		t.Error(err)
	}
}

func BenchmarkBuild(b *testing.B) {
	for name, c := range map[string]struct {
		side  int
		homes uint32
	}{"4x4-6": {4, 0x77}, "4x4-8": {4, 0xff}, "5x5-6": {5, 0xe7}} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				lease := newLease(b)
				if _, err := openTable(b.Context(), lease, gridOf(board.Size{Width: c.side, Height: c.side}), pattern{c.homes, 15}); err != nil {
					b.Fatal(err)
				}
				lease.Release()
				lease.DropIdle()
			}
		})
	}
}
