package board

import (
	"fmt"
	"strconv"
	"strings"
)

// The largest boards that the package accepts.
const (
	MaxCells = 256 * 256
	MaxSide  = 1024
)

// Size is the shape of a board. Cells are numbered row by row, from 0 at the top left.
type Size struct{ Width, Height int }

// ParseSize reads a size written WxH, such as "4x3", or N for a square.
func ParseSize(text string) (Size, error) {
	w, h, oblong := strings.Cut(strings.NewReplacer("X", "x", "×", "x").Replace(text), "x")
	if !oblong {
		h = w
	}
	width, errW := strconv.Atoi(strings.TrimSpace(w))
	height, errH := strconv.Atoi(strings.TrimSpace(h))
	if errW != nil || errH != nil {
		return Size{}, fmt.Errorf("%q is not a size: write WIDTHxHEIGHT, such as 4x3", text)
	}
	size := Size{width, height}
	return size, size.Validate()
}

// Validate reports a size that is too small or too large to be a board.
func (s Size) Validate() error {
	switch {
	case s.Width < 2 || s.Height < 2:
		return fmt.Errorf("a %v board is too small: the least is 2x2", s)
	case s.Width > MaxSide || s.Height > MaxSide || s.Cells() > MaxCells:
		return fmt.Errorf("a %v board is too large: the limits are %d cells (256x256) and %d a side", s, MaxCells, MaxSide)
	}
	return nil
}

// Cells counts the cells, the blank's included.
func (s Size) Cells() int { return s.Width * s.Height }

func (s Size) String() string { return strconv.Itoa(s.Width) + "x" + strconv.Itoa(s.Height) }

// Step returns the cell one move from cell, and whether that is on the board.
func (s Size) Step(cell int, m Move) (int, bool) {
	switch m {
	case Up:
		return cell - s.Width, cell >= s.Width
	case Left:
		return cell - 1, cell%s.Width > 0
	case Right:
		return cell + 1, cell%s.Width < s.Width-1
	default:
		return cell + s.Width, cell+s.Width < s.Cells()
	}
}

// Distance counts the steps between two cells.
func (s Size) Distance(a, b int) int {
	dx, dy := a%s.Width-b%s.Width, a/s.Width-b/s.Width
	return max(dx, -dx) + max(dy, -dy)
}
