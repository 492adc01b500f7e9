package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/taquin/taquin"
	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/cache"
	"github.com/taquin/taquin/internal/search"
	"github.com/taquin/taquin/internal/testkit"
)

const (
	easyBoard, easyLength = "8 6 7/2 5 4/3 0 1", 31
	// With weakProof, this board has two lengths that are worth sharing.
	hardBoard = "14 2 3 13 18/6 19 1 9 5/16 10 15 17 8/0 4 11 12 7"
)

func weakProof() taquin.Proof {
	return taquin.Proof{Method: taquin.Plain, NoScout: true, Automaton: 6, Partitions: []string{"aabbc/aabbc/ddeec/ddeec"}}
}

// A run is a coordinator without threads of its own, on loopback.
type run struct {
	testing.TB
	*Coordinator
	ctx    context.Context
	config Config // for a worker
	said   *sync.Map
}

// coordinate calls test with a run, and returns what Coordinate does. A test that would hang ends with an error.
func coordinate(tb testing.TB, test func(run) error) error {
	ctx, cancel := context.WithTimeout(tb.Context(), 5*time.Minute)
	defer cancel()
	said, url := new(sync.Map), ""
	config := Config{Config: taquin.Config{CacheDir: tb.TempDir(), Threads: 1}, Name: "test", Version: "v1", Say: func(message string) {
		if address, ok := strings.CutPrefix(message, "listening on "); ok {
			url = address
		}
		said.Store(message, true)
	}}
	options := Options{Listen: Listen{Address: "127.0.0.1:0"}, State: tb.TempDir(), Idle: true, Patience: minPatience, Replicas: 1}
	return Coordinate(ctx, config, options, func(ctx context.Context, c *Coordinator) error {
		config.Server = url
		return test(run{tb, c, ctx, config, said})
	})
}

func (r run) prove(text string, options taquin.Options) (taquin.Result, error) {
	start := testkit.Board(r, text)
	return r.Solve(r.ctx, start, board.Ordered(start.Size()), options)
}

// background runs a function until the test ends.
func (r run) background(f func(context.Context)) {
	ctx, cancel := context.WithCancel(r.ctx)
	var running sync.WaitGroup
	running.Go(func() { f(ctx) })
	r.Cleanup(func() { cancel(); running.Wait() })
}

func (r run) hire() { r.background(func(ctx context.Context) { _ = Work(ctx, r.config) }) }

func (r run) awaitMessage(part string) {
	r.Helper()
	for found := false; !found; {
		r.said.Range(func(message, _ any) bool { found = strings.Contains(message.(string), part); return !found })
		if !sleep(r.ctx, 5*time.Millisecond) {
			r.Fatalf("nobody said %q", part)
		}
	}
}

// impersonate plays a worker with a connection of its own, until act returns false.
func (r run) impersonate(act func(*link, *task, jetstream.Msg) bool) {
	r.background(func(ctx context.Context) {
		l, err := dial(ctx, &r.config, func(error) {})
		if err != nil {
			return
		}
		defer l.conn.Close()
		defer l.conn.Flush()
		queue, err := (&worker{link: l}).join(ctx)
		for more := err == nil; more && ctx.Err() == nil; {
			var t task
			asking, cancel := context.WithTimeout(ctx, askFor)
			if m, err := queue.Next(jetstream.FetchContext(asking)); err == nil && json.Unmarshal(m.Data(), &t) == nil {
				more = act(l, &t, m)
			}
			cancel()
		}
	})
}

func (r run) reply(l *link, m jetstream.Msg, reply result) {
	if l.store(r.ctx, &nats.Msg{Subject: l.resultSubject("any"), Data: encode(reply)}) == nil {
		_ = m.Ack()
	}
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("got the error %v, want one with %q", err, part)
	}
}

func TestATaskThatKeepsFailingEndsTheRunUnproved(t *testing.T) {
	t.Parallel()
	err := coordinate(t, func(r run) error {
		lost, doomed := 0, ""
		r.impersonate(func(_ *link, task *task, m jetstream.Msg) bool {
			if doomed == "" {
				doomed = task.ID
			}
			if task.ID == doomed {
				_, lost = m.Nak(), lost+1
			}
			if lost == maxAttempts {
				r.background(func(ctx context.Context) { _ = Work(ctx, r.config) })
			}
			return lost < maxAttempts
		})
		result, err := r.prove(hardBoard, taquin.Options{Proof: weakProof()})
		if err == nil || result.Optimal {
			t.Errorf("got %+v", result)
		}
		return nil
	})
	wantError(t, err, fmt.Sprintf("failed %d times", maxAttempts))
}

