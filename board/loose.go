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
	partial                   // some cells are Any: they hold Blank, but are not the blank's cell
	grouped                   // one of GroupGoals
	loose    = repeated | partial
)

// A mark is the blank's cell, or -1, with the board's form below it. They share
// a word because a Board of one more would no longer be passed in registers.
type mark struct{ bits int }

func markOf(blank int, f form) mark { return mark{blank<<8 | int(f)} }

func (m mark) cell() int { return m.bits >> 8 }

func (m mark) has(f form) bool { return form(m.bits)&f != 0 }

// moved is the mark after tiles have moved, and the blank is in this cell.
func (m mark) moved(blank int) mark { return markOf(blank, form(m.bits)&^grouped) }

// NewLoose is like [New], but tiles may repeat and have any numbers. A goal may also have
// cells of [Any]; if it then has no blank, the blank may end in any of them.
func NewLoose(size Size, cells []int) (Board, error) {
	if err := size.Validate(); err != nil {
		return Board{}, err
	}
	if len(cells) != size.Cells() {
		return Board{}, fmt.Errorf("a %v board has %d cells, not %d", size, size.Cells(), len(cells))
	}
	b := Board{size: size, tiles: make([]Tile, len(cells))}
	open, blank := 0, -1
	for cell, tile := range cells {
		switch {
		case tile == Any:
			open++
		case tile < 0 || tile > math.MaxUint16:
			return Board{}, fmt.Errorf("tile %d is out of range", tile)
		case tile != int(Blank):
			b.tiles[cell] = Tile(tile)
		case blank >= 0:
			return Board{}, errors.New("the blank (0) is repeated")
		default:
			blank = cell
		}
	}
	switch b.blank = markOf(blank, 0); {
	case open == 0 && blank < 0:
		return Board{}, errors.New("the blank (0) is missing")
	case open > 0:
		b.blank = markOf(blank, partial)
	case checkPermutation(b.tiles) != nil:
		b.blank = markOf(blank, repeated)
		if slices.ContainsFunc(GroupGoals(), func(g NamedGoal) bool { return g.Board(size).Equal(b) }) {
			b.blank = markOf(blank, repeated|grouped)
		}
	}
	return b, nil
}

// Plain reports whether the board has each number once, as [New] demands.
// [Homes] and [Manhattan] need plain boards.
func (b Board) Plain() bool { return !b.blank.has(loose) }

// IsAny reports whether this is a cell of a goal whose tile does not matter.
func (b Board) IsAny(cell int) bool { return b.tiles[cell] == Blank && cell != b.Blank() }

// Labelled returns the board as the goal sees it. That is b itself, unless b is
// plain and the goal is one of [GroupGoals]: then each tile has the number of its group.
func (b Board) Labelled(goal Board) Board {
	if !goal.blank.has(grouped) || !b.Plain() || b.size != goal.size {
		return b
	}
	b.tiles, b.blank = b.Tiles(), markOf(b.Blank(), repeated)
	for cell, tile := range b.tiles {
		if tile != Blank {
			b.tiles[cell] = goal.tiles[tile-1]
		}
	}
	return b
}

// Meets reports whether the board is at the goal.
func (b Board) Meets(goal Board) bool {
	if !goal.blank.has(loose) || b.size != goal.size {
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
	if b.blank.has(grouped) {
		return Ordered(b.size)
	}
	if !b.blank.has(partial) {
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
	if start.blank.has(partial) {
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
	if len(start.counts()) < len(start.tiles)-1 || len(open) > 2 || len(open) == 2 && goal.Blank() >= 0 {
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
