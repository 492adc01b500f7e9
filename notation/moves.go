package notation

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/taquin/taquin/board"
)

// A Style is a way to write moves.
type Style string

// The styles, each with the same three moves.
const (
	Blank   Style = "blank"   // LLU: where the blank goes, as online judges have it
	Tile    Style = "tile"    // RRD: where the tiles go
	Runs    Style = "runs"    // R2D: where the tiles go, with counts, as speed-solvers have it
	Arrows  Style = "arrows"  // →→↓: where the tiles go
	Numbers Style = "numbers" // 8 7 4: which tiles slide
)

// MaxMoves is the most moves that are read.
const MaxMoves = 1 << 27

// ParseStyle finds a style by its name.
func ParseStyle(name string) (Style, error) {
	if style := Style(strings.ToLower(name)); slices.Contains([]Style{Blank, Tile, Runs, Arrows, Numbers}, style) {
		return style, nil
	}
	return "", fmt.Errorf("%q is not blank, tile, runs, arrows or numbers", name)
}

// arrows are in the order of the moves, and three bytes each.
const arrows = "↑←→↓"

// Append writes moves, which must be legal from start, at the end of text.
func (s Style) Append(text []byte, start board.Board, moves board.Moves) []byte {
	switch s {
	case Numbers:
		return appendNumbers(text, start, moves)
	case Tile, Runs, Arrows:
		for i := 0; i < moves.Len(); {
			m, run := moves.At(i).Opposite(), 1
			for s == Runs && i+run < moves.Len() && moves.At(i+run) == moves.At(i) {
				run++
			}
			if s == Arrows {
				text = append(text, arrows[3*m:3*m+3]...)
			} else if text = append(text, m.String()...); run > 1 {
				text = strconv.AppendInt(text, int64(run), 10)
			}
			i += run
		}
		return text
	}
	return moves.Append(text)
}

// Format returns what Append writes.
func (s Style) Format(start board.Board, moves board.Moves) string {
	return string(s.Append(nil, start, moves))
}

func appendNumbers(text []byte, start board.Board, moves board.Moves) []byte {
	tiles, blank := start.Tiles(), start.Blank()
	for i, m := range moves.All() {
		if i > 0 {
			text = append(text, ' ')
		}
		cell, _ := start.Size().Step(blank, m)
		text = strconv.AppendUint(text, uint64(tiles[cell]), 10)
		tiles[blank], blank = tiles[cell], cell
	}
	return text
}

// A Reading is some text taken as moves in one style, and replayed.
type Reading struct {
	Style Style
	// Moves are those before the first illegal one, and End is where they lead.
	Moves board.Moves
	End   board.Board
	// Illegal says which move is the first that cannot be made, and why. It is nil if all can.
	Illegal error
}

// Solves reports whether the moves are legal and end at the goal.
func (r *Reading) Solves(goal board.Board) bool { return r.Illegal == nil && r.End.Meets(goal) }

// ReadMoves reads moves and replays them from start. Letters may be in either case and have counts,
// directions may be spelled out, and separators and # comments are ignored.
//
// With a style there is one reading. With none, directions have two, the blank's and the tiles',
// and the one that fits better comes first: it reaches the goal, or else stays legal for longer.
func ReadMoves(r io.Reader, start, goal board.Board, style Style) ([]Reading, error) {
	text, err := io.ReadAll(io.LimitReader(decode(r), 8*MaxMoves+1))
	if err != nil {
		return nil, err
	}
	if len(text) > 8*MaxMoves {
		return nil, errTooManyMoves()
	}
	w := moveWords{rest: plain(text), line: 1}
	if first := w; style == Numbers || style == "" && first.skip() && digit(first.rest[0]) {
		reading, err := w.readNumbers(start)
		return []Reading{reading}, err
	}
	directions, seen, err := w.readDirections()
	if err != nil {
		return nil, err
	}
	if style != "" {
		return []Reading{replay(start, directions, style)}, nil
	}
	readings := []Reading{replay(start, directions, Blank), replay(start, directions, seen)}
	fit := func(r Reading) int {
		if r.Solves(goal) {
			return MaxMoves + 1
		}
		return r.Moves.Len()
	}
	if blank, tile := fit(readings[0]), fit(readings[1]); tile > blank || tile == blank && seen != Tile {
		slices.Reverse(readings)
	}
	return readings, nil
}

func errTooManyMoves() error {
	return fmt.Errorf("there are more moves than the limit of %d", MaxMoves)
}

