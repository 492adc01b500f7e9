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
	"time"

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

	rows    rows
	grid    grid
	scratch tileSet
	offset  int64
	begun   bool  // an entry has been returned
	title   Entry // the fault of a line of prose, should it not be a title
	flat    int   // the cells of the last board, if it was a flat list that no empty line followed
}

const patience = 50 * time.Millisecond

// ErrNoBoard is the fault of an input that holds no board at all.
var ErrNoBoard = errors.New("no board found")

// NewReader reads UTF-8, or UTF-16 that has a byte-order mark.
func NewReader(r io.Reader) *Reader { return &Reader{rows: rows{lines: newLines(r)}} }

// ParseBoard reads a text that holds one board. The size may be zero, as in [Reader].
func ParseBoard(text string, size board.Size) (board.Board, error) {
	r := NewReader(strings.NewReader(text))
	r.Size = size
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
		r.title, r.begun = Entry{}, true
		return entry, true
	}
}

// titles reports whether prose may stand before this row: at the top of the input, or above a grid.
func (r *Reader) titles(next *row) bool {
	if !r.begun {
		return next.kind != end
	}
	return next.kind == tiles && len(next.breaks) == 0 && len(next.packed) <= 4 &&
		(next.filled < 5 || !permutation(next.cells, &r.scratch))
}

func (r *Reader) readBoard(first *row) Entry {
	entry, size := Entry{Line: first.line, ID: first.label}, r.Size
	stated, err := r.sizeLine(first)
	if err == nil && stated != (board.Size{}) {
		first, size = r.rows.take(), stated
	}
	if err == nil {
		r.gather(first, stated != (board.Size{}))
		entry.Start, err = r.grid.build(size)
	}
	if err == nil && strings.EqualFold(entry.ID, "goal") {
		entry.Start, err = board.Board{}, errors.New("a goal cannot be given here: use --goal")
	}
	if entry.Err = err; err != nil {
		if f, ok := errors.AsType[fault](err); ok {
			entry.Line, entry.Err = f.line, f.error
		}
	}
	return entry
}

// nextFilled skips empty lines, and peeks at the row after them.
func (r *Reader) nextFilled() *row {
	for r.rows.peek().kind == gap {
		r.rows.ahead = nil // dropped in place, so that the row taken last stays valid
	}
	return r.rows.peek()
}

// sizeLine reads "3", "4x3" or "3 4" above a board. It returns zero for any other row.
func (r *Reader) sizeLine(first *row) (size board.Size, err error) {
	if first.filled > 3 || len(first.breaks) > 0 {
		return size, nil
	}
	text := strings.Trim(string(first.text), " \t,;|\"'")
	size, err = board.ParseSize(text)
	crossed := err == nil && strings.ContainsAny(text, "xX")
	lone := first.oneWord() && len(text) <= 3 && strings.Trim(text, "0123456789") == ""
	pair := first.filled == 2 && len(first.cells) == 2 && min(first.cells[0], first.cells[1]) > 1
	if !crossed && !lone && !pair {
		return board.Size{}, nil
	}
	next := r.nextFilled()
	switch {
	case next.kind != tiles && !pair:
		return size, fmt.Errorf("%q is not a board, nor the size of one that follows", text)
	case next.kind != tiles,
		first.oneWord() && next.oneWord() && len(first.packed) > 0 && len(first.packed) == len(next.packed),
		pair && (next.filled == 2 && len(next.breaks) == 0 || next.oneWord() && len(next.packed) < 3),
		crossed && !first.oneWord() && next.filled == first.filled && size != board.Size{Width: 3, Height: 3},
		lone && len(first.cells) == 2 && len(next.cells) == 2:
		return board.Size{}, nil // the first row of a narrow grid
	}
	if r.unpackIfBoard(next); pair {
		return pairedSize(int(first.cells[0]), int(first.cells[1]), next, r.Size)
	}
	if len(next.breaks) > 0 || next.filled > 4 && next.filled != size.Width && permutation(next.cells, &r.scratch) {
		if err != nil || next.filled != size.Cells() {
			return size, fmt.Errorf("%q is not the size of the board that follows (for a count of boards, see taquin judge)", text)
		}
	}
	if err == nil && r.Size != (board.Size{}) && r.Size != size {
		err = fmt.Errorf("the size line says %v, not %v", size, r.Size)
	}
	return size, err
}

