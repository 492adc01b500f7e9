package cli

import (
	"errors"
	"strconv"
	"time"

	"github.com/docker/go-units"
	"github.com/spf13/cobra"

	"github.com/taquin/taquin"
	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/notation"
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

func (f *solverFlags) config() taquin.Config {
	return taquin.Config{Threads: min(int(f.threads), maxThreads), Memory: int64(f.memory), CacheDir: taquin.DefaultCacheDir()}
}

func (f *solverFlags) newSolver() *taquin.Solver { return taquin.New(f.config()) }

const maxThreads = 1024

// workFlags say how hard to work on each board.
type workFlags struct {
	optimal bool
	time    timeFlag
	effort  countFlag
	metric  metricFlag
}

func (f *workFlags) register(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.optimal, "optimal", false, "run until the answer is proved")
	cmd.Flags().Var(&f.time, "time", "the most time for each board, such as 200ms or 10s")
}

func (f *workFlags) registerEffort(cmd *cobra.Command) {
	cmd.Flags().Var(&f.effort, "effort", "a fixed amount of work in place of a time, so that results repeat exactly")
	cmd.MarkFlagsMutuallyExclusive("effort", "time")
	cmd.MarkFlagsMutuallyExclusive("effort", "optimal")
}

func (f *workFlags) options() taquin.Options {
	return taquin.Options{Metric: f.metric.Metric, Optimal: f.optimal, Time: time.Duration(f.time), Effort: int(f.effort)}
}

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

// timeFlag is a time above zero.
type timeFlag time.Duration

func (f *timeFlag) Type() string { return "D" }

func (f *timeFlag) String() string {
	if *f == 0 {
		return ""
	}
	return time.Duration(*f).String()
}

func (f *timeFlag) Set(text string) error {
	d, err := time.ParseDuration(text)
	if err != nil || d <= 0 {
		return errors.New("write a time above zero, with its unit, such as 200ms, 10s or 2h")
	}
	*f = timeFlag(d)
	return nil
}

// styleFlag is a way to write moves, or empty.
type styleFlag struct{ notation.Style }

func (f *styleFlag) Type() string   { return "STYLE" }
func (f *styleFlag) String() string { return string(f.Style) }

func (f *styleFlag) Set(text string) (err error) {
	f.Style, err = notation.ParseStyle(text)
	return err
}

// metricFlag is how moves are counted.
type metricFlag struct{ board.Metric }

func (f *metricFlag) Type() string { return "M" }

func (f *metricFlag) Set(text string) (err error) {
	f.Metric, err = board.ParseMetric(text)
	return err
}

func (f *metricFlag) register(cmd *cobra.Command) {
	cmd.Flags().Var(f, "metric", "stm: each tile moved counts; mtm: a slide along a row or column counts once")
}
