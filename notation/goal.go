package notation

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/taquin/taquin/board"
)

// A Goal is a goal as a user gave it: by name, which suits every size, or as a board.
// The zero value is the default goal.
type Goal struct{ text string }

// NewGoal takes a name from [board.NamedGoals], or a board in any form that a [Reader] reads.
func NewGoal(text string) Goal { return Goal{text} }

func (g Goal) named() (board.NamedGoal, bool) {
	goals := board.NamedGoals()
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
	r := NewReader(strings.NewReader(g.text))
	entry, _ := r.Next()
	if len(r.grid.rows) == 1 && r.grid.seen.whole() {
		return board.Size{}, nil
	}
	if !strings.ContainsAny(g.text, "0123456789０１") {
		return board.Size{}, fmt.Errorf("the goal %.40q is not ordered, blank-first, snail or a board", g.text)
	}
	if entry.Err != nil {
		return board.Size{}, fmt.Errorf("in the goal, %w", entry.Err)
	}
	return entry.Start.Size(), nil
}

// For returns the goal for boards of a size.
func (g Goal) For(size board.Size) (board.Board, error) {
	if named, ok := g.named(); ok {
		return named.Board(size), nil
	}
	goal, err := ParseBoard(g.text, size)
	if err != nil {
		return goal, fmt.Errorf("in the goal, %w", err)
	}
	return goal, nil
}

// GoalName returns the name of a goal, if it has one.
func GoalName(goal board.Board) string {
	for _, named := range board.NamedGoals() {
		if named.Board(goal.Size()).Equal(goal) {
			return named.Name
		}
	}
	return ""
}
