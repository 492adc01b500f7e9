package notation

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/taquin/taquin/board"
)

// A Goal is a goal as a user gave it: by name, which suits every size, or as a board.
// The zero value is the default goal.
type Goal struct{ text string }

// NewGoal takes a name from [board.NamedGoals] or [board.GroupGoals], or a board
// in any form that a [Reader] reads. Its tiles may repeat, and ? stands for any tile.
func NewGoal(text string) Goal { return Goal{text} }

func namedGoals() []board.NamedGoal { return append(board.NamedGoals(), board.GroupGoals()...) }

func (g Goal) named() (board.NamedGoal, bool) {
	goals := namedGoals()
	for _, named := range goals {
		if strings.EqualFold(cmp.Or(strings.TrimSpace(g.text), goals[0].Name), named.Name) {
			return named, true
		}
	}
	return board.NamedGoal{}, false
}

// Size returns the shape that the goal shows, which is zero for a name or a flat list.
// The error is what makes it a goal of no size.
func (g Goal) Size() (board.Size, error) {
	if _, ok := g.named(); ok {
		return board.Size{}, nil
	}
	entry, grid := g.read()
	vacant := grid.seen.contains(blank) || slices.Contains(grid.cells, wild)
	if len(grid.rows) == 1 && (grid.seen.whole() || vacant && grid.seen.count >= 4 && grid.bad.text == "") {
		return board.Size{}, nil
	}
	if !strings.ContainsAny(g.text, "0123456789０１?") {
		return board.Size{}, fmt.Errorf("the goal %.40q is not ordered, blank-first, snail, rows, columns, fringe, checkerboard or a board", g.text)
	}
	if entry.Err != nil {
		return board.Size{}, fmt.Errorf("in the goal, %w", entry.Err)
	}
	return entry.Start.Size(), nil
}

func (g Goal) read() (Entry, *grid) {
	r := NewReader(strings.NewReader(g.text))
	r.Loose = true
	entry, _ := r.Next()
	return entry, &r.grid
}

// Loose reports a goal that is not plain. The boards that reach it may have repeated tiles.
func (g Goal) Loose() bool {
	if named, ok := g.named(); ok {
		return !named.Board(board.Size{Width: 2, Height: 2}).Plain()
	}
	_, grid := g.read()
	return !grid.seen.whole()
}

// ParseBoard is like the function [ParseBoard], but lets tiles repeat if the goal is loose.
func (g Goal) ParseBoard(text string, size board.Size) (board.Board, error) {
	return parseBoard(text, size, g.Loose())
}

// Mismatch reports a board that lacks the tiles of a loose goal, which is a fault of the input.
func Mismatch(start, goal board.Board) error {
	if goal.Plain() {
		return nil
	}
	if err := board.Check(start, goal); !errors.As(err, new(*board.UnsolvableError)) {
		return err
	}
	return nil
}

// For returns the goal for boards of a size.
func (g Goal) For(size board.Size) (board.Board, error) {
	if named, ok := g.named(); ok {
		return named.Board(size), nil
	}
	goal, err := parseBoard(g.text, size, true)
	if err != nil {
		return goal, fmt.Errorf("in the goal, %w", err)
	}
	return goal, nil
}

// GoalName returns the name of a goal, if it has one.
func GoalName(goal board.Board) string {
	for _, named := range namedGoals() {
		if named.Board(goal.Size()).Equal(goal) {
			return named.Name
		}
	}
	return ""
}
