package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/report"
	"github.com/taquin/taquin/notation"
)

// inputFlags are the flags of every command that reads boards.
type inputFlags struct {
	goal string
	size sizeFlag
}

func (f *inputFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.goal, "goal", "", "ordered (the default), blank-first, snail, rows, columns, fringe, checkerboard, a board or a file")
	cmd.Flags().Var(&f.size, "size", "the shape, where the input does not show it")
}

// A job is one board of the input, with its goal. If err is set, it could not be read.
type job struct {
	index       int // from 1
	id          string
	start, goal board.Board
	err         error
	expected    int // the boards that the rest of its file seems to hold
}

// answer returns the job's answer before any search.
func (j *job) answer() report.Answer {
	return report.Answer{Index: j.index, ID: j.id, Start: j.start, Goal: j.goal, Err: j.err}
}

// An input reads the boards of a command's arguments.
type input struct {
	stdin io.Reader
	size  board.Size
	goals *goals
	count int
}

func (a *App) newInput(flags *inputFlags) (*input, error) {
	goals, err := newGoals(flags.goal)
	if err != nil {
		return nil, err
	}
	in := &input{stdin: a.stdin, size: flags.size.Size, goals: goals}
	if shown := goals.size; shown.Width != shown.Height || goals.loose {
		in.size = cmp.Or(in.size, shown)
	}
	return in, nil
}

// jobs yields the boards of the arguments, or of standard input if there are none.
func (in *input) jobs(args []string) iter.Seq[job] {
	return func(yield func(job) bool) { in.read(args, yield) }
}

func (in *input) read(args []string, yield func(job) bool) {
	if len(args) == 0 {
		args = []string{"-"}
	}
	// An unquoted board arrives as one argument a tile.
	if joined := strings.Join(args, " "); len(args) > 2 && !slices.ContainsFunc(args, func(arg string) bool { return len(arg) > 5 || isFile(arg) }) && !in.isBoard(args[0]) {
		args = []string{joined}
	}
	for i, arg := range args {
		if !in.readArgument(arg, i, len(args), yield) {
			return
		}
	}
}

func (in *input) isBoard(arg string) bool {
	_, err := in.goals.goal.ParseBoard(arg, in.size)
	return err == nil
}

func isFile(arg string) bool {
	_, err := os.Stat(arg)
	return err == nil
}

// pathLike tells a missing file from a mistyped board.
func pathLike(arg string) bool {
	digits := 0
	for _, c := range arg {
		if '0' <= c && c <= '9' || c > 0x7f {
			digits++
		}
	}
	return strings.HasPrefix(arg, "./") || !strings.ContainsAny(arg, " ,\n") && digits*2 < len(arg)
}

func (in *input) readArgument(arg string, i, args int, yield func(job) bool) bool {
	if arg == "-" {
		return in.readFrom("standard input", in.stdin, 0, yield)
	}
	if !strings.HasPrefix(arg, "./") && in.isBoard(arg) || !isFile(arg) && !pathLike(arg) {
		return in.readFrom(fmt.Sprintf("argument %d", i+1), strings.NewReader(arg), args-i-1, yield)
	}
	file, err := os.Open(arg)
	if err == nil {
		defer file.Close()
		if info, _ := file.Stat(); info != nil && info.IsDir() {
			err = fmt.Errorf("%q is a folder: name the files in it", arg)
		}
	}
	if err != nil {
		if errors.Is(err, fs.ErrNotExist) {
			err = fmt.Errorf("%q is neither a board nor a file", arg)
		}
		in.count++
		return yield(job{index: in.count, err: err})
	}
	return in.readFrom(arg, file, args-i-1, yield)
}

func (in *input) readFrom(name string, source io.Reader, later int, yield func(job) bool) bool {
	reader, length := notation.NewReader(source), int64(0)
	reader.Size, reader.Loose = in.size, in.goals.loose
	if _, fixed := source.(*strings.Reader); !fixed {
		length = fileLength(source)
		reader.Live = length == 0
	}
	for read := int64(1); ; read++ {
		entry, ok := reader.Next()
		if !ok {
			return true
		}
		in.count++
		j := job{index: in.count, id: entry.ID, expected: later}
		if j.err = entry.Err; j.err == nil {
			j.goal, j.err = in.goals.of(entry)
		}
		if j.err == nil && reader.Loose {
			j.err = notation.Mismatch(entry.Start, j.goal)
		}
		if j.err == nil {
			j.start = entry.Start
		} else {
			j.err = fmt.Errorf("%s, line %d: %w", name, entry.Line, j.err)
		}
		if offset := reader.Offset(); offset > 0 && length > offset {
			j.expected += int((length - offset) * read / offset)
		}
		if !yield(j) {
			return false
		}
	}
}

// fileLength is the length of a regular file, or zero.
func fileLength(r io.Reader) int64 {
	if file, ok := r.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return info.Size()
		}
	}
	return 0
}

// oneBoard reads the only board of a command.
func (a *App) oneBoard(flags *inputFlags, args []string) (only job, err error) {
	in, err := a.newInput(flags)
	if err != nil {
		return only, err
	}
	for j := range in.jobs(args) {
		if j.err != nil {
			return j, usageError{j.err}
		}
		if only = j; j.index > 1 {
			return j, Usagef("one board is wanted, but the input has several")
		}
	}
	return only, nil
}
