package board

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// Any stands, in [NewLoose], for a cell of a goal whose tile does not matter. It is written "?".
const Any = -1

// A form says how a board departs from having each number once.
type form uint8

const (
	repeated form = 1 << iota // some tile is there twice, or its number is too high for a plain board
	partial                   // some cells are Any: they hold Blank, but are not Board.blank
	grouped                   // one of GroupGoals
)

// NewLoose is like [New], but tiles may repeat and have any numbers. A goal may also have
// cells of [Any]; if it then has no blank, the blank may end in any of them.
func NewLoose(size Size, cells []int) (Board, error) {
	if err := size.Validate(); err != nil {
		return Board{}, err
	}
	if len(cells) != size.Cells() {
		return Board{}, fmt.Errorf("a %v board has %d cells, not %d", size, size.Cells(), len(cells))
	}
	b := Board{size: size, tiles: make([]Tile, len(cells)), blank: -1}
	open := 0
	for cell, tile := range cells {
		switch {
		case tile == Any:
			open++
		case tile < 0 || tile > math.MaxUint16:
			return Board{}, fmt.Errorf("tile %d is out of range", tile)
		case tile != int(Blank):
			b.tiles[cell] = Tile(tile)
		case b.blank >= 0:
			return Board{}, errors.New("the blank (0) is repeated")
		default:
			b.blank = int32(cell)
		}
	}
	switch {
	case open == 0 && b.blank < 0:
		return Board{}, errors.New("the blank (0) is missing")
	case open > 0:
		b.form = partial
	case checkPermutation(b.tiles) != nil:
		b.form = repeated
		if slices.ContainsFunc(GroupGoals(), func(g NamedGoal) bool { return g.Board(size).Equal(b) }) {
			b.form |= grouped
		}
	}
	return b, nil
}

// Plain reports whether the board has each number once, as [New] demands.
// [Homes] and [Manhattan] need plain boards.
func (b Board) Plain() bool { return b.form == 0 }

// IsAny reports whether this is a cell of a goal whose tile does not matter.
func (b Board) IsAny(cell int) bool { return b.tiles[cell] == Blank && cell != b.Blank() }

// Labelled returns the board as the goal sees it. That is b itself, unless b is
// plain and the goal is one of [GroupGoals]: then each tile has the number of its group.
func (b Board) Labelled(goal Board) Board {
	if goal.form&grouped == 0 || !b.Plain() || b.size != goal.size {
		return b
	}
	b.tiles, b.form = b.Tiles(), repeated
	for cell, tile := range b.tiles {
		if tile != Blank {
			b.tiles[cell] = goal.tiles[tile-1]
		}
	}
	return b
}

// Meets reports whether the board is at the goal.
func (b Board) Meets(goal Board) bool {
	if goal.Plain() || b.size != goal.size {
		return b.Equal(goal)
	}
	for cell, tile := range b.Labelled(goal).tiles {
		if tile != goal.tiles[cell] && !goal.IsAny(cell) {
			return false
		}
	}
	return true
}

// Example returns a board that meets the goal b. Its tiles are all different, unless b itself repeats one.
func (b Board) Example() Board {
	if b.form&grouped != 0 {
		return Ordered(b.size)
	}
	if b.form&partial == 0 {
		return b
	}
	cells, used, unused := make([]int, len(b.tiles)), b.counts(), 1
	last := b.Blank()
	for cell := len(cells) - 1; last < 0; cell-- {
		if b.IsAny(cell) {
			last = cell
		}
	}
	for cell, tile := range b.tiles {
		if cells[cell] = int(tile); b.IsAny(cell) && cell != last {
			for used[Tile(unused)] > 0 {
				unused++
			}
			cells[cell] = unused
			unused++
		}
	}
	example, _ := NewLoose(b.size, cells)
	return example
}

// counts says how often each tile is there, leaving out the blank.
func (b Board) counts() map[Tile]int {
	counts := map[Tile]int{}
	for _, tile := range b.tiles {
		counts[tile]++
	}
	delete(counts, Blank)
	return counts
}

// checkTiles reports a board that lacks the tiles that the goal asks for.
func checkTiles(start, goal Board) error {
	if start.form&partial != 0 {
		return errors.New("? can stand only in a goal")
	}
	if err := checkPermutation(start.tiles); goal.Plain() {
		return err
	}
	have, want := start.Labelled(goal).counts(), goal.counts()
	for _, tile := range goal.tiles {
		if have[tile] < want[tile] {
			return fmt.Errorf("the goal has %d of tile %d, but the board has %d", want[tile], tile, have[tile])
		}
	}
	return nil
}

// looseSolvable needs a board that passes checkTiles.
//
// Exchanging two tiles changes the parity. So it is no obstacle if
// two tiles are equal, or if two end in cells that do not matter.
func looseSolvable(start, goal Board) bool {
	start = start.Labelled(goal)
	var open []int
	for cell := range goal.tiles {
		if goal.IsAny(cell) {
			open = append(open, cell)
		}
	}
	if len(start.counts()) < len(start.tiles)-1 || len(open) > 2 || len(open) == 2 && goal.blank >= 0 {
		return true
	}
	// Name each tile by its cell in start. The blank and one tile at most are left for the open cells.
	names, from, to := map[Tile]Tile{Blank: Blank}, make([]Tile, len(start.tiles)), make([]Tile, len(start.tiles))
	spare, wanted := Blank, goal.counts()
	for cell, tile := range start.tiles {
		if tile != Blank {
			if names[tile] = Tile(len(names)); wanted[tile] == 0 {
				spare = names[tile]
			}
		}
		from[cell] = names[tile]
	}
	for cell, tile := range goal.tiles {
		to[cell] = names[tile]
	}
	for _, cell := range open {
		if to[cell] = spare; Solvable(wrap(start.size, from), wrap(start.size, to)) {
			return true
		}
		to[cell] = Blank
	}
	return len(open) == 0 && Solvable(wrap(start.size, from), wrap(start.size, to))
}
