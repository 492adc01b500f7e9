package notation

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/taquin/taquin/board"
)

// A cell is a tile's number, or one of these.
type cell = int32

const (
	blank   cell = 0
	vacant  cell = -1 // nothing between two separators: the blank, or padding
	garbled cell = -2
	wild    cell = -3 // ?: any tile
)

type kind uint8

const (
	tiles    kind = iota
	gap           // an empty line, a comment or a ruled line
	prose         // words, which may be a title
	boundary      // the end of a nested list
	finished      // a row of a table, or a fault: row.entry says all
	end
)

// A row is one line of input, or one innermost list.
type row struct {
	kind   kind
	line   int
	text   []byte
	label  string
	cells  []cell
	filled int      // the cells that are not vacant
	ends   []int    // where in cells the separators of the highest rank stand
	breaks [][2]int // where in cells each row begins and ends, if the line holds several
	bad    string   // the first word that is no tile
	letter string   // the first word that is a tile only in hexadecimal
	// packed has a cell for each character, if all words are equally long and could be
	// strings of one-character tiles.
	packed []cell
	// slashed says that slashes stand between the words.
	slashed bool
	entry   Entry
}

// rank orders the separators: where a line has two sorts, the higher one ends its rows.
func rank(c byte) int {
	switch c {
	case ' ', '"', '\'', '`', '\f', '\v', 0x1a:
		return space
	case '\t':
		return tab
	case ',':
		return comma
	case ';':
		return semicolon
	case '|':
		return bar
	case '/':
		return slash
	}
	return 0
}

const (
	space = iota + 1
	tab
	comma
	semicolon
	bar
	slash
)

// scan reads text, which has no comment or bracket, into r.
func (r *row) scan(text []byte) {
	r.text = append(r.text[:0], text...)
	r.kind, r.filled, r.bad, r.letter, r.slashed = tiles, 0, "", "", false
	r.cells, r.breaks, r.packed = r.cells[:0], r.breaks[:0], r.packed[:0]
	top := r.scanWords(text)
	switch {
	case r.bad != "" && ruled(text), r.filled == 0:
		r.kind = gap
	case r.bad != "" && (r.filled > 1 || len(r.packed) != 4) && titleLike(text), top > 0 && r.columnLetters():
		r.kind = prose
	case top >= comma && r.bad == "", top >= comma && len(r.packed) > 0:
		r.slashed = top == slash
		r.splitRows(top)
	}
}

// scanWords appends the cells of text, and returns the rank of its highest separator.
func (r *row) scanWords(text []byte) (top int) {
	open, length, packable := true, 0, true
	for i := 0; i < len(text); {
		if sort := rank(text[i]); sort > 0 {
			if sort > space {
				if open {
					r.cells = append(r.cells, vacant)
				}
				if sort > top {
					top, r.ends = sort, r.ends[:0]
				}
				if open = true; sort == top {
					r.ends = append(r.ends, len(r.cells))
				}
			}
			i++
			continue
		}
		from := i
		for i < len(text) && rank(text[i]) == 0 {
			i++
		}
		word := text[from:i]
		packable = packable && len(word) > 1 && (length == 0 || length == len(word)) && r.pack(word)
		r.addWord(word, packable)
		open, length = false, len(word)
	}
	if open && top > 0 {
		r.cells = append(r.cells, vacant)
	}
	if !packable {
		r.packed = r.packed[:0]
	}
	return top
}

// pack appends the characters of a word to r.packed, if each is a tile and 16 suffice.
func (r *row) pack(word []byte) bool {
	if len(r.packed)+len(word) > 16 {
		return false
	}
	for _, c := range word {
		r.packed = append(r.packed, character(c))
	}
	return !slices.Contains(r.packed, garbled)
}

func (r *row) addWord(word []byte, packed bool) {
	c := number(word)
	switch {
	case c == garbled && packed && r.filled == 0 && len(word) > 5 && digit(word[0]):
		// A digit string, the commonest input: spare it the copy.
	case c == garbled && r.bad == "":
		r.bad = string(word)
	case c > 9 && len(word) == 1 && r.letter == "":
		r.letter = string(word)
	}
	r.cells = append(r.cells, c)
	r.filled++
}

