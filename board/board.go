// Package board holds the rules of the sliding-tile puzzle: boards, goals,
// moves, solvability and shuffles. It does no searching and no I/O.
package board

import (
	"fmt"
	"slices"
	"strconv"
)

// Tile is the number on a tile.
type Tile = uint16

// Blank is the Tile that stands for the empty cell.
const Blank Tile = 0

// Board is an arrangement of tiles. It never changes, so it is safe to share.
// A goal is a Board too, and may leave some freedom: see [NewLoose] and [GroupGoals].
type Board struct {
	size  Size
	tiles []Tile
	blank mark
}

// New returns the board with these tiles, row by row.
// They must be the numbers from 0, the blank, to one less than the count of cells.
func New(size Size, tiles []Tile) (Board, error) {
	if err := size.Validate(); err != nil {
		return Board{}, err
	}
	if len(tiles) != size.Cells() {
		return Board{}, fmt.Errorf("a %v board has %d cells, not %d", size, size.Cells(), len(tiles))
	}
	if err := checkPermutation(tiles); err != nil {
		return Board{}, err
	}
	return wrap(size, slices.Clone(tiles)), nil
}

// wrap makes a board that owns tiles.
func wrap(size Size, tiles []Tile) Board {
	return Board{size: size, tiles: tiles, blank: markOf(slices.Index(tiles, Blank), 0)}
}

func checkPermutation(tiles []Tile) error {
	seen, fault := make([]bool, len(tiles)), ""
	for _, tile := range tiles {
		switch {
		case int(tile) < len(tiles) && !seen[tile]:
			seen[tile] = true
		case fault != "":
		case int(tile) < len(tiles):
			fault = tileName(int(tile)) + " is repeated"
		default:
			fault = fmt.Sprintf("tile %d is too large (the highest is %d)", tile, len(tiles)-1)
		}
	}
	if fault != "" {
		return fmt.Errorf("%s and %s is missing", fault, tileName(slices.Index(seen, false)))
	}
	return nil
}

func tileName(tile int) string {
	if tile == int(Blank) {
		return "the blank (0)"
	}
	return "tile " + strconv.Itoa(tile)
}

// Size returns the board's shape.
func (b Board) Size() Size { return b.size }

// At returns the tile in a cell. For a cell of [Any] that is Blank.
func (b Board) At(cell int) Tile { return b.tiles[cell] }

// Blank returns the empty cell, or -1 for a goal that leaves it open.
func (b Board) Blank() int { return b.blank.cell() }

// Tiles returns a copy of the tiles, row by row.
func (b Board) Tiles() []Tile { return slices.Clone(b.tiles) }

// Equal reports whether two boards have the same shape and tiles.
func (b Board) Equal(other Board) bool {
	return b.size == other.size && b.blank.cell() == other.blank.cell() && slices.Equal(b.tiles, other.tiles)
}

// Swap returns the board with the contents of two cells exchanged.
func (b Board) Swap(i, j int) Board {
	tiles, blank := b.Tiles(), b.blank.cell()
	tiles[i], tiles[j] = tiles[j], tiles[i]
	if blank == i || blank == j {
		blank = i + j - blank
	}
	return Board{b.size, tiles, b.blank.moved(blank)}
}

// String writes the board on one line with its rows, as "1 2 3/4 5 6/7 8 0".
func (b Board) String() string { return string(b.Append(nil)) }

// Append appends what String returns to text.
func (b Board) Append(text []byte) []byte {
	column := 0
	for cell, tile := range b.tiles {
		if column == b.size.Width {
			text, column = append(text, '/'), 0
		} else if cell > 0 {
			text = append(text, ' ')
		}
		switch {
		case b.blank.has(partial) && b.IsAny(cell):
			text = append(text, '?')
		case tile < 10: // several times faster, which shows in a batch of small boards
			text = append(text, '0'+byte(tile))
		default:
			text = strconv.AppendUint(text, uint64(tile), 10)
		}
		column++
	}
	return text
}

// Homes returns, for each cell of start, the cell in which goal has the same tile.
// That reduces any goal to one: put every number in the cell of that number.
// The boards must have the same size.
func Homes(start, goal Board) []Tile {
	n := len(goal.tiles)
	both := make([]Tile, 2*n)
	homes, cellOf := both[:n:n], both[n:]
	for cell, tile := range goal.tiles {
		cellOf[tile] = Tile(cell)
	}
	for cell, tile := range start.tiles {
		homes[cell] = cellOf[tile]
	}
	return homes
}

// Manhattan sums the tiles' distances from their cells in goal. No solution is shorter.
func Manhattan(start, goal Board) (sum int) {
	for cell, home := range Homes(start, goal) {
		if cell != start.blank.cell() {
			sum += start.size.Distance(cell, int(home))
		}
	}
	return sum
}
