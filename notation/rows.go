package notation

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"time"
	"unicode"
	"unicode/utf8"
)

// rows turns lines into rows, with one row of lookahead.
type rows struct {
	lines *lines
	table *table

	rest   []byte // what is left of a line with brackets
	label  string // for the next row
	list   []byte // the innermost list that is open
	inList bool

	buffers [2]row
	turn    int
	ahead   *row
	late    chan struct{} // closed when a read that was given up on has filled ahead
	ended   bool
}

// take returns the next row. It is valid until the next call of take.
func (s *rows) take() *row {
	r := s.peek()
	s.ahead, s.turn = nil, 1-s.turn
	return r
}

// peek returns the row that take will.
func (s *rows) peek() *row {
	if s.late != nil {
		<-s.late
		s.late = nil
	}
	if s.ahead == nil {
		s.ahead = &s.buffers[s.turn]
		s.read(s.ahead)
	}
	return s.ahead
}

// peekWithin is peek, but returns nil if no row arrives in time.
func (s *rows) peekWithin(patience time.Duration) *row {
	if s.late == nil && (s.ahead != nil || len(s.rest) > 0 || s.lines.waiting) {
		return s.peek()
	}
	if s.late == nil {
		r, done := &s.buffers[s.turn], make(chan struct{})
		s.ahead, s.late = r, done
		go func() {
			s.read(r)
			close(done)
		}()
	}
	select {
	case <-s.late:
		return s.peek()
	case <-time.After(patience):
		return nil
	}
}

func (s *rows) read(r *row) {
	r.label = ""
	for {
		if len(s.rest) > 0 {
			if s.readList(r) {
				return
			}
			continue
		}
		if s.ended {
			r.kind = end
			return
		}
		text, err := s.lines.next()
		r.line = s.lines.number
		if err != nil {
			if s.ended = true; !errors.Is(err, io.EOF) {
				r.kind, r.entry = finished, Entry{Line: r.line, Err: err}
				return
			}
			if s.inList {
				s.rest = []byte("]")
			}
		} else if s.readLine(r, text) {
			return
		}
	}
}

// readLine reports whether it filled r. If not, the line has brackets and is in s.rest.
func (s *rows) readLine(r *row, text []byte) bool {
	if s.table == nil && !s.inList && simple(text) {
		r.scan(text)
		return true
	}
	if bytes.IndexByte(text, 0) >= 0 {
		s.ended = true
		r.kind, r.entry = finished, Entry{Line: r.line, Err: errors.New("this is not plain text: save it as text or CSV, in UTF-8")}
		return true
	}
	if t := tableFor(text, s.table); t != nil {
		s.table = t
		t.read(r, text)
		return true
	}
	label, text := cutLabel(cutComment(plain(text)))
	if first := bytes.TrimLeft(text, " \t\"',"); len(first) > 0 && (s.inList || bracket(first[0]) != 0 || closes(first)) {
		s.rest, s.label = slices.Concat(text, []byte("\n")), label
		return false
	}
	r.scan(text)
	r.label = label
	return true
}

// simple reports a line of digits, spaces and slashes, which needs no more thought.
func simple(text []byte) bool {
	for _, c := range text {
		if c != ' ' && (c < '/' || c > '9') {
			return false
		}
	}
	return true
}

// cutComment drops what follows a #, unless that begins a spreadsheet's error in place of a tile.
func cutComment(text []byte) []byte {
	before, comment, _ := bytes.Cut(text, []byte("#"))
	for _, fault := range [...]string{"N/A", "DIV/0!", "REF!", "VALUE!", "NAME?", "NUM!"} {
		if bytes.HasPrefix(comment, []byte(fault)) {
			return text
		}
	}
	return before
}

// cutLabel splits off the name in `name: BOARD` or `name = [...`.
func cutLabel(text []byte) (label string, rest []byte) {
	i := bytes.IndexAny(text, ":=")
	if i < 0 {
		return "", text
	}
	name, rest := bytes.Trim(text[:i], " \t\"'{"), bytes.TrimSpace(text[i+1:])
	if first, _ := utf8.DecodeRune(name); !unicode.IsLetter(first) || len(rest) == 0 {
		return "", text
	}
	var r row
	if r.scan(rest); r.oneWord() && len(r.packed) > 4 {
		r.unpack()
	}
	if bracket(rest[0]) > 0 || r.kind == tiles && r.filled >= 4 && permutation(r.cells, new(tileSet)) {
		return string(name), rest
	}
	return "", text
}

// bracket is 1 for an opening bracket, and -1 for a closing one.
func bracket(c byte) int {
	switch c {
	case '[', '(', '{':
		return 1
	case ']', ')', '}':
		return -1
	}
	return 0
}

// closes reports the last line of a list that was opened earlier, such as "7 8 0]".
func closes(text []byte) bool { return bytes.HasSuffix(bytes.TrimRight(text, " \t,;"), []byte("]")) }

// readList takes the next innermost list from s.rest, and reports whether that filled r.
func (s *rows) readList(r *row) bool {
	r.line = s.lines.number
	for len(s.rest) > 0 {
		c := s.rest[0]
		s.rest = s.rest[1:]
		if c == '"' || c == '\'' {
			// A string too long to be a tile is a board, or a row, in a list of them.
			if n := bytes.IndexAny(s.rest, `"'`); n > 3 && len(bytes.Trim(s.list, ", \t")) == 0 {
				r.scan(s.rest[:n])
				s.rest, s.list = s.rest[n+1:], s.list[:0]
				return true
			}
		}
		switch {
		case c == '\n' && s.inList && wraps(s.list) && len(s.list) < MaxLine:
			s.list = append(bytes.TrimRight(s.list, " \t"), ' ')
			continue
		case c != '\n' && bracket(c) == 0:
			s.list = append(s.list, c)
			continue
		}
		r.scan(s.list)
		wasOpen := s.inList
		s.list, s.inList = s.list[:0], bracket(c) > 0
		if r.kind != gap {
			r.label, s.label = s.label, ""
			return true
		}
		if bracket(c) < 0 && !wasOpen {
			r.kind = boundary
			return true
		}
	}
	return false
}

// wraps reports whether a list goes on in the next line, as in indented JSON.
func wraps(list []byte) bool {
	list = bytes.TrimRight(list, " \t")
	last := list[bytes.LastIndexByte(list, ',')+1:]
	return !bytes.ContainsAny(bytes.TrimSpace(last), " \t")
}
