package optimal

import (
	"slices"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/pattern"
)

// A tier is a set of views. Each tier of a shape searches faster than the one before, and costs more to build.
type tier struct {
	tiles      int // in its largest block
	partitions []pattern.Partition
}

const (
	largestTable = 180 << 20
	// Views toward the start need new tables for many a board, so they use only small ones.
	largestTableBehind = 32 << 20
)

// tiersFor lists the tiers toward a board with the blank in this cell, the cheapest first.
func tiersFor(size board.Size, blank int) (tiers []tier) {
	if size == (board.Size{Width: 5, Height: 5}) {
		return []tier{
			{4, []pattern.Partition{"aabbeaabbecc*eeccddfffddf", "aaccfaaccfbb*ddbbeddeeeff"}},
			{6, []pattern.Partition{"aaabbaaabbcc*bbccdddccddd", "aabbbaabbbaa*ccdddccdddcc"}}, // the two pinwheels
		}
	}
	blocks := func(tiles int) int { return (size.Cells() + tiles - 1) / tiles }
	for tiles := 4; tiles <= pattern.MaxTiles && pattern.TableBytes(size, tiles) <= largestTable; tiles++ {
		if tiers == nil || blocks(tiles) < blocks(tiles-1) {
			tiers = append(tiers, tier{tiles, compactPartitions(size, blank, tiles)})
		}
	}
	return tiers
}

// compactPartitions picks two ways to cut a board into blocks. Tiles that belong side by side hinder each other
// most, so the first keeps the most neighbours together, and the second favours those that the first parts.
func compactPartitions(size board.Size, blank, tiles int) (chosen []pattern.Partition) {
	turned := board.Size{Width: size.Height, Height: size.Width}
	var candidates []pattern.Partition
	for band := 4; band >= 1; band-- {
		for _, backward := range []bool{false, true} {
			candidates = append(candidates, snake(size, tiles, band, backward), snake(turned, tiles, band, backward).Transposed(turned))
		}
	}
	score := func(p pattern.Partition) (score int) {
		for cell := range size.Cells() {
			for _, m := range []board.Move{board.Right, board.Down} {
				if next, ok := size.Step(cell, m); ok && p[cell] == p[next] && cell != blank && next != blank {
					if score++; len(chosen) > 0 && chosen[0][cell] != chosen[0][next] {
						score += 3
					}
				}
			}
		}
		return score
	}
	for range 2 {
		chosen = append(chosen, slices.MaxFunc(candidates, func(a, b pattern.Partition) int { return score(a) - score(b) }))
	}
	return slices.Compact(chosen)
}

// snake cuts a path through the board into blocks. The path winds to and fro along bands of rows, a column at a time.
func snake(size board.Size, tiles, band int, backward bool) pattern.Partition {
	letters, n := make([]byte, size.Cells()), 0
	for top := 0; top < size.Height; top += band {
		for step := range size.Width {
			x := step
			if top/band%2 == 1 {
				x = size.Width - 1 - step
			}
			for y := top; y < min(top+band, size.Height); y++ {
				letters[y*size.Width+x] = byte('a' + n/tiles)
				n++
			}
		}
	}
	if backward {
		slices.Reverse(letters)
	}
	return pattern.Partition(letters)
}
