package notation

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"strings"

	"github.com/taquin/taquin/board"
)

// A table is a benchmark set: a board in each row, with its name, shape and goal.
type table struct {
	separator rune
	columns   map[string]int
	header    bool // the line at hand is the header
}

// columnRole maps a heading to what its column holds.
func columnRole(heading string) string {
	switch heading = strings.ToLower(strings.TrimSpace(heading)); heading {
	case "id", "name":
		return "id"
	case "w", "width":
		return "w"
	case "h", "height":
		return "h"
	case "tiles", "board", "start":
		return "tiles"
	case "goal", "optimal":
		return heading
	}
	return ""
}

// tableFor returns the table that a line begins or continues, if any.
func tableFor(text []byte, current *table) *table {
	if bytes.HasPrefix(bytes.TrimLeft(text, " \""), []byte("#")) {
		return nil
	}
	if lower := bytes.ToLower(text); bytes.Contains(lower, []byte("tiles")) || bytes.Contains(lower, []byte("board")) || bytes.Contains(lower, []byte("start")) {
		for _, separator := range "\t,;|" {
			t := &table{separator: separator, columns: map[string]int{}, header: true}
			for i, heading := range t.split(text) {
				if role := columnRole(string(plain([]byte(heading)))); role != "" {
					t.columns[role] = i
				}
			}
			if _, ok := t.columns["tiles"]; ok && len(t.columns) > 1 {
				return t
			}
		}
	}
	if current != nil || bytes.Count(text, []byte("\t")) < 4 {
		return current
	}
	// Rows picked from a set with grep or tail come without its header.
	fields := strings.Split(string(text), "\t")
	if size, err := board.ParseSize(fields[1] + "x" + fields[2]); err == nil && len(strings.Fields(fields[3])) == size.Cells() {
		return &table{separator: '\t', columns: map[string]int{"id": 0, "w": 1, "h": 2, "tiles": 3, "goal": 4}}
	}
	return nil
}

func (t *table) split(text []byte) []string {
	if bytes.IndexByte(text, '"') >= 0 {
		reader := csv.NewReader(bytes.NewReader(text))
		reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = t.separator, true, t.separator != '\t'
		if fields, err := reader.Read(); err == nil {
			return fields
		}
	}
	return strings.Split(string(text), string(t.separator))
}

func (t *table) read(r *row, text []byte) {
	fields := t.split(text)
	if t.header || ruled(bytes.TrimSpace([]byte(strings.Join(fields, "")))) {
		r.kind, t.header = gap, false
		return
	}
	field := func(role string) string {
		if i, ok := t.columns[role]; ok && i < len(fields) {
			return strings.TrimSpace(fields[i])
		}
		return ""
	}
	r.kind, r.entry = finished, Entry{Line: r.line, ID: field("id")}
	r.entry.Start, r.entry.Goal, r.entry.Err = t.parse(field)
}

func (t *table) parse(field func(role string) string) (start, goal board.Board, err error) {
	var size board.Size
	if w, h := field("w"), field("h"); w != "" || h != "" {
		size = board.Size{Width: int(number(plain([]byte(w)))), Height: int(number(plain([]byte(h))))}
		if size.Width <= 0 || size.Height <= 0 {
			return start, goal, fmt.Errorf("%.20q and %.20q are not a width and a height", w, h)
		}
		if err := size.Validate(); err != nil {
			return start, goal, err
		}
	}
	if field("tiles") == "" {
		return start, goal, errors.New("this row of the table has no tiles (each board must be on one line)")
	}
	if start, err = NewGoal(field("goal")).ParseBoard(field("tiles"), size); err != nil || field("goal") == "" {
		return start, goal, err
	}
	if goal, err = NewGoal(field("goal")).For(start.Size()); err != nil {
		return board.Board{}, goal, err
	}
	if err := Mismatch(start, goal); err != nil {
		return board.Board{}, goal, err
	}
	return start, goal, nil
}
