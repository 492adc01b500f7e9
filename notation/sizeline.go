package notation

import (
	"fmt"
	"strings"

	"github.com/taquin/taquin/board"
)

// sizeLine reads "3", "4x3" or "3 4" above a board. It returns zero for any other row.
func (r *Reader) sizeLine(first *row) (size board.Size, err error) {
	if first.filled > 2 || len(first.breaks) > 0 || len(first.packed) > 4 && first.packed[1] != blank && first.packed[2] != blank {
		return size, nil
	}
	if first.filled == 2 {
		return r.pairedSize(first)
	}
	text := strings.Trim(string(first.text), " \t,;|\"'")
	size, err = board.ParseSize(text)
	lone := len(text) <= 3 && strings.Trim(text, "0123456789") == ""
	if crossed := err == nil && strings.ContainsAny(text, "xX") && len(text) < 9; !crossed && !lone {
		return board.Size{}, nil
	}
	next := r.nextFilled()
	width, height := r.shapeOf(next)
	switch whole := height > 1 || width > 4 && width != size.Width && (next.oneWord() || permutation(next.cells, &r.scratch)); {
	case next.kind != tiles:
		return size, fmt.Errorf("%q is not a board, nor the size of one that follows", text)
	case next.oneWord() && len(first.packed) > 0 && len(first.packed) == len(next.packed),
		len(first.cells) == 2 && next.filled <= 2:
		return board.Size{}, nil // the first row of a narrow grid
	case whole && (err != nil || width*height != size.Cells() && width*height != size.Cells()-1):
		return size, fmt.Errorf("%q is not the size of the board that follows (for a count of boards, see taquin judge)", text)
	case err == nil && r.Size != (board.Size{}) && r.Size != size:
		return size, fmt.Errorf("the size line says %v, not %v", size, r.Size)
	}
	return size, err
}

// pairedSize settles which of two numbers is the width, by the board that follows.
func (r *Reader) pairedSize(first *row) (board.Size, error) {
	a, b := int(first.cells[0]), int(first.cells[1])
	if len(first.cells) > 2 || min(a, b) < 2 {
		return board.Size{}, nil
	}
	next := r.nextFilled()
	width, height := r.shapeOf(next)
	wide, tall := board.Size{Width: a, Height: b}, board.Size{Width: b, Height: a}
	switch {
	case next.kind != tiles, (a != b || r.Loose) && width <= 2 && height == 1, len(next.cells) == 2 && next.filled == 1:
		return board.Size{}, nil // the first row of a narrow grid
	case a == b, width == a, r.Size == wide:
		return wide, wide.Validate()
	case width == b, r.Size == tall:
		return tall, tall.Validate()
	case width == a*b:
		r.rows.take()
		return wide, fmt.Errorf("the size line could mean %v or %v: give --size", wide, tall)
	}
	return board.Size{}, nil
}
