package cluster

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/nats-io/nats.go/jetstream"
	"pgregory.net/rapid"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/optimal"
	"github.com/taquin/taquin/internal/pattern"
)

func TestSlicesHoldEachUnitThatIsNotDoneOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		done := rapid.SliceOfN(rapid.Bool(), 0, 300).Draw(t, "done")
		plan := optimal.Plan{Units: len(done), Nodes: rapid.Float64Range(0, 1e13).Draw(t, "nodes")}
		for _, task := range cut(slice{Plan: plan}, func(unit int) bool { return done[unit] }, rapid.IntRange(0, 2000).Draw(t, "threads")) {
			s := task.Slice
			if units := float64(s.To - s.From); units < 1 || units > 1 && units*plan.Nodes/float64(plan.Units) > sliceNodes*1.001 {
				t.Fatalf("a slice from %d to %d", s.From, s.To)
			}
			for unit := s.From; unit < s.To; unit++ {
				if done[unit] {
					t.Fatalf("unit %d runs twice", unit)
				}
				done[unit] = true
			}
		}
		for unit := range done {
			if !done[unit] {
				t.Fatalf("unit %d is left out", unit)
			}
		}
	})
}

func TestEasyBoardsShareATaskThatFitsInAMessage(t *testing.T) {
	const payload = 1 << 20
	random := rand.New(rand.NewPCG(1, 1))
	for _, c := range []struct {
		side, boards, tasks int
		solved              bool
	}{{3, 1000, 4, false}, {5, 10, 10, false}, {256, 3, 3, false}, {256, 3, 3, true}, {100, 20, 7, true}} {
		goal := board.Ordered(board.Size{Width: c.side, Height: c.side})
		var entries []*entry
		for range c.boards {
			start := goal
			if !c.solved {
				start = board.Shuffle(goal, random)
			}
			entries = append(entries, &entry{question: question{Size: goal.Size(), Start: start.Tiles(), Goal: goal.Tiles()}, start: start, goal: goal})
		}
		tasks, boards := batches(entries, 1), 0
		for _, task := range tasks {
			if boards += len(task.Boards); len(encode(task)) > payload-1000 {
				t.Errorf("%+v: a task has %d bytes", c, len(encode(task)))
			}
		}
		if len(tasks) != c.tasks || boards != c.boards {
			t.Errorf("%+v: %d boards in %d tasks", c, boards, len(tasks))
		}
	}
}

func FuzzParseMoves(f *testing.F) {
	f.Add("ULRD")
	f.Add("U\xffé")
	f.Fuzz(func(t *testing.T, text string) {
		if moves, err := parseMoves(text); err == nil && moves.String() != text {
			t.Errorf("%q is read as %v", text, moves)
		}
	})
}

// BenchmarkTasks sends real slices to workers that answer at once, so all the time goes to the queue.
// The workers are in this process, and take their part of its cores.
func BenchmarkTasks(b *testing.B) {
	const workers = 32
	tiles := board.Ordered(board.Size{Width: 5, Height: 5}).Tiles()
	views := []pattern.Partition{"aaabbaaabbcc*bbccdddccddd", "aabbbaabbbaa*ccdddccdddcc"}
	whole := slice{Board: hash(nil), Round: hash(nil), Plan: optimal.Plan{
		Start: tiles, Goal: tiles, Partitions: [2][]pattern.Partition{views, views}, Units: b.N, Nodes: float64(b.N) * sliceNodes,
	}}
	err := coordinate(b, func(r run) error {
		for range workers {
			r.impersonate(func(l *link, t *task, m jetstream.Msg) bool {
				r.reply(l, m, result{Task: t.ID, Searched: &searched{Round: t.Slice.Round, From: t.Slice.From, To: t.Slice.To}})
				return true
			})
		}
		b.ResetTimer()
		defer b.StopTimer()
		err := r.send(r.ctx, whole.Round, cut(whole, func(int) bool { return false }, workers)...)
		for done, _ := r.count(); done < b.N && sleep(r.ctx, time.Millisecond); {
			done, _ = r.count()
		}
		b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "tasks/s")
		return err
	})
	if err != nil {
		b.Fatal(err)
	}
}
