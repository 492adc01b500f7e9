package notation

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/taquin/taquin/board"
)

// A grid collects the rows of one board.
type grid struct {
	cells  []cell
	rows   []span
	seen   tileSet
	packed bool // each character is a tile
	spaced bool // empty lines stand between the rows
	// The first word that is no tile, and the first hexadecimal one.
	bad, letter word
	tiles       []board.Tile
}

type span struct{ from, to, filled, line int }

type word struct {
	text string
	line int
}

// A fault is an error in a certain line.
type fault struct {
	line int
	error
}

func (g *grid) clear() {
	g.cells, g.rows, g.packed, g.spaced, g.bad, g.letter = g.cells[:0], g.rows[:0], false, false, word{}, word{}
	g.seen.clear()
}

func (g *grid) add(r *row) {
	if g.bad.text == "" {
		if g.bad = (word{r.bad, r.line}); r.bad == "" && slices.Contains(r.cells, garbled) {
			g.bad.text = strings.TrimSpace(string(r.text))
		}
	}
	if g.letter.text == "" {
		g.letter = word{r.letter, r.line}
	}
	for _, part := range r.breaks {
		g.addRow(r.cells[part[0]:part[1]], r.line)
	}
	if len(r.breaks) == 0 {
		g.addRow(r.cells, r.line)
	}
}

func (g *grid) addRow(cells []cell, line int) {
	from, before := len(g.cells), g.seen.count
	g.cells = append(g.cells, cells...)
	for _, c := range cells {
		g.seen.add(c)
	}
	g.rows = append(g.rows, span{from, len(g.cells), g.seen.count - before, line})
}

func (g *grid) width() int { return g.rows[0].filled }

func (g *grid) overfull() bool { return len(g.rows) > board.MaxSide || g.seen.count > board.MaxCells }

// build makes the board. The size is zero if the grid has to show it.
func (g *grid) build(size board.Size, loose bool) (board.Board, error) {
	if g.overfull() {
		return board.Board{}, fmt.Errorf("the board is too large: the limits are %d cells (256x256) and %d a side", board.MaxCells, board.MaxSide)
	}
	if g.bad.text != "" {
		return board.Board{}, notATile(g.bad)
	}
	if len(g.cells) > g.seen.count {
		g.settleVacancies(size)
	}
	if g.letter.text != "" && len(g.cells) != 16 && !g.seen.whole() {
		return board.Board{}, notATile(g.letter)
	}
	size, err := g.shape(size)
	if err != nil {
		return board.Board{}, err
	}
	if loose && !g.seen.whole() {
		return g.buildLoose(size)
	}
	highest := garbled
	if !slices.Contains(g.cells, blank) {
		highest = cell(len(g.cells))
	}
	g.tiles = g.tiles[:0]
	for _, c := range g.cells {
		switch {
		case c == highest:
			c = blank
		case c == wild:
			return board.Board{}, errors.New("? can stand only in a goal")
		case c > math.MaxUint16:
			return board.Board{}, fmt.Errorf("tile %d is too large", c)
		}
		g.tiles = append(g.tiles, board.Tile(c))
	}
	return board.New(size, g.tiles)
}

func (g *grid) buildLoose(size board.Size) (board.Board, error) {
	cells := make([]int, len(g.cells))
	for i, c := range g.cells {
		if cells[i] = int(c); c == wild {
			cells[i] = board.Any
		}
	}
	b, err := board.NewLoose(size, cells)
	if err != nil && size.Height > size.Width && g.seen.contains(blank) {
		err = fmt.Errorf("%w (if these are several boards, put an empty line between them, or give --size)", err)
	}
	return b, err
}

func notATile(w word) error {
	switch {
	case strings.Trim(w.text, "0123456789") != "":
		return fault{w.line, fmt.Errorf("%.40q is not a tile: write a number, or 0 for the blank (and # before a remark)", w.text)}
	case len(w.text) > 16:
		return fault{w.line, fmt.Errorf("%.40q is too long for a string of tiles: put spaces between them", w.text)}
	}
	return fault{w.line, fmt.Errorf("tile %s is too large", w.text)}
}

func (g *grid) shape(want board.Size) (board.Size, error) {
	if len(g.rows) == 1 {
		return flatShape(len(g.cells), want)
	}
	size := board.Size{Width: g.rows[0].to, Height: len(g.rows)}
	for i, r := range g.rows {
		if n := r.to - r.from; n != size.Width {
			hint := "write the blank as 0"
			if g.seen.contains(blank) {
				hint = "is a tile missing from the shorter one?"
			}
			return size, fault{r.line, fmt.Errorf("row %d has %s but row 1 has %d (%s)", i+1, countTiles(n), size.Width, hint)}
		}
	}
	if want != (board.Size{}) && want != size {
		return size, fmt.Errorf("the rows make a %v board, not %v (a size is WIDTHxHEIGHT)", size, want)
	}
	return size, nil
}

func countTiles(n int) string {
	if n == 1 {
		return "1 tile"
	}
	return fmt.Sprintf("%d tiles", n)
}

func side(cells int) (n int, square bool) {
	n = int(math.Sqrt(float64(cells)))
	return n, n*n == cells && n > 1
}

func flatShape(cells int, want board.Size) (board.Size, error) {
	if want != (board.Size{}) {
		return want, nil
	}
	n, square := side(cells)
	if square {
		return board.Size{Width: n, Height: n}, nil
	}
	var shapes []string
	for height := n; height >= 2 && len(shapes) < 4; height-- {
		if width := cells / height; cells%height == 0 {
			shapes = append(shapes, fmt.Sprintf("%dx%d", width, height), fmt.Sprintf("%dx%d", height, width))
		}
	}
	message := fmt.Sprintf("a row of %s is not a board", countTiles(cells))
	if len(shapes) > 0 {
		message = fmt.Sprintf("%d tiles could be a %s board: give --size, or end each row with /", cells, strings.Join(shapes, " or "))
	}
	if n, square := side(cells + 1); square && cells > 3 {
		message += fmt.Sprintf(" (%dx%d needs one more, with 0 for the blank)", n, n)
	}
	return want, errors.New(message)
}

// settleVacancies decides which empty cell is the blank. The others are padding.
func (g *grid) settleVacancies(size board.Size) {
	from, to := math.MaxInt, 0 // the columns in which some row has a tile
	for _, r := range g.rows {
		for column, c := range g.cells[r.from:r.to] {
			if c != vacant {
				from, to = min(from, column), max(to, column+1)
			}
		}
	}
	full := g.seen.contains(blank) || len(g.rows) > 1 && !slices.ContainsFunc(g.rows, func(r span) bool { return r.filled != g.width() })
	if len(g.rows) == 1 && !full && to-from == g.seen.count {
		// A flat list that is one short has its blank at the end that has room for it.
		if _, square := side(to - from + 1); square && size.Cells() == 0 || size.Cells() == to-from+1 {
			if from == 0 {
				to++
			} else if to == len(g.cells) {
				from--
			}
		}
	}
	var cells []cell
	for i, r := range g.rows {
		g.rows[i].from = len(cells)
		for _, c := range g.cells[min(r.from+from, r.to):min(r.from+to, r.to)] {
			if c != vacant {
				cells = append(cells, c)
			} else if !full {
				cells = append(cells, blank)
			}
		}
		g.rows[i].to = len(cells)
	}
	g.cells = cells
}
