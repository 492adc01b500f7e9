package web

import (
	"cmp"
	"strings"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/report"
	"github.com/taquin/taquin/notation"
)

// maxCells keeps a solution to a few megabytes.
const maxCells = 100 * 100

// goalFields are the part of a request that says where to go.
type goalFields struct {
	Goal string `json:"goal"`
	Size string `json:"size"`
}

// puzzleFields are the part of a request that says what to solve.
type puzzleFields struct {
	Board string `json:"board"`
	goalFields
}

// sizes returns the size that was asked for, and the one that the goal shows. Either may be zero.
func (f *goalFields) sizes() (asked, shown board.Size, err error) {
	if f.Size != "" {
		if asked, err = board.ParseSize(f.Size); err != nil {
			return asked, shown, badRequestf("%w", err)
		}
	}
	if shown, err = notation.NewGoal(f.Goal).Size(); err != nil {
		return asked, shown, badRequestf("%w", err)
	}
	return asked, shown, cmp.Or(checkSize(asked), checkSize(shown))
}

func checkSize(size board.Size) error {
	if size.Cells() > maxCells {
		return beyondLimitf("a %v board has more cells than the server's limit of %d: use the command line", size, maxCells)
	}
	return nil
}

// onlyGoal returns the goal of a request that has no board. It is 4x4 unless the request shows another size.
func (f *goalFields) onlyGoal() (board.Board, error) {
	asked, shown, err := f.sizes()
	if err != nil {
		return board.Board{}, err
	}
	goal, err := notation.NewGoal(f.Goal).For(cmp.Or(asked, shown, board.Size{Width: 4, Height: 4}))
	if err != nil && asked.Cells() == 0 {
		goal, err = notation.NewGoal(f.Goal).For(board.Size{}) // a flat list, which is square
	}
	if err != nil {
		return goal, badRequestf("%w", err)
	}
	return goal, checkSize(goal.Size())
}

// puzzle reads the board and its goal as the command line does, except that no text names a file.
// The answer has an error already if the board is unsolvable.
func (f *puzzleFields) puzzle() (*report.Answer, error) {
	asked, shown, err := f.sizes()
	if err != nil {
		return nil, err
	}
	reader := notation.NewReader(strings.NewReader(f.Board))
	reader.Loose = notation.NewGoal(f.Goal).Loose()
	if reader.Size = asked; shown.Width != shown.Height {
		reader.Size = cmp.Or(asked, shown)
	}
	entry, _ := reader.Next()
	if entry.Err != nil {
		return nil, badRequestf("board, line %d: %w", entry.Line, entry.Err)
	}
	if second, more := reader.Next(); more && second.Err != nil {
		return nil, badRequestf("board, line %d: %w", second.Line, second.Err)
	} else if more {
		return nil, badRequestf("one board is wanted, but another begins in line %d", second.Line)
	}
	answer := &report.Answer{Index: 1, ID: entry.ID, Start: entry.Start, Goal: entry.Goal}
	if f.Goal != "" || entry.Goal.Size().Cells() == 0 {
		if answer.Goal, err = notation.NewGoal(f.Goal).For(entry.Start.Size()); err != nil {
			return nil, badRequestf("%w", err)
		}
	}
	if err := checkSize(entry.Start.Size()); err != nil {
		return nil, err
	}
	if answer.Err = board.Check(answer.Start, answer.Goal); answer.Err != nil && answer.Unsolvable() == nil {
		return nil, badRequestf("%w", answer.Err)
	}
	return answer, nil
}
