package variant

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/cache"
	"github.com/taquin/taquin/internal/exact"
	"github.com/taquin/taquin/internal/search"
)

const (
	// MaxCensusBytes is the size of the largest complete table.
	MaxCensusBytes = 600 << 20
	// MaxHardest is the most boards that a census lists.
	MaxHardest = 1000
)

// CensusBytes is the size of the complete table for a goal. It is above MaxCensusBytes if there can be none.
func CensusBytes(goal board.Board, metric board.Metric) int64 {
	if goal.Size().Cells() > MaxCells {
		return MaxCensusBytes + 1
	}
	p, _ := pictureOf(goal.Example(), goal, metric)
	return p.entries()
}

// survey visits every board that can reach the goal, with its distance. Boards that differ only in interchangeable tiles are one.
func survey(ctx context.Context, store *cache.Store, goal board.Board, metric board.Metric, visit func(n node, distance int)) error {
	if CensusBytes(goal, metric) > MaxCensusBytes {
		return fmt.Errorf("a %v board has too many arrangements to visit them all", goal.Size())
	}
	p, _ := pictureOf(goal.Example(), goal, metric)
	r, x, finish := newRules(p.size, metric), newIndex(p), finishOf(p)
	table, err := buildTable(ctx, store.Lease(new(search.Status)), p, r, x)
	if err != nil {
		return err
	}
	defer store.Free(table)
	var (
		sum           = []gauge{{newLens(x, p, r, identity()), table}}
		nodes, turned []node
		entries       []int
	)
	for _, block := range x.blocks {
		for i := range uint32(block.orders()) {
			nodes, turned = nodes[:0], turned[:0]
			for blank, order := uint8(0), block.order(i); int(blank) < p.size.Cells(); blank++ {
				if nodes = append(nodes, withBlank(order, blank)); metric == board.MultiTile {
					turned = append(turned, r.turned(nodes[blank]))
				}
			}
			read(sum, nodes, &entries)
			read(sum, turned, &entries)
			for j, n := range nodes {
				if len(turned) > 0 {
					n.score = min(n.score, turned[j].score)
				}
				if finish.met(n) {
					visit(n, 0)
				} else if n.score != unreached {
					visit(n, int(n.score)+r.lead)
				}
			}
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}

// speller returns a function that turns nodes into boards with the tiles of the goal's example. It
// shuffles those of each class if random is not nil.
func speller(goal board.Board, random *rand.Rand) func(node) board.Board {
	example := goal.Example()
	_, classes := pictureOf(example, goal, board.SingleTile)
	return func(n node) board.Board {
		var tiles [MaxCells][]int
		for cell, tile := range example.Tiles() {
			if class := classes >> (4 * cell) & 15; tile != board.Blank {
				tiles[class] = append(tiles[class], int(tile))
			}
		}
		cells := make([]int, goal.Size().Cells())
		for cell := range cells {
			if left, i := &tiles[n.tiles>>(4*cell)&15], 0; cell != int(n.blank) {
				if random != nil {
					i = random.IntN(len(*left))
				}
				cells[cell] = (*left)[i]
				*left = slices.Delete(*left, i, i+1)
			}
		}
		b, _ := board.NewLoose(goal.Size(), cells)
		return b
	}
}

// TakeCensus is like [exact.TakeCensus], but lists at most MaxHardest boards.
func TakeCensus(ctx context.Context, store *cache.Store, goal board.Board, metric board.Metric) (census exact.Census, err error) {
	var hardest []node
	err = survey(ctx, store, goal, metric, func(n node, distance int) {
		for distance >= len(census.Histogram) {
			census.Histogram, hardest = append(census.Histogram, 0), hardest[:0]
		}
		if census.Histogram[distance]++; distance == len(census.Histogram)-1 && len(hardest) < MaxHardest {
			hardest = append(hardest, n)
		}
	})
	if err != nil {
		return exact.Census{}, err
	}
	spell := speller(goal, nil)
	for _, n := range hardest {
		census.Hardest = append(census.Hardest, spell(n))
	}
	slices.SortFunc(census.Hardest, func(a, b board.Board) int { return slices.Compare(a.Tiles(), b.Tiles()) })
	return census, nil
}

// Layer returns a function that draws uniformly from the boards at a distance, and the greatest
// distance of any board. The function must not be called if that is less.
func Layer(ctx context.Context, store *cache.Store, goal board.Board, metric board.Metric, distance int, random *rand.Rand) (draw func() board.Board, farthest int, err error) {
	var layer []node
	err = survey(ctx, store, goal, metric, func(n node, d int) {
		if farthest = max(farthest, d); d == distance {
			layer = append(layer, n)
		}
	})
	spell := speller(goal, random)
	return func() board.Board { return spell(layer[random.IntN(len(layer))]) }, farthest, err
}
