package anytime

import (
	"math/rand/v2"
	"testing"

	"github.com/taquin/taquin/board"
)

// The changes along a path must sum to a number that depends only on its ends. A pair that was left out would break that.
func TestRaterChangesDependOnlyOnTheEnds(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, size := range []board.Size{{Width: 5, Height: 5}, {Width: 12, Height: 2}, {Width: 2, Height: 12}, {Width: 3, Height: 8}} {
		goal, r := board.Shuffle(board.Ordered(size), random), NewRater(size)
		sum := func(b board.Board, moves board.Moves) (total int32) {
			pictures := [64]Picture{r.Empty()}
			for _, m := range moves.All() {
				homes := board.Homes(b, goal)
				for cell, home := range homes {
					r.Draw(&pictures, []uint8{0}, uint8(home), &[64]uint8{uint8(cell)})
				}
				next, _ := b.Step(m)
				total += r.Change(&pictures[0], m, uint8(homes[next.Blank()]), uint8(next.Blank()), uint8(b.Blank()))
				b = next
			}
			return total
		}
		start, middle := board.Shuffle(goal, random), board.Shuffle(goal, random)
		direct := sum(start, Construct(start, goal))
		if around := sum(start, Construct(start, middle)) + sum(middle, Construct(middle, goal)); direct != around || direct >= 0 {
			t.Errorf("%v: %d by one way, %d by another", size, direct, around)
		}
	}
}
