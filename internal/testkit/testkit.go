// Package testkit gives tests their independent truth: a plain breadth-first search and the public sets.
package testkit

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/taquin/taquin/board"
)

// A Case is a board with its goal.
type Case struct {
	ID          string
	Start, Goal board.Board
	Optimal     int // -1 where unknown
}

// Board reads "1 2 3/4 5 6/7 8 0".
func Board(tb testing.TB, text string) board.Board {
	tb.Helper()
	height := strings.Count(text, "/") + 1
	return sized(tb, strings.ReplaceAll(text, "/", " "), height)
}

func sized(tb testing.TB, text string, height int) board.Board {
	tb.Helper()
	var tiles []board.Tile
	for word := range strings.FieldsSeq(text) {
		tiles = append(tiles, board.Tile(Int(tb, word)))
	}
	b, err := board.New(board.Size{Width: len(tiles) / height, Height: height}, tiles)
	if err != nil {
		tb.Fatal(err)
	}
	return b
}

// Int reads a whole number.
func Int(tb testing.TB, text string) int {
	tb.Helper()
	n, err := strconv.Atoi(text)
	if err != nil {
		tb.Fatal(err)
	}
	return n
}

// DataPath locates a public set in TAQUIN_DATA, and skips the test if that is unset.
func DataPath(tb testing.TB, name string) string {
	tb.Helper()
	dir := os.Getenv("TAQUIN_DATA")
	if dir == "" {
		tb.Skip("TAQUIN_DATA is unset")
	}
	return filepath.Join(dir, name)
}

// Long skips a test that takes minutes, unless TAQUIN_LONG is set.
func Long(tb testing.TB) {
	tb.Helper()
	if os.Getenv("TAQUIN_LONG") == "" {
		tb.Skip("TAQUIN_LONG is unset")
	}
}

// Rows returns the fields of a tab-separated public set, without its header.
func Rows(tb testing.TB, name string) (rows [][]string) {
	tb.Helper()
	text, err := os.ReadFile(DataPath(tb, name))
	if err != nil {
		tb.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		rows = append(rows, strings.Split(strings.TrimRight(line, "\n"), "\t"))
	}
	return rows[1:]
}

// Cases returns the boards of a public set.
func Cases(tb testing.TB, name string) (cases []Case) {
	tb.Helper()
	for _, row := range Rows(tb, name) {
		height := Int(tb, row[2])
		c := Case{row[0], sized(tb, row[3], height), sized(tb, row[4], height), -1}
		if row[5] != "" {
			c.Optimal = Int(tb, row[5])
		}
		cases = append(cases, c)
	}
	return cases
}

// Exhaustive returns every board that reaches goal, nearest first, with its distance.
func Exhaustive(goal board.Board) []Case {
	cases, seen := []Case{{Start: goal, Goal: goal}}, map[string]bool{goal.String(): true}
	for i := 0; i < len(cases); i++ {
		for m := range board.Move(4) {
			if next, ok := cases[i].Start.Step(m); ok {
				if key := next.String(); !seen[key] {
					seen[key], cases = true, append(cases, Case{key, next, goal, cases[i].Optimal + 1})
				}
			}
		}
	}
	return cases
}

// MustReach fails the test unless the moves turn start into goal.
func MustReach(tb testing.TB, start, goal board.Board, moves board.Moves) {
	tb.Helper()
	if end, err := start.Replay(moves); err != nil || !end.Equal(goal) {
		tb.Fatalf("%.200v to %.200v: the moves end at %.200v (error: %v)", start, goal, end, err)
	}
}
