package cli

import (
	"errors"
	"strconv"

	"github.com/docker/go-units"
	"github.com/spf13/cobra"

	"github.com/taquin/taquin"
	"github.com/taquin/taquin/board"
)

// solverFlags are the flags of every command that needs a Solver.
type solverFlags struct {
	threads countFlag
	memory  bytesFlag
}

func (f *solverFlags) register(cmd *cobra.Command) {
	cmd.Flags().Var(&f.threads, "threads", "the most threads to use (default: all cores)")
	cmd.Flags().Var(&f.memory, "memory", "the most memory to use, such as 500MB (default: half of what there is)")
}

func (f *solverFlags) newSolver() *taquin.Solver {
	return taquin.New(taquin.Config{Threads: min(int(f.threads), maxThreads), Memory: int64(f.memory), CacheDir: taquin.DefaultCacheDir()})
}

const maxThreads = 1024

// sizeFlag is a board's shape, or zero.
type sizeFlag struct{ board.Size }

func (f *sizeFlag) Type() string { return "WxH" }

func (f *sizeFlag) String() string {
	if f.Cells() == 0 {
		return ""
	}
	return f.Size.String()
}

func (f *sizeFlag) Set(text string) (err error) {
	f.Size, err = board.ParseSize(text)
	return err
}

// countFlag is a number that is not negative.
type countFlag int

func (f *countFlag) Type() string   { return "N" }
func (f *countFlag) String() string { return strconv.Itoa(int(*f)) }

func (f *countFlag) Set(text string) error {
	n, err := strconv.Atoi(text)
	if err != nil || n < 0 {
		return errors.New("write a whole number, 0 or more")
	}
	*f = countFlag(n)
	return nil
}

// bytesFlag is an amount of memory.
type bytesFlag int64

func (f *bytesFlag) Type() string   { return "SIZE" }
func (f *bytesFlag) String() string { return strconv.FormatInt(int64(*f), 10) }

func (f *bytesFlag) Set(text string) error {
	n, err := units.RAMInBytes(text)
	if err != nil || n < units.MiB {
		return errors.New("write at least 1MB, with its unit, such as 500MB or 2GB")
	}
	*f = bytesFlag(n)
	return nil
}
