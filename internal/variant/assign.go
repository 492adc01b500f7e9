package variant

import (
	"cmp"
	"math"
	"slices"

	"github.com/taquin/taquin/board"
)

// assign gives each tile a cell of its own, so that the single-tile engines can take over. It returns
// two plain boards: the first can reach the second, and moves that do so take start to the goal.
func assign(start, goal board.Board) (from, to board.Board) {
	if goal.Plain() {
		return start, goal
	}
	size, classes := start.Size(), classesOf(start.Labelled(goal), goal)
	var spare class
	for cell := range size.Cells() {
		if goal.IsAny(cell) {
			spare.to = append(spare.to, cell)
		}
	}
	blank := goal.Blank()
	if last := len(spare.to) - 1; blank < 0 {
		blank, spare.to = spare.to[last], spare.to[:last]
	}
	for i := range classes {
		spare.from = append(spare.from, classes[i].shed(size)...)
	}
	classes = append(classes, spare)
	for _, c := range classes {
		c.bisect(size)
		c.untangle(size)
	}

	before, after := make([]board.Tile, size.Cells()), make([]board.Tile, size.Cells())
	for _, c := range classes {
		for i, cell := range c.from {
			before[cell], after[c.to[i]] = nameOf(start, cell), nameOf(start, cell)
		}
	}
	from, _ = board.New(size, before)
	if to, _ = board.New(size, after); board.Solvable(from, to) {
		return from, to
	}
	if i, j, ok := cheapestSwap(classes, size); ok {
		return from, to.Swap(i, j)
	}
	// No class has two tiles in it. So two equal ones were parted by shed, or else the blank belongs in the other open cell.
	for _, c := range classes[:len(classes)-1] {
		if len(c.from) > 0 && start.At(c.from[0]) == start.At(spare.from[0]) {
			return from, to.Swap(c.to[0], spare.to[0])
		}
	}
	return from, to.Swap(blank, spare.to[0])
}

// strain is the squared distance, which favours many short ways over a few long ones.
func strain(size board.Size, a, b int) int {
	dx, dy := a%size.Width-b%size.Width, a/size.Width-b/size.Width
	return dx*dx + dy*dy
}

// shed removes and returns the tiles that the class has too many of, keeping near ones.
func (c *class) shed(size board.Size) []int {
	const mostTried = 1024
	if len(c.from) > len(c.to) {
		for i, cell := range c.to {
			for j := i + 1; j < min(len(c.from), i+mostTried); j++ {
				if strain(size, c.from[j], cell) < strain(size, c.from[i], cell) {
					c.from[i], c.from[j] = c.from[j], c.from[i]
				}
			}
		}
	}
	surplus := c.from[len(c.to):]
	c.from = c.from[:len(c.to)]
	return surplus
}

// bisect pairs tiles with cells by halving both across the cells' longer extent, again and again.
func (c class) bisect(size board.Size) {
	if len(c.to) < 2 {
		return
	}
	byColumn := func(a, b int) int { return cmp.Or(a%size.Width-b%size.Width, a-b) }
	order := cmp.Compare[int]
	if slices.MaxFunc(c.to, byColumn)%size.Width-slices.MinFunc(c.to, byColumn)%size.Width > slices.Max(c.to)/size.Width-slices.Min(c.to)/size.Width {
		order = byColumn
	}
	slices.SortFunc(c.from, order)
	slices.SortFunc(c.to, order)
	half := len(c.to) / 2
	class{c.from[:half], c.to[:half]}.bisect(size)
	class{c.from[half:], c.to[half:]}.bisect(size)
}

// swaps visits the pairs of tiles that bisect left close together, with the strain that exchanging their cells would add.
func (c class) swaps(size board.Size, visit func(i, j, added int)) {
	reach := max(4, 2048/max(size.Width, size.Height)/4)
	for i := range c.to {
		for j := i + 1; j < min(len(c.to), i+reach); j++ {
			visit(i, j, strain(size, c.from[i], c.to[j])+strain(size, c.from[j], c.to[i])-strain(size, c.from[i], c.to[i])-strain(size, c.from[j], c.to[j]))
		}
	}
}

func (c class) untangle(size board.Size) {
	for range 3 {
		c.swaps(size, func(i, j, added int) {
			if added < 0 {
				c.to[i], c.to[j] = c.to[j], c.to[i]
			}
		})
	}
}

// cheapestSwap returns two cells of the goal whose tiles may be exchanged, which changes the parity.
func cheapestSwap(classes []class, size board.Size) (a, b int, ok bool) {
	least := math.MaxInt
	for _, c := range classes {
		c.swaps(size, func(i, j, added int) {
			if added < least {
				a, b, least = c.to[i], c.to[j], added
			}
		})
	}
	return a, b, least < math.MaxInt
}
