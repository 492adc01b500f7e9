package board

// NamedGoal is a goal that exists in every size.
type NamedGoal struct {
	Name  string
	Board func(Size) Board
}

// NamedGoals lists the usual goals, the default first.
func NamedGoals() []NamedGoal {
	return []NamedGoal{{"ordered", Ordered}, {"blank-first", BlankFirst}, {"snail", Snail}}
}

// Ordered is the goal 1 2 3 …, with the blank last. The size must be valid.
func Ordered(size Size) Board {
	tiles := make([]Tile, size.Cells())
	for cell := range len(tiles) - 1 {
		tiles[cell] = Tile(cell + 1)
	}
	return wrap(size, tiles)
}

// BlankFirst is the goal 0 1 2 …, usual in research. The size must be valid.
func BlankFirst(size Size) Board {
	tiles := make([]Tile, size.Cells())
	for cell := range tiles {
		tiles[cell] = Tile(cell)
	}
	return wrap(size, tiles)
}

// Snail is the goal that winds clockwise from the top left corner and ends
// in the blank: 1 2 3/8 0 4/7 6 5. The size must be valid.
func Snail(size Size) Board {
	tiles := make([]Tile, size.Cells())
	rightTurn := [4]Move{Up: Right, Right: Down, Down: Left, Left: Up}
	cell, heading := 0, Right
	for tile := 1; tile < len(tiles); tile++ {
		tiles[cell] = Tile(tile)
		if next, ok := size.Step(cell, heading); !ok || tiles[next] != Blank {
			heading = rightTurn[heading]
		}
		cell, _ = size.Step(cell, heading)
	}
	return wrap(size, tiles)
}

// GroupGoals lists the usual goals that only sort the tiles into groups. In them, each
// cell has the number of its group, and the blank is last. See [Board.Labelled].
func GroupGoals() []NamedGoal {
	return []NamedGoal{{"rows", Rows}, {"columns", Columns}, {"fringe", Fringe}, {"checkerboard", Checkerboard}}
}

// Rows is the goal in which each tile is in its row of [Ordered]. The size must be valid.
func Rows(size Size) Board { return groups(size, func(_, y int) int { return y }) }

// Columns is the goal in which each tile is in its column of [Ordered]. The size must be valid.
func Columns(size Size) Board { return groups(size, func(x, _ int) int { return x }) }

// Fringe is the goal in which each tile is in its layer of [Ordered]: the first
// row and column, then the second, and so on. The size must be valid.
func Fringe(size Size) Board { return groups(size, func(x, y int) int { return min(x, y) }) }

// Checkerboard is the goal in which each tile is on the colour that it has in [Ordered]. The size must be valid.
func Checkerboard(size Size) Board { return groups(size, func(x, y int) int { return (x + y) % 2 }) }

func groups(size Size, groupOf func(x, y int) int) Board {
	tiles := make([]Tile, size.Cells())
	for cell := range len(tiles) - 1 {
		tiles[cell] = Tile(1 + groupOf(cell%size.Width, cell/size.Width))
	}
	return Board{size, tiles, markOf(len(tiles)-1, repeated|grouped)}
}