func TestAWrongResultEndsTheRunUnproved(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		board   string
		options taquin.Options
		lie     func(*task) result
	}{
		"a whole board's moves": {easyBoard, taquin.Options{}, func(t *task) result {
			return result{Answers: []answer{{Board: t.Boards[0].key(), Moves: "UL"}}}
		}},
		"a slice's moves": {hardBoard, taquin.Options{Proof: weakProof()}, func(t *task) result {
			return result{Searched: &searched{Round: t.Slice.Round, From: t.Slice.From, To: t.Slice.To, Moves: new("UR")}}
		}},
		"a slice's units": {hardBoard, taquin.Options{Proof: weakProof()}, func(t *task) result {
			return result{Searched: &searched{Round: t.Slice.Round, To: t.Slice.Plan.Units + 1}}
		}},
	} {
		t.Run(name, func(t *testing.T) {
			wantError(t, coordinate(t, func(r run) error {
				r.impersonate(func(l *link, t *task, m jetstream.Msg) bool {
					lie := c.lie(t)
					lie.Task, lie.Worker = t.ID, "liar"
					r.reply(l, m, lie)
					return false
				})
				if result, err := r.prove(c.board, c.options); err == nil && c.board == hardBoard || result.Optimal && result.Moves.Len() < easyLength {
					t.Errorf("got %+v", result)
				}
				return nil
			}), "worker liar sent a wrong result")
		})
	}
}

func TestRepeatsDoNotMakeUpForAMissingTask(t *testing.T) {
	t.Parallel()
	err := coordinate(t, func(r run) error {
		var length atomic.Int64
		ctx, cancel := context.WithCancel(r.ctx)
		defer cancel()
		r.impersonate(func(l *link, t *task, m jetstream.Msg) bool {
			s := t.Slice
			if length.CompareAndSwap(0, int64(s.Plan.Length)); s.From > 0 {
				for range 3 {
					r.reply(l, m, result{Task: t.ID, Searched: &searched{Round: s.Round, From: s.From, To: s.To}})
				}
			} else if meta, _ := m.Metadata(); meta.NumDelivered > 1 {
				if done, all := r.count(); done == all-1 {
					cancel()
				}
			}
			return true
		})
		r.ctx = ctx
		if result, err := r.prove(hardBoard, taquin.Options{Proof: weakProof()}); !errors.Is(err, context.Canceled) || int64(result.LowerBound) != length.Load() {
			t.Errorf("length %d lacks a task, but the bound is %d (error: %v)", length.Load(), result.LowerBound, err)
		}
		return nil
	})
	if err != nil {
		t.Error(err)
	}
}

func TestAWorkerOfAnotherVersionIsRefused(t *testing.T) {
	t.Parallel()
	err := coordinate(t, func(r run) error {
		r.config.Version = "v2"
		err := Work(r.ctx, r.config)
		r.awaitMessage("is refused: its version is v2")
		return err
	})
	wantError(t, err, "its version is v2, format 1, but the coordinator's is v1")
}

// spoilTable rewrites a pattern table with one bit wrong, in a file whose checksum is right.
func spoilTable(t *testing.T, from, to string) {
	source, target := cache.New(from, 0, search.NewCrew(1)).Lease(nil), cache.New(to, 0, search.NewCrew(1)).Lease(nil)
	files, _ := source.Files()
	for _, file := range files {
		if !strings.Contains(file.Name, "pattern") {
			continue
		}
		good, err := source.Get(t.Context(), file.Name, nil)
		if err == nil {
			_, err = target.Get(t.Context(), file.Name, func() ([]byte, error) {
				bad, err := target.Alloc(len(good))
				bad[copy(bad, good)-1] ^= 0x80
				return bad, err
			})
		}
		if err != nil {
			t.Fatal(err)
		}
		return
	}
	t.Fatal("there is no table")
}

func TestAWorkerWithOtherTablesIsRefusedAndAnotherFinishes(t *testing.T) {
	t.Parallel()
	err := coordinate(t, func(r run) error {
		start := testkit.Board(t, hardBoard)
		want, err := taquin.New(r.config.Config).Solve(r.ctx, start, board.Ordered(start.Size()), taquin.Options{Optimal: true, Proof: weakProof()})
		if err != nil {
			return err
		}
		spoilt, cramped := r.config, r.config
		spoilt.CacheDir, cramped.Memory = t.TempDir(), 1000
		spoilTable(t, r.config.CacheDir, spoilt.CacheDir)
		r.background(func(ctx context.Context) {
			wantError(t, Work(ctx, spoilt), "its tables differ")
			wantError(t, Work(ctx, cramped), "do not fit")
			_ = Work(ctx, r.config)
		})
		var shown string
		got, err := r.prove(hardBoard, taquin.Options{Proof: weakProof(), Progress: func(p taquin.Progress) {
			if p.Left > 0 && strings.HasPrefix(p.Task, "1 worker, ") {
				shown = p.Task
			}
		}})
		if !got.Optimal || got.Moves.Len() != want.Moves.Len() {
			t.Errorf("got %+v, want %+v", got, want)
		}
		if !strings.Contains(shown, " tasks, ") {
			t.Errorf("the progress is %q", shown)
		}
		r.awaitMessage("is refused: its tables differ")
		// The solution made the rest of the last length useless.
		if info, err := r.tasks.Info(r.ctx); err != nil || info.State.Msgs > 0 {
			t.Errorf("the queue is left as %+v (error: %v)", info, err)
		}
		return err
	})
	if err != nil {
		t.Error(err)
	}
}