func replay(start board.Board, directions board.Moves, style Style) Reading {
	reading := Reading{Style: style, Moves: directions}
	if style != Blank {
		reading.Moves = board.Moves{}
		for _, m := range directions.All() {
			reading.Moves.Push(m.Opposite())
		}
	}
	var err error
	reading.End, err = start.Replay(reading.Moves)
	if illegal, ok := errors.AsType[*board.IllegalMoveError](err); ok {
		reading.Moves, reading.Illegal = reading.Moves.Slice(0, illegal.Index), err
		if style != Blank {
			reading.Illegal = fmt.Errorf("move %d (%v) has no tile that could slide that way", illegal.Index+1, illegal.Move.Opposite())
		}
	}
	return reading
}

// moveWords is the text of some moves that is still to be read.
type moveWords struct {
	rest []byte
	line int
}

func digit(c byte) bool { return '0' <= c && c <= '9' }

// skip passes separators and comments, and reports whether anything is left.
func (w *moveWords) skip() bool {
	for ; len(w.rest) > 0; w.rest = w.rest[1:] {
		switch c := w.rest[0]; {
		case c == '#':
			n := bytes.IndexAny(w.rest, "\r\n")
			if n < 0 {
				n = len(w.rest)
			}
			w.rest = w.rest[n-1:]
		case c == '\n':
			w.line++
		case rank(c) == 0 && bracket(c) == 0 && c != '\r' && c != '-' && c != '>' && c != '.':
			return true
		}
	}
	return false
}

func (w *moveWords) fault(want string) error {
	word, _, _ := bytes.Cut(w.rest[:min(len(w.rest), 40)], []byte("\n"))
	return fmt.Errorf("line %d of the moves: %.10q is not %s", w.line, word, want)
}

// number reads digits, and stops counting above limit.
func (w *moveWords) number(limit int) (n int) {
	for ; len(w.rest) > 0 && digit(w.rest[0]); w.rest = w.rest[1:] {
		n = min(n*10+int(w.rest[0]-'0'), limit+1)
	}
	return n
}

// readDirections also returns the style that the text has if it names the tiles' directions.
func (w *moveWords) readDirections() (directions board.Moves, style Style, err error) {
	for style = Tile; w.skip(); {
		r, length := utf8.DecodeRune(w.rest)
		i := strings.IndexRune("ULRD", unicode.ToUpper(r))
		if arrow := strings.IndexRune(arrows, r); arrow >= 0 {
			i, style = arrow/3, Arrows
		} else if i < 0 {
			return directions, style, w.fault("a move: write U, D, L or R")
		} else if name := [...]string{"up", "left", "right", "down"}[i]; len(w.rest) >= len(name) && bytes.EqualFold(w.rest[:len(name)], []byte(name)) {
			length = len(name)
		}
		whole, count := *w, 1
		if w.rest = w.rest[length:]; len(w.rest) > 0 && digit(w.rest[0]) {
			if count, style = w.number(board.MaxSide), Runs; count < 1 || count > board.MaxSide {
				return directions, style, whole.fault("a run that fits on a board")
			}
		}
		if directions.Len()+count > MaxMoves {
			return directions, style, errTooManyMoves()
		}
		for range count {
			directions.Push(board.Move(i))
		}
	}
	return directions, style, nil
}

func (w *moveWords) readNumbers(start board.Board) (reading Reading, err error) {
	size, tiles, blank := start.Size(), start.Tiles(), start.Blank()
	highest := int(slices.Max(tiles))
	for reading.Style = Numbers; w.skip(); {
		whole := *w
		tile := w.number(highest)
		if tile < 1 || tile > highest {
			return reading, whole.fault("the number of a tile")
		}
		if reading.Moves.Len() == MaxMoves {
			return reading, errTooManyMoves()
		}
		if reading.Illegal != nil {
			continue
		}
		matches, way, from := 0, board.Up, 0
		for m := range board.Move(4) {
			if cell, ok := size.Step(blank, m); ok && int(tiles[cell]) == tile {
				matches, way, from = matches+1, m, cell
			}
		}
		switch matches {
		case 0:
			reading.Illegal = fmt.Errorf("move %d (tile %d) is not next to the blank", reading.Moves.Len()+1, tile)
		case 1:
			tiles[blank], tiles[from], blank = tiles[from], board.Blank, from
			reading.Moves.Push(way)
		default:
			return reading, fmt.Errorf("move %d could be either tile %d next to the blank: give the moves as directions", reading.Moves.Len()+1, tile)
		}
	}
	reading.End, err = start.Replay(reading.Moves)
	return reading, err
}
