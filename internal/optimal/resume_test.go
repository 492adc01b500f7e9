package optimal

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/search"
	"github.com/taquin/taquin/internal/testkit"
)

// hard is a board 66 moves from the blank-first goal (number 17 in Korf, 1985).
func hard(t *testing.T) (start, goal board.Board) {
	start = testkit.Board(t, "15 14 0 4/11 1 6 13/7 5 8 9/3 2 10 12")
	return start, board.BlankFirst(start.Size())
}

const hardLength = 66

// halt runs half the units of the last length that has no solution, and stops the proof there.
func halt(t *testing.T, e *Engine, dir string) (done int) {
	start, goal := hard(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	run := func(ctx context.Context, w *Work, ledger *Ledger) error {
		if w.Length < hardLength-2 {
			return RunHere(ctx, w, ledger)
		}
		for ; done < w.Units/2; done++ {
			outcome, err := w.Run(ctx, done, ledger.Count)
			check(t, errors.Join(err, ledger.Record(done, outcome), ledger.Record(done, outcome)))
		}
		cancel()
		return ctx.Err()
	}
	bounds := search.NewBounds(0)
	_, err := e.Prove(WithDelegate(ctx, Delegate{Run: run, Checkpoints: dir}), start, goal, bounds, Options{Pins: Pins{Method: TwoEnded, NoScout: true}})
	if !errors.Is(err, context.Canceled) || bounds.Lower() != hardLength-2 || done == 0 {
		t.Fatalf("stopped at %d after %d units: %v", bounds.Lower(), done, err)
	}
	return done
}

// finish proves the board, and returns the first length that it searches in units, with how many of those were done before.
func finish(t *testing.T, e *Engine, dir string) (length, done int) {
	start, goal := hard(t)
	run := func(ctx context.Context, w *Work, ledger *Ledger) error {
		if length == 0 {
			length, done = w.Length, w.Units-ledger.Left()
		}
		return RunHere(ctx, w, ledger)
	}
	bounds := search.NewBounds(0)
	_, err := e.Prove(WithDelegate(t.Context(), Delegate{Run: run, Checkpoints: dir}), start, goal, bounds, Options{Pins: Pins{Method: TwoEnded, NoScout: true}})
	if check(t, err); bounds.Lower() != hardLength || bounds.Upper() != hardLength {
		t.Fatalf("bounds %d to %d", bounds.Lower(), bounds.Upper())
	}
	return length, done
}

func onlyFile(t *testing.T, dir string) string {
	files, _ := filepath.Glob(filepath.Join(dir, "*"))
	if len(files) != 1 {
		t.Fatalf("files: %v", files)
	}
	return files[0]
}

func TestCheckpoints(t *testing.T) {
	e := newEngine(t)
	e.briefProof = 0
	t.Run("resume and vanish", func(t *testing.T) {
		dir := t.TempDir()
		want := halt(t, e, dir)
		if length, done := finish(t, newEngine(t), dir); length != hardLength-2 || done != want {
			t.Errorf("resumed at %d with %d units done, want %d", length, done, want)
		}
		if files, _ := os.ReadDir(dir); len(files) > 0 {
			t.Errorf("left behind: %v", files)
		}
	})
	t.Run("a bound that is enough ends the search", func(t *testing.T) {
		dir := t.TempDir()
		halt(t, e, dir)
		start, goal := hard(t)
		refuse := func(context.Context, *Work, *Ledger) error { return errors.New("nothing is left to search") }
		bounds := search.NewBounds(hardLength - 4)
		_, err := e.Prove(WithDelegate(t.Context(), Delegate{Run: refuse, Checkpoints: dir}), start, goal, bounds, Options{Pins: Pins{Method: TwoEnded, NoScout: true}})
		if check(t, err); bounds.Lower() != hardLength-2 {
			t.Errorf("the bound is %d", bounds.Lower())
		}
		onlyFile(t, dir)
	})
	t.Run("a damaged one is ignored", func(t *testing.T) {
		dir := t.TempDir()
		halt(t, e, dir)
		text, err := os.ReadFile(onlyFile(t, dir))
		text[len(text)-2] ^= 1
		check(t, errors.Join(err, os.WriteFile(onlyFile(t, dir), text, 0o644)))
		if length, done := finish(t, e, dir); length >= hardLength-2 || done != 0 {
			t.Errorf("resumed at %d with %d units done", length, done)
		}
	})
	t.Run("other units redo the length", func(t *testing.T) {
		dir := t.TempDir()
		halt(t, e, dir)
		c, err := readCheckpoint(onlyFile(t, dir))
		check(t, err)
		c.Plan.Fingerprint++
		check(t, c.write(onlyFile(t, dir)))
		if length, done := finish(t, e, dir); length != hardLength-2 || done != 0 {
			t.Errorf("resumed at %d with %d units done", length, done)
		}
	})
	t.Run("version 1 opens whole", func(t *testing.T) {
		dir := t.TempDir()
		check(t, os.CopyFS(dir, os.DirFS("testdata/v1")))
		if length, done := finish(t, e, dir); length != hardLength-2 || done == 0 {
			t.Errorf("resumed at %d with %d units done", length, done)
		}
	})
}

func TestAnotherEngineCanRunAPlan(t *testing.T) {
	start, goal := hard(t)
	worker := newEngine(t)
	run := func(ctx context.Context, w *Work, ledger *Ledger) error {
		var plan Plan
		text, err := json.Marshal(w.Plan)
		check(t, errors.Join(err, json.Unmarshal(text, &plan)))
		remote, err := worker.Open(ctx, plan, new(search.Status))
		check(t, err)
		defer remote.Close()
		if ledger.Record(0, Outcome{Solved: true, Moves: board.MovesOf(board.Left)}) == nil {
			t.Error("the ledger takes moves that solve nothing")
		}
		return RunHere(ctx, remote, ledger)
	}
	bounds := search.NewBounds(0)
	_, err := newEngine(t).Prove(WithDelegate(t.Context(), Delegate{Run: run}), start, goal, bounds, Options{Pins: Pins{Method: TwoEnded}})
	if check(t, err); bounds.Lower() != hardLength || bounds.Upper() != hardLength {
		t.Errorf("bounds %d to %d", bounds.Lower(), bounds.Upper())
	}
}

func TestALengthIsNotRuledOutWhileUnitsAreMissing(t *testing.T) {
	start, goal := hard(t)
	length := 0
	idle := func(_ context.Context, w *Work, _ *Ledger) error {
		if w.Units > 0 {
			length = w.Length
		}
		return nil
	}
	bounds := search.NewBounds(0)
	_, err := newEngine(t).Prove(WithDelegate(t.Context(), Delegate{Run: idle}), start, goal, bounds, Options{Pins: Pins{NoScout: true}})
	if err == nil || bounds.Lower() != length {
		t.Errorf("the bound is %d after no work on %d (error: %v)", bounds.Lower(), length, err)
	}
}