// pairedSize settles which of two numbers is the width.
func pairedSize(a, b int, next *row, want board.Size) (board.Size, error) {
	wide, tall := board.Size{Width: a, Height: b}, board.Size{Width: b, Height: a}
	width := next.filled
	if len(next.breaks) > 0 {
		width /= len(next.breaks)
	}
	switch {
	case a == b, width == a, want == wide:
		return wide, wide.Validate()
	case width == b, want == tall:
		return tall, tall.Validate()
	case width == a*b:
		return wide, fmt.Errorf("the size line could mean %v or %v: give --size", wide, tall)
	}
	return board.Size{}, nil
}

// unpackIfBoard takes each character of a row for a tile, where the row is one word,
// or a whole board such as "123/456/780" or "123 456 780".
func (r *Reader) unpackIfBoard(first *row) bool {
	n := len(first.packed)
	if n == 0 {
		return false
	}
	if first.filled > 1 {
		long := n > 2*first.filled
		if first.filled == r.Size.Width && n != r.Size.Cells() ||
			!(first.slashed && long) && !((first.slashed || long) && permutation(first.packed, &r.scratch)) {
			return false
		}
	}
	first.unpack()
	first.kind = tiles
	return true
}

// gather collects the rows of the board that begins with first.
func (r *Reader) gather(first *row, sized bool) {
	g := &r.grid
	g.clear()
	word := first.oneWord()
	g.packed = r.unpackIfBoard(first) && word
	g.add(first)
	alone := len(first.breaks) > 0 || first.filled == r.Size.Cells() || first.filled == r.flat && !sized
	for afterGap := false; !alone; {
		next := r.peekRow(afterGap)
		if next != nil && next.kind == gap && !r.endsAtGap() {
			afterGap, r.rows.ahead = true, nil
			continue
		}
		if next == nil || !r.continues(next, afterGap, sized) {
			break
		}
		if r.rows.take(); g.packed && len(next.packed) > 0 {
			next.unpack()
		}
		if !g.overfull() {
			g.add(next)
		}
		g.spaced, afterGap = g.spaced || afterGap, false
	}
	if r.flat = 0; len(g.rows) == 1 && g.width() > 4 && (alone || g.seen.nearlyWhole()) {
		r.flat = g.width()
	}
}

// peekRow looks at the next row. It is nil if a live writer has paused after what looks like a board.
func (r *Reader) peekRow(afterGap bool) *row {
	g := &r.grid
	height := len(g.rows)
	shaped := height >= g.width() || height == 1 && g.width() > 4 || height == r.Size.Height
	if r.Live && (afterGap && height > 1 || shaped) && (g.seen.nearlyWhole() || g.bad.text != "") {
		return r.rows.peekWithin(patience)
	}
	return r.rows.peek()
}

// endsAtGap reports a board so plainly finished that an empty line cannot be inside it.
func (r *Reader) endsAtGap() bool {
	g := &r.grid
	return !g.spaced && g.seen.whole() && g.seen.contains(blank) && (len(g.rows) > 1 || g.width() > 4)
}

// continues reports whether next is another row of the grid. A tile is on a board
// only once, so a row that mostly repeats the tiles so far begins another board.
func (r *Reader) continues(next *row, afterGap, sized bool) bool {
	g := &r.grid
	if next.kind != tiles || len(next.breaks) > 0 || next.label != "" {
		return false
	}
	cells, filled := next.cells, next.filled
	switch {
	case g.packed && !next.oneWord():
		return false
	case g.packed && len(next.packed) > 0:
		cells, filled = next.packed, len(next.packed)
	case g.packed:
		return !afterGap && len(bytes.TrimSpace(next.text)) == g.width() && g.width() <= 4
	case next.oneWord() && (len(cells) == 1 || g.width() > 2), next.slashed && len(next.packed) > 2*filled:
		return false
	}
	repeats := 0
	for _, c := range cells {
		if g.seen.contains(c) {
			repeats++
		}
	}
	height, width := len(g.rows), g.width()
	// An empty cell may be the blank, so rows with separators may differ by one.
	even := filled == width || len(cells) > filled && filled == width-1 || len(g.cells) > g.seen.count && filled == width+1
	_, square := side(width)
	switch {
	case g.overfull():
		return !afterGap
	case afterGap:
		return even && repeats == 0
	case filled > 4 && (repeats > 0 || !even || g.bad.text != "") && permutation(cells, &r.scratch):
		return false
	case height == 1 && width > 4 && square && !even && g.seen.nearlyWhole():
		return false
	case sized && height > 1 && even:
		return true
	case height == r.Size.Height && !sized:
		return repeats == 0 && even
	}
	return 2*repeats <= filled || !g.seen.nearlyWhole()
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
