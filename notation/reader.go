// Package notation reads and writes boards and moves in the forms that people use.
package notation

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"github.com/taquin/taquin/board"
)

// An Entry is one board of the input, or what is wrong with it.
type Entry struct {
	// Line is where the board begins, or where its fault is. It counts from 1.
	Line int
	// ID is the board's name, if the input gives one.
	ID    string
	Start board.Board
	// Goal is the zero Board unless the input gives one.
	Goal board.Board
	Err  error
}

// A Reader streams boards from text: digit strings, lists, grids, nested lists and benchmark tables.
// Set its fields before the first call of Next.
type Reader struct {
	// Size is the shape of the boards. If it is zero, the text has to show it, and a flat list is square.
	Size board.Size
	// Live says that whoever writes the input may be waiting for an answer. The Reader then waits
	// only a moment to see whether more rows follow what is already a whole board.
	Live bool
	// Loose lets tiles repeat, and reads ? as [board.Any]. See [Goal.Loose].
	Loose bool

	rows    rows
	grid    grid
	scratch tileSet
	offset  int64
	lone    bool   // the input is one board, which may well be a goal
	heading string // the prose above the next board
	begun   bool   // an entry has been returned
	title   Entry  // the fault of a line of prose, should it not be a title
	flat    int    // the cells of the last board, if it was a flat list that no empty line followed
}

// ErrNoBoard is the fault of an input that holds no board at all.
var ErrNoBoard = errors.New("no board found")

// NewReader reads UTF-8, or UTF-16 that has a byte-order mark.
func NewReader(r io.Reader) *Reader { return &Reader{rows: rows{lines: newLines(r)}} }

// ParseBoard reads a text that holds one board. The size may be zero, as in [Reader].
func ParseBoard(text string, size board.Size) (board.Board, error) {
	return parseBoard(text, size, false)
}

func parseBoard(text string, size board.Size, loose bool) (board.Board, error) {
	r := NewReader(strings.NewReader(text))
	r.Size, r.Loose, r.lone = size, loose, true
	first, _ := r.Next()
	if first.Err != nil {
		return board.Board{}, first.Err
	}
	if second, more := r.Next(); more {
		return board.Board{}, cmp.Or(second.Err, fmt.Errorf("one board is wanted, but another begins in line %d", second.Line))
	}
	return first.Start, nil
}

// Offset is about how many bytes of text have been read.
func (r *Reader) Offset() int64 { return r.offset }

// Next returns the next entry, or false at the end. A bad board does not stop the reading.
// Every input has at least one entry, if only to say [ErrNoBoard].
func (r *Reader) Next() (Entry, bool) {
	for {
		next := r.rows.peek()
		r.offset = r.rows.lines.offset
		if r.title.Err != nil && next.kind != gap && !r.titles(next) {
			entry := r.title
			r.title, r.begun = Entry{}, true
			return entry, true
		}
		var entry Entry
		switch first := r.rows.take(); first.kind {
		case gap, boundary:
			r.flat = 0
			continue
		case prose:
			r.heading = string(first.text)
			r.title = Entry{Line: first.line, Err: fmt.Errorf("%.40q is not a board (put # before a remark)", bytes.TrimSpace(first.text))}
			continue
		case end:
			if r.begun {
				return Entry{}, false
			}
			entry = Entry{Line: 1, Err: ErrNoBoard}
		case finished:
			entry = first.entry
		case tiles:
			entry = r.readBoard(first)
		}
		r.title, r.heading, r.begun = Entry{}, "", true
		return entry, true
	}
}

// titles reports whether prose may stand before this row: at the top of the input, or above a grid.
func (r *Reader) titles(next *row) bool {
	if !r.begun {
		return next.kind != end
	}
	width, height := r.shapeOf(next)
	_, square := side(width)
	flat := width == r.Size.Cells() || square && width > 4 && (next.oneWord() || len(next.cells) == width && permutation(next.cells, &r.scratch))
	return next.kind == tiles && height == 1 && !flat
}

// isPacked reports whether each character of a row is a tile: the row is
// one word, or a whole board such as "123/456/780" or "123 456 780".
func (r *Reader) isPacked(first *row) bool {
	n := len(first.packed)
	if n == 0 || first.filled == 1 {
		return n > 3 || n > 0 && len(first.cells) != 2 // "11," is a row of two, with the blank
	}
	if first.filled == r.Size.Width && n != r.Size.Cells() {
		return false
	}
	long := n > 2*first.filled // too long to be likely as numbers
	return first.slashed && long || (first.slashed || long) && permutation(first.packed, &r.scratch)
}

// shapeOf measures the row that begins a board.
func (r *Reader) shapeOf(first *row) (width, height int) {
	if first.kind == tiles && r.isPacked(first) {
		return len(first.packed) / first.filled, first.filled
	}
	height = max(len(first.breaks), 1)
	return (first.filled + height - 1) / height, height
}

func (r *Reader) readBoard(first *row) Entry {
	entry, size := Entry{Line: first.line, ID: first.label}, r.Size
	stated, err := r.sizeLine(first)
	if err == nil && stated != (board.Size{}) {
		first, size = r.rows.take(), stated
	}
	if err == nil {
		r.gather(first, stated != (board.Size{}), size.Height)
		entry.Start, err = r.grid.build(size, r.Loose)
	}
	if err == nil && !r.lone && (namesGoal(entry.ID) || namesGoal(r.heading)) {
		entry.Start, err = board.Board{}, errors.New("a goal cannot be given here: use --goal")
	}
	if entry.Err = err; err != nil {
		if f, ok := errors.AsType[fault](err); ok {
			entry.Line, entry.Err = f.line, f.error
		}
	}
	return entry
}

// namesGoal reports a label or title such as "Goal state:", whose board must not be solved as one more start.
func namesGoal(text string) bool {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })
	return len(words) > 0 && (words[0] == "goal" || words[0] == "target" || strings.HasPrefix(words[0], "目标"))
}

// nextFilled skips empty lines, and peeks at the row after them.
func (r *Reader) nextFilled() *row {
	for r.rows.peek().kind == gap {
		r.rows.ahead = nil // dropped in place, so that the row taken last stays valid
	}
	return r.rows.peek()
}

// Count reads a line that gives the number of cases, as online judges put first.
func (r *Reader) Count() (int, error) {
	next := r.nextFilled()
	count, err := strconv.Atoi(string(bytes.TrimSpace(next.text)))
	if !next.oneWord() || err != nil || count < 0 || len(next.packed) == r.Size.Cells() && len(next.packed) > 0 {
		return 0, errors.New("the input must begin with the number of cases")
	}
	r.rows.take()
	r.begun = true
	return count, nil
}