// splitRows ends a row at each separator of the top rank, if those stand between groups of words.
func (r *row) splitRows(top int) {
	from, groups := 0, 0
	r.ends = append(r.ends, len(r.cells))
	for _, to := range r.ends {
		if slices.ContainsFunc(r.cells[from:to], func(c cell) bool { return c != vacant }) {
			r.breaks = append(r.breaks, [2]int{from, to})
			groups++
		}
		from = to
	}
	if groups < 2 || groups == r.filled || top == comma && r.filled%groups != 0 {
		r.breaks = r.breaks[:0]
	} else {
		r.packed = r.packed[:0]
	}
}

// unpack takes each character for a tile, and each word for a row.
func (r *row) unpack() {
	words, length := r.filled, len(r.packed)/r.filled
	r.cells, r.filled, r.bad = append(r.cells[:0], r.packed...), len(r.packed), ""
	r.packed = r.packed[:0]
	if i := slices.IndexFunc(r.cells, func(c cell) bool { return c > 9 }); i >= 0 {
		r.letter = fmt.Sprintf("%x", r.cells[i])
	}
	for word := 1; word <= words && words > 1; word++ {
		r.breaks = append(r.breaks, [2]int{(word - 1) * length, word * length})
	}
}

// columnLetters reports a spreadsheet's heading: A, B, C and so on.
func (r *row) columnLetters() bool {
	if r.letter != "A" {
		return false
	}
	letters := bytes.FieldsFunc(r.text, isSeparator)
	for i, letter := range letters {
		if len(letter) > 1 || int(letter[0]) != 'A'+i {
			return false
		}
	}
	return len(letters) > 1
}

func isSeparator(r rune) bool { return r < utf8.RuneSelf && rank(byte(r)) > 0 }

// oneWord reports a row such as "3" or "283104765".
func (r *row) oneWord() bool { return r.kind == tiles && r.filled == 1 }

func character(c byte) cell {
	switch lower := c | 0x20; {
	case '0' <= c && c <= '9':
		return cell(c - '0')
	case 'a' <= lower && lower <= 'f':
		return cell(lower-'a') + 10
	case lower == 'x', c == '_', c == '.', c == '-':
		return blank
	case c == '?':
		return wild
	}
	return garbled
}

// number reads one word as one tile.
func number(word []byte) (n cell) {
	if len(word) == 1 {
		return character(word[0])
	}
	for _, c := range word {
		if c < '0' || c > '9' {
			return spelled(string(word))
		}
		if n = n*10 + cell(c-'0'); n > board.MaxCells {
			return garbled
		}
	}
	return n
}

// spelled reads the words that programs write for a whole number, or for none.
func spelled(word string) cell {
	switch {
	case word == "null", word == "None", word == "__", word == "--":
		return blank
	case digit(word[0]) && (strings.HasSuffix(word, ".") || strings.HasSuffix(word, "0") && strings.Contains(word, ".") || strings.Contains(word, "+")):
		if x, err := strconv.ParseFloat(word, 64); err == nil && x <= board.MaxCells && x == math.Trunc(x) {
			return cell(x)
		}
	}
	return garbled
}

// ruled reports a line drawn around or between the rows.
func ruled(text []byte) bool { return len(bytes.Trim(text, "+-=_|:` \t")) == 0 }

// titleLike reports whether a line cannot be a mistyped board or row: it has at least
// as many words as numbers, and nothing that resembles a string of tiles.
func titleLike(text []byte) bool {
	words, numbers := 0, 0
	for _, word := range bytes.FieldsFunc(text, isSeparator) {
		letters, digits, tileLike := 0, 0, 0
		for _, r := range string(word) {
			switch {
			case r > unicode.MaxASCII && unicode.IsLetter(r):
				letters += 2
			case unicode.IsLetter(r):
				letters++
			case unicode.IsDigit(r):
				digits++
			}
			if r < utf8.RuneSelf && character(byte(r)) != garbled {
				tileLike++
			}
		}
		switch {
		case digits >= 6 && letters+digits >= len(word)-1 && tileLike >= len(word)-3:
			return false
		case len(word) == 4 && 1900 <= number(word) && number(word) < 2100:
			numbers -= 2 // a year, with its day and month
		case number(word) != garbled && digits > 0:
			numbers++
		case letters > 1 && letters > digits && word[0] != '#':
			words++
		}
	}
	return words > 0 && words >= numbers && numbers < 4
}
