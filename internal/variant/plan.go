package variant

import (
	"context"
	"slices"
	"sync"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/cache"
)

// A view is a way to look at nodes through one table.
type view struct {
	picture
	name   string
	labels labelling // how it merges the goal's classes
	lens   func() *lens
}

// A tier is a heuristic: the greatest of some sums of views.
type tier struct {
	sums   [][]view
	tables []view // one view of each table
}

// tiersOf lists ever stronger heuristics for a goal.
func tiersOf(p picture, r *rules, limits []int64) (tiers []tier) {
	for _, limit := range limits {
		if p.entries() <= limit {
			return append(tiers, newTier([][]view{{newView(p, r, identity())}}))
		}
		var sums [][]view
		if p.metric == board.SingleTile {
			for _, tour := range snakes(p.size) {
				sums = append(sums, partition(p, r, p.classesAlong(tour), limit))
			}
		}
		// Sums cannot count a slide that moves tiles of several tables. They also
		// miss most moves of a large class, whose tiles are nearly always at home.
		if p.metric == board.MultiTile || int(slices.Max(p.counts[:]))*3 >= p.size.Cells() {
			for _, tour := range tours(p.size) {
				labels, _ := take(p, p.classesAlong(tour), limit)
				sums = append(sums, []view{newView(p, r, labels)})
			}
		}
		tiers = append(tiers, newTier(sums))
	}
	return tiers
}

func newTier(sums [][]view) (t tier) {
	for _, sum := range sums {
		same := func(a, b view) bool { return a.labels == b.labels && a.additive == b.additive }
		if slices.ContainsFunc(t.sums, func(known []view) bool { return slices.EqualFunc(known, sum, same) }) {
			continue
		}
		t.sums = append(t.sums, sum)
		for _, v := range sum {
			if !slices.ContainsFunc(t.tables, func(known view) bool { return known.name == v.name }) {
				t.tables = append(t.tables, v)
			}
		}
	}
	return t
}

// newView shares one table between a picture and its mirror image, where that only swaps the frames.
func newView(p picture, r *rules, labels labelling) view {
	merged, final := p.merged(labels)
	own := final
	mirror, mirrorLabels := p.transposed().merged(labels)
	mirrored := p.metric == board.MultiTile && p.size == mirror.size && mirror.name() < merged.name()
	if mirrored {
		merged, final = mirror, mirrorLabels
	}
	return view{merged, merged.name(), own, sync.OnceValue(func() *lens {
		l := newLens(newIndex(merged), merged, r, final)
		if mirrored {
			l.slot = [2 * MaxCells]uint8(slices.Concat(r.slot[MaxCells:], r.slot[:MaxCells]))
		}
		return l
	})}
}

// take keeps apart as many of the classes, from the first, as a table can. The others become class 0.
func take(p picture, classes []uint8, limit int64) (labels labelling, left []uint8) {
	for i, class := range classes {
		labels[class] = uint8(i + 1)
		if merged, _ := p.merged(labels); merged.entries() > limit {
			labels[class] = 0
			return labels, classes[i:]
		}
	}
	return labels, nil
}

// partition shares the classes among additive tables.
func partition(p picture, r *rules, classes []uint8, limit int64) (sum []view) {
	for p.additive = true; len(classes) > 0; {
		var labels labelling
		labels, classes = take(p, classes, limit)
		sum = append(sum, newView(p, r, labels))
	}
	return sum
}

// classesAlong lists the classes that the goal names, as a tour of its cells meets them.
func (p picture) classesAlong(tour []int) (classes []uint8) {
	for _, cell := range tour {
		if class := p.cells[cell]; class < blankCell && !slices.Contains(classes, class) {
			classes = append(classes, class)
		}
	}
	return classes
}

// bothWays returns the tour that rank gives by rows, and its mirror image by columns.
func bothWays(size board.Size, rank func(x, y int, size board.Size) int) [][]int {
	tour := func(rank func(x, y int) int) []int {
		cells := make([]int, size.Cells())
		for cell := range cells {
			cells[cell] = cell
		}
		slices.SortStableFunc(cells, func(a, b int) int { return rank(a%size.Width, a/size.Width) - rank(b%size.Width, b/size.Width) })
		return cells
	}
	return [][]int{
		tour(func(x, y int) int { return rank(x, y, size) }),
		tour(func(x, y int) int { return rank(y, x, board.Size{Width: size.Height, Height: size.Width}) }),
	}
}

// snakes are tours of which every stretch is compact.
func snakes(size board.Size) [][]int {
	return bothWays(size, func(x, y int, s board.Size) int { return y*s.Width + x + y%2*(s.Width-1-2*x) })
}

// tours begin with the cells that are best kept apart in one table: an edge, and then along the next edge.
func tours(size board.Size) [][]int {
	const later = MaxCells
	return slices.Concat(
		bothWays(size, func(x, y int, s board.Size) int { return min(y, 1)*later + min(x, 1)*later + y*s.Width + x }),
		bothWays(size, func(x, y int, s board.Size) int { return -y*s.Width + x }),
	)
}

// A gauge is a view with its table.
type gauge struct {
	*lens
	table []byte
}

// open loads or builds the tier's tables.
func (t *tier) open(ctx context.Context, lease *cache.Lease, r *rules) (heuristic, error) {
	h := make(heuristic, len(t.sums))
	for i, sum := range t.sums {
		for _, v := range sum {
			table, err := lease.Get(ctx, v.name, func() ([]byte, error) { return buildTable(ctx, lease, v.picture, r, v.lens().index) })
			if err != nil {
				return nil, err
			}
			h[i] = append(h[i], gauge{v.lens(), table})
		}
	}
	return h, nil
}
