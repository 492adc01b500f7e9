package judge

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"strconv"
	"strings"

	"github.com/taquin/taquin"
	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/notation"
)

// Cases yields each case with its goal, and with how many more the count promises. A fault is the last entry.
func (j *Judge) Cases(r *notation.Reader) iter.Seq2[notation.Entry, int] {
	return func(yield func(notation.Entry, int) bool) {
		r.Size = j.Size
		count := -1
		if j.Counted {
			var err error
			if count, err = r.Count(); err != nil {
				yield(notation.Entry{Line: 1, Err: err}, 0)
				return
			}
		}
		var goal board.Board
		if j.Goal != nil {
			goal = j.Goal(j.Size)
		}
		for read, line := 0, 1; read != count; read++ {
			entry, ok := r.Next()
			if entry.Goal = goal; ok && entry.Err == nil && j.Goal == nil {
				var second notation.Entry
				second, ok = r.Next()
				entry.Goal, entry.Err, entry.Line = second.Start, second.Err, cmp.Or(second.Line, entry.Line)
			}
			if line = cmp.Or(entry.Line, line); !ok && j.Counted {
				entry = notation.Entry{Line: line, Err: fmt.Errorf("the input ends after %d of %d cases", read, count)}
			} else if !ok {
				return
			}
			if !yield(entry, max(count-read-1, 0)) || entry.Err != nil {
				return
			}
		}
	}
}

// AppendAnswer solves case k, counting from 1, and appends what the judge expects.
func (j *Judge) AppendAnswer(ctx context.Context, text []byte, solver *taquin.Solver, k int, start, goal board.Board, expected int) ([]byte, error) {
	format, result := j.Unsolvable, taquin.Result{}
	if board.Solvable(start, goal) {
		solve := solver.Solve
		if j.First {
			solve = solver.First
		}
		var err error
		if result, err = solve(ctx, start, goal, taquin.Options{Optimal: true, Within: j.Within, Expected: expected}); err != nil {
			return text, err
		}
		if j.Within == 0 || result.LowerBound <= j.Within {
			if format = j.Solved; !result.Optimal {
				return text, taquin.ErrUnproved
			}
		}
	}
	if k > 1 {
		text = append(text, j.Between...)
	}
	for format != "" {
		var literal, field string
		literal, format, _ = strings.Cut(format, "{")
		field, format, _ = strings.Cut(format, "}")
		switch text = append(text, literal...); field {
		case "k":
			text = strconv.AppendInt(text, int64(k), 10)
		case "n":
			text = strconv.AppendInt(text, int64(result.Moves.Len()), 10)
		case "MOVES":
			text = result.Moves.Append(text)
		case "moves":
			text = append(text, strings.ToLower(result.Moves.String())...)
		}
	}
	return append(text, '\n'), nil
}
