package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/notation"
)

// replayFlags are the flags of the commands that take a board and moves.
type replayFlags struct {
	input  inputFlags
	limits solverFlags
	work   workFlags
	view   viewFlags
	moves  string
}

func (f *replayFlags) register(cmd *cobra.Command) {
	f.input.register(cmd)
	f.limits.register(cmd)
	f.work.register(cmd)
	f.work.metric.register(cmd)
	f.view.register(cmd)
	cmd.Flags().StringVar(&f.moves, "moves", "", "the `MOVES`, in any notation, or a file, or - for standard input")
	cobra.CheckErr(cmd.MarkFlagRequired("moves"))
}

// boardAndMoves reads a command's board, and its moves in every way that the style allows, the best first.
// It reads in the background, so that Ctrl-C ends a wait for standard input.
func (a *App) boardAndMoves(ctx context.Context, f *replayFlags, args []string) (job, []notation.Reading, error) {
	type read struct {
		job      job
		readings []notation.Reading
		err      error
	}
	done := make(chan read, 1)
	go func() {
		j, readings, err := a.readBoardAndMoves(&f.input, args, f.moves, f.view.style.Style)
		done <- read{j, readings, err}
	}()
	r, _ := receive(ctx, done)
	return r.job, r.readings, cmp.Or(ctx.Err(), r.err)
}

func (a *App) readBoardAndMoves(input *inputFlags, args []string, text string, style notation.Style) (job, []notation.Reading, error) {
	if text == "-" && (len(args) == 0 || slices.Contains(args, "-")) {
		return job{}, nil, Usagef("the board and the moves cannot both come from standard input")
	}
	j, err := a.oneBoard(input, args)
	if err != nil {
		return j, nil, err
	}
	source := a.stdin
	if text != "-" {
		source = strings.NewReader(text)
	}
	readings, err := notation.ReadMoves(source, j.start, j.goal, style)
	if err != nil && text != "-" && isFile(text) || strings.HasPrefix(text, "./") {
		var file *os.File
		if file, err = os.Open(text); err == nil {
			defer file.Close()
			readings, err = notation.ReadMoves(file, j.start, j.goal, style)
		}
	} else if err != nil && text != "-" && strings.ContainsAny(text, `./\`) {
		err = fmt.Errorf("%.80q is no file, and in %w", text, err)
	}
	if err != nil {
		return j, nil, usageError{err}
	}
	return j, readings, nil
}

// verdict says what a reading of the moves does.
func verdict(r *notation.Reading, goal board.Board) string {
	outcome := "they do not reach the goal"
	if r.Illegal != nil {
		outcome = r.Illegal.Error()
	} else if r.End.Meets(goal) {
		outcome = "they reach the goal"
	}
	return fmt.Sprintf("as %s, %s", meaning(r.Style), outcome)
}

// span names the moves from index from up to index to, counting from 1.
func span(from, to int) string {
	if to == from+1 {
		return fmt.Sprintf("move %d", to)
	}
	return fmt.Sprintf("moves %d-%d", from+1, to)
}

// A counter turns indexes of moves, taken in order and between slides, into counts by a metric.
type counter struct {
	metric    board.Metric
	moves     board.Moves
	at, count int
}

func (c *counter) upTo(index int) int {
	c.count, c.at = c.count+c.metric.Length(c.moves.Slice(c.at, index)), index
	return c.count
}

// An excerpter writes short stretches of some moves, taken in order.
type excerpter struct {
	style notation.Style
	moves board.Moves
	here  board.Board
	at    int
}

func (e *excerpter) excerpt(from, to int) string {
	const most = 24
	if e.style == notation.Numbers { // the only style that depends on the board
		e.here, _ = e.here.Replay(e.moves.Slice(e.at, from))
		e.at = from
	}
	text := e.style.Format(e.here, e.moves.Slice(from, min(to, from+most)))
	switch {
	case from == to:
		return "nothing"
	case to > from+most:
		return text + "..."
	}
	return text
}
