package cli

import (
	"cmp"
	"io"
	"os"
	"strings"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/notation"
)

// goals gives each board its goal: that of --goal, or else the input's own, or else the default.
type goals struct {
	given bool
	loose bool
	goal  notation.Goal
	size  board.Size // zero unless the goal shows its shape
	last  board.Board
}

func newGoals(flag string) (*goals, error) {
	g := &goals{given: flag != "", goal: notation.NewGoal(flag)}
	var err error
	if g.size, err = g.goal.Size(); (err != nil || strings.HasPrefix(flag, "./")) && isFile(flag) {
		var text string
		if text, err = readFile(flag, notation.MaxLine); err == nil {
			if g.goal = notation.NewGoal(text); strings.TrimSpace(text) == "" {
				return nil, Usagef("--goal: %s is empty", flag)
			}
			g.size, err = g.goal.Size()
		}
	}
	if err != nil {
		return nil, Usagef("--goal: %w", err)
	}
	g.loose = g.goal.Loose()
	return g, nil
}

func (g *goals) of(entry notation.Entry) (board.Board, error) {
	if !g.given && entry.Goal.Size().Cells() > 0 {
		return entry.Goal, nil
	}
	return g.forSize(entry.Start.Size())
}

func (g *goals) forSize(size board.Size) (goal board.Board, err error) {
	if g.last.Size() != size {
		g.last, err = g.goal.For(size)
	}
	return g.last, err
}

func readFile(path string, limit int64) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, limit+1))
	if int64(len(text)) > limit {
		return "", Usagef("%s is longer than the limit of %d MiB", path, limit>>20)
	}
	return string(text), err
}

// onlyGoal returns the goal of a command that reads no boards. The size is that of the flags, or else usual.
func (f *inputFlags) onlyGoal(usual board.Size) (board.Board, error) {
	g, err := newGoals(f.goal)
	if err != nil {
		return board.Board{}, err
	}
	goal, err := g.goal.For(cmp.Or(f.size.Size, g.size, usual))
	if err != nil && f.size.Cells() == 0 {
		goal, err = g.goal.For(board.Size{}) // a flat list, which is square
	}
	if err != nil {
		return goal, usageError{err}
	}
	return goal, nil
}
