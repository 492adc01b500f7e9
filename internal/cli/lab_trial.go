package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/taquin/taquin"
	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/lab"
)

// labFlags are the flags that lab and compare share.
type labFlags struct {
	input         inputFlags
	limits        solverFlags
	metric        metricFlag
	weight        float64
	width         int
	time          timeFlag
	asJSON, trace bool
}

func (f *labFlags) register(cmd *cobra.Command) {
	f.input.register(cmd)
	f.limits.register(cmd)
	cmd.Flags().Var(&f.metric, "metric", "only stm: each tile moved counts")
	cmd.Flags().Float64Var(&f.weight, "weight", lab.DefaultWeight, "what wastar multiplies the heuristic by")
	cmd.Flags().IntVar(&f.width, "width", lab.DefaultWidth, "how many boards beam keeps at each depth")
	cmd.Flags().Var(&f.time, "time", "stop each search after this time, such as 10s")
	cmd.Flags().BoolVar(&f.asJSON, "json", false, "write one JSON object a line")
	cmd.Flags().BoolVar(&f.trace, "trace", false, "also write each expansion as a JSON line; implies --json")
}

func (f *labFlags) validate() error {
	f.asJSON = f.asJSON || f.trace
	switch {
	case f.metric.Metric != board.SingleTile:
		return Usagef("the lab has only single-tile moves, since its heuristics would overestimate multi-tile ones: use taquin solve")
	case f.width < 1:
		return Usagef("--width must be at least 1")
	case f.weight < 1:
		return Usagef("--weight must be at least 1")
	}
	return nil
}

// newSolver returns the source of pattern tables. If they may be used, they get half of --memory, and each search the rest.
func (f *labFlags) newSolver(heuristics ...string) *taquin.Solver {
	if slices.Contains(heuristics, lab.Pattern(nil).Name) || slices.Contains(heuristics, everything) {
		f.limits.memory /= 2
	}
	return f.limits.newSolver()
}

func heuristicNames() (names []string) {
	for _, h := range lab.Heuristics(nil) {
		names = append(names, h.Name)
	}
	return names
}

func listOf[T ~string](names []T) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(names), "[]"), " ", ", ")
}

func checkName[T ~string](flag, name string, names []T) error {
	if !slices.Contains(names, T(name)) {
		return Usagef("there is no %s %q: choose from %s", flag, name, listOf(names))
	}
	return nil
}

// On up to tinyCells cells, no search takes more than a few megabytes.
const tinyCells = 9

// A trial is one choice of method, store and heuristic, to be run on many boards.
type trial struct {
	options lab.Options
	time    time.Duration
	memory  int64 // zero for a safe share of the machine

	mu       sync.Mutex
	goal     board.Board
	searcher *lab.Searcher // for goal
}

// newTrial checks the names. An empty store means the method's default.
func (f *labFlags) newTrial(solver *taquin.Solver, method, store, heuristic string) (*trial, error) {
	if err := checkName("method", method, lab.Methods()); err != nil {
		return nil, err
	}
	if err := checkName("store", store, lab.Stores()); err != nil && store != "" {
		return nil, err
	}
	if err := checkName("heuristic", heuristic, heuristicNames()); err != nil {
		return nil, err
	}
	options, err := lab.Options{
		Method:    lab.Method(method),
		Store:     lab.Store(store),
		Heuristic: lab.Heuristics(solver)[slices.Index(heuristicNames(), heuristic)],
		Weight:    f.weight,
		Width:     f.width,
	}.Resolve(board.Size{Width: 2, Height: 2}) // which suits every store
	if err != nil {
		return nil, Usagef("%w", err)
	}
	if store == "" {
		options.Store = "" // the default depends on each board's size
	}
	return &trial{options: options, time: time.Duration(f.time), memory: int64(f.limits.memory)}, nil
}

// run searches a solvable board. It returns the options as they were used.
func (t *trial) run(ctx context.Context, j *job) (lab.Options, lab.Result, error) {
	if t.time > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, t.time)
		defer cancel()
	}
	used, err := t.options.Resolve(j.goal.Size())
	if err != nil {
		return used, lab.Result{}, usageError{err}
	}
	searcher, err := t.searcherFor(ctx, j.goal)
	if err != nil {
		if !errors.As(err, new(*lab.StoppedError)) {
			err = usageError{err}
		}
		return used, lab.Result{}, err
	}
	result, err := searcher.Search(ctx, j.start)
	return used, result, err
}

func (t *trial) searcherFor(ctx context.Context, goal board.Board) (_ *lab.Searcher, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.searcher == nil || !t.goal.Equal(goal) {
		options := t.options
		// Asking the machine reads several files, which would take as long as a tiny search.
		if options.Memory = t.memory; goal.Size().Cells() > tinyCells {
			options.Memory = taquin.Config{Memory: t.memory}.MemoryLimit()
		}
		t.goal = goal
		t.searcher, err = lab.Prepare(ctx, goal, options)
	}
	return t.searcher, err
}

// searchName is the method, and the store and heuristic if it uses them, as in "astar/hash/manhattan".
func searchName(o lab.Options) string {
	return joinNames(string(o.Method), string(o.Store), o.Heuristic.Name)
}

func joinNames(names ...string) string {
	return strings.Join(slices.DeleteFunc(names, func(name string) bool { return name == "" }), "/")
}