func TestABoardThatTurnsOutHardComesBackAndIsSliced(t *testing.T) {
	t.Parallel()
	err := coordinate(t, func(r run) error {
		var slices atomic.Int64
		r.impersonate(func(l *link, task *task, m jetstream.Msg) bool {
			w := newWorker(l)
			task.Limit = localNodes
			answers, err := w.solve(r.ctx, task)
			if err != nil || len(answers) != 1 || !answers[0].Hard {
				t.Errorf("got %+v (error: %v)", answers, err)
			}
			r.reply(l, m, result{Task: task.ID, Answers: answers})
			r.hire()
			return false
		})
		if _, err := r.conn.Subscribe(r.taskSubject("*"), func(m *nats.Msg) {
			if m.Subject != r.taskSubject(wholeBoards) {
				slices.Add(1)
			}
		}); err != nil {
			return err
		}
		got, err := r.prove(hardBoard, taquin.Options{Proof: weakProof(), Expected: 1})
		if !got.Optimal || slices.Load() == 0 {
			t.Errorf("got %+v from %d slices", got, slices.Load())
		}
		return err
	})
	if err != nil {
		t.Error(err)
	}
}

func TestARunningTaskIsStoppedWhenItIsWithdrawn(t *testing.T) {
	t.Parallel()
	err := coordinate(t, func(r run) error {
		r.hire()
		goal := board.Ordered(board.Size{Width: 9, Height: 9})
		endless := question{Size: goal.Size(), Start: board.Shuffle(goal, rand.New(rand.NewPCG(1, 1))).Tiles(), Goal: goal.Tiles()}
		alive, err := r.conn.SubscribeSync("$JS.ACK.>")
		if err := errors.Join(err, r.send(r.ctx, wholeBoards, task{Boards: []question{endless}})); err != nil {
			return err
		}
		if _, err := alive.NextMsgWithContext(r.ctx); err != nil {
			return err
		}
		r.withdraw(wholeBoards)
		got, err := r.prove(easyBoard, taquin.Options{}) // on the worker's only thread
		if got.Moves.Len() != easyLength {
			t.Errorf("got %+v", got)
		}
		return err
	})
	if err != nil {
		t.Error(err)
	}
}

func TestTasksThatTheServerLosesAreSentAgain(t *testing.T) {
	t.Parallel()
	err := coordinate(t, func(r run) error {
		r.impersonate(func(_ *link, _ *task, m jetstream.Msg) bool {
			_ = m.Ack() // so it is gone, without a result
			r.hire()
			return false
		})
		var shown string
		got, err := r.prove(easyBoard, taquin.Options{Progress: func(p taquin.Progress) { shown = p.Task }})
		if got.Moves.Len() != easyLength || shown != "1 worker, 0/1 tasks, 0/1 boards" {
			t.Errorf("got %+v, after the progress %q", got, shown)
		}
		r.awaitMessage("sending them again")
		return err
	})
	if err != nil {
		t.Error(err)
	}
}

func TestALostStreamEndsTheRun(t *testing.T) {
	t.Parallel()
	wantError(t, coordinate(t, func(r run) error {
		if err := r.js.DeleteStream(r.ctx, r.taskStream()); err != nil {
			return err
		}
		_, err := r.prove(easyBoard, taquin.Options{})
		return err
	}), "has lost the stream")
}

func TestOtherMetricsAndLooseGoalsAreRefused(t *testing.T) {
	t.Parallel()
	err := coordinate(t, func(r run) error {
		_, err := r.prove(easyBoard, taquin.Options{Metric: board.MultiTile})
		wantError(t, err, "use taquin solve")
		start := testkit.Board(t, "1 2/0 3")
		loose, _ := board.NewLoose(start.Size(), []int{1, board.Any, board.Any, 0})
		_, err = r.Solve(r.ctx, start, loose, taquin.Options{})
		return err
	})
	wantError(t, err, "use taquin solve")
}

func TestOnlyLoopbackGoesWithoutAToken(t *testing.T) {
	for address, open := range map[string]bool{
		"127.0.0.1:4222": false, "127.8.0.1:0": false, "[::1]:4222": false, "localhost:4222": false,
		":4222": true, "0.0.0.0:4222": true, "[::]:4222": true, "192.0.2.1:4222": true, "localhost.example:4222": true,
	} {
		_, err := Listen{Address: address}.options("")
		if _, withToken := (Listen{Address: address}).options("secret"); (err != nil) != open || withToken != nil {
			t.Errorf("%s: %v; with a token: %v", address, err, withToken)
		} else if open {
			wantError(t, err, "set TAQUIN_TOKEN")
		}
	}
	for _, address := range []string{"", "127.0.0.1", "127.0.0.1:-1", "127.0.0.1:65536"} {
		_, err := Listen{Address: address}.options("secret")
		wantError(t, err, "write HOST:PORT")
	}
}

func TestAStateOfAnotherVersionIsRefused(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "version"), []byte("taquin-cluster state 0\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	_, err := openState(dir)
	wantError(t, err, `holds "taquin-cluster state 0"`)
}
