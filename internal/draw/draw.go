// Package draw makes pictures of boards and solutions, in text and in SVG.
package draw

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/taquin/taquin/board"
)

// AppendGrid draws a board as aligned rows, with a dot for the blank. It reads back as a board.
func AppendGrid(text []byte, b board.Board) []byte {
	size := b.Size()
	digits := len(strconv.Itoa(int(slices.Max(b.Tiles()))))
	for cell, tile := range b.Tiles() {
		name := "."
		if tile != board.Blank {
			name = strconv.Itoa(int(tile))
		}
		if text = fmt.Appendf(text, " %*s", digits, name); cell%size.Width == size.Width-1 {
			text = append(text, '\n')
		}
	}
	return text
}

// MaxSVGMoves is the longest solution that SVG animates: at four moves a second, about seven hours.
const MaxSVGMoves = 100_000

// SVG draws the moves, which must be legal, as an animation that repeats. It needs no script.
func SVG(start board.Board, moves board.Moves) ([]byte, error) {
	if moves.Len() > MaxSVGMoves {
		return nil, fmt.Errorf("%d moves are too many to animate: the limit is %d", moves.Len(), MaxSVGMoves)
	}
	const (
		pitch = 60 // pixels from one cell to the next
		pause = 4  // beats before the first move and after the last; a move takes one
	)
	size, beats := start.Size(), moves.Len()+2*pause
	place := func(cell int) string {
		return fmt.Sprintf("%d %d", cell%size.Width*pitch, cell/size.Width*pitch)
	}

	// Each tile has key frames only for its own moves, so the file grows with the moves alone.
	type track struct{ times, places []byte }
	tracks := make([]track, size.Cells())
	frame := func(tile board.Tile, beat, cell int) {
		t := &tracks[tile]
		t.times = fmt.Appendf(t.times, ";%.7f", float64(beat)/float64(beats))
		t.places = fmt.Appendf(t.places, ";%s", place(cell))
	}
	tiles, blank := start.Tiles(), start.Blank()
	for i, m := range moves.All() {
		cell, _ := size.Step(blank, m)
		frame(tiles[cell], pause+i, cell)
		frame(tiles[cell], pause+i+1, blank)
		tiles[blank], tiles[cell], blank = tiles[cell], board.Blank, cell
	}
	for cell, tile := range tiles {
		if tracks[tile].times != nil {
			frame(tile, beats, cell)
		}
	}

	width, height := size.Width*pitch+4, size.Height*pitch+4
	fontSize := min(28, 80/len(strconv.Itoa(int(slices.Max(tiles)))))
	svg := fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" font-family="sans-serif" font-size="%d" text-anchor="middle">
<title>A %v sliding-tile puzzle, solved in %d moves</title>
<rect width="%[1]d" height="%[2]d" rx="8" fill="#39424e"/>
`, width, height, fontSize, size, moves.Len())
	for cell, tile := range start.Tiles() {
		if tile == board.Blank {
			continue
		}
		svg = fmt.Appendf(svg, `<g transform="translate(%s)"><rect x="4" y="4" width="56" height="56" rx="6" fill="#f4e9d4"/><text x="32" y="32" dy=".35em">%d</text>`, place(cell), tile)
		if t := tracks[tile]; t.times != nil {
			svg = fmt.Appendf(svg, `<animateTransform attributeName="transform" type="translate" dur="%gs" repeatCount="indefinite" keyTimes="0%s" values="%s%s"/>`,
				float64(beats)/4, t.times, place(cell), t.places)
		}
		svg = append(svg, "</g>\n"...)
	}
	return append(svg, "</svg>\n"...), nil
}
