package pattern

import (
	"context"
	"math"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/cache"
)

// A Part is one block of a partition: a table, seen through a symmetry of the board.
type Part struct {
	*Table
	Image Cells   // where the symmetry sends each cell of the board
	Homes []uint8 // the cells of the board where the table's tiles belong, in its order
	memo  *memo
}

// A View estimates the distance to one board, as a sum over its parts. No path is shorter.
type View []Part

// A Plan is a view before its tables are opened.
type Plan struct {
	grid     grid
	parts    []Part
	patterns []pattern
}

// Plan works out the tables that estimate the distance to a board with the blank in this cell.
// Of a block's mirror images and rotations, the least names its table, so that they all share it.
func (p Partition) Plan(size board.Size, blank int) Plan {
	plan, images := Plan{grid: gridOf(size)}, symmetries(size)
	for _, block := range p.blocks(blank) {
		best, part := pattern{homes: math.MaxUint32}, Part{}
		for _, image := range images {
			var next pattern
			for _, cell := range block {
				next.homes |= 1 << image[cell]
			}
			next.blank = lowest(plan.grid.region(next.homes, image[blank]))
			if next.homes < best.homes || next.homes == best.homes && next.blank < best.blank {
				best, part.Image = next, image
			}
		}
		part.Homes = make([]uint8, len(block))
		for _, cell := range block {
			part.Homes[below(best.homes, part.Image[cell])] = cell
		}
		plan.parts, plan.patterns = append(plan.parts, part), append(plan.patterns, best)
	}
	return plan
}

// Sizes records in sizes about how many bytes each of the plan's tables takes, by name.
func (p Plan) Sizes(sizes map[string]int64) {
	for _, pat := range p.patterns {
		sizes[pat.name(p.grid)] = TableBytes(p.grid.Size, pat.tiles())
	}
}

// TableBytes estimates a table's size. The more crowded the board, the more regions a set has.
func TableBytes(size board.Size, tiles int) int64 {
	regions := 1 + 3*float64(tiles)/float64(size.Cells())
	return int64(regions * float64(Binomial(size.Cells(), tiles)*8*rowWords(tiles)))
}

// Open loads or builds the plan's tables. The view is valid until the lease is released.
func (p Plan) Open(ctx context.Context, lease *cache.Lease) (view View, err error) {
	view = append(view, p.parts...)
	for i, pat := range p.patterns {
		if view[i].Table, err = openTable(ctx, lease, p.grid, pat); err != nil {
			return nil, err
		}
	}
	return view, nil
}

// Distance is the part's share of the estimate. The tile that belongs in cell c is in where[c].
// The board must be able to reach the view's.
func (p *Part) Distance(where *Cells, blank uint8) int {
	var cells [MaxTiles]uint8
	for i, home := range p.Homes {
		cells[i] = p.Image[where[home]]
	}
	return p.distance(cells[:len(p.Homes)], p.Image[blank], p.memo)
}

// Remember speeds up Distance for boards near those that it was asked about before.
func (v View) Remember() {
	for i := range v {
		v[i].memo = new(memo)
	}
}

// Distance is the sum of the parts' distances.
func (v View) Distance(where *Cells, blank uint8) (sum int) {
	for i := range v {
		sum += v[i].Distance(where, blank)
	}
	return sum
}
