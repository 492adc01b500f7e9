package optimal

import (
	"cmp"
	"context"
	"fmt"
	"hash/fnv"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/taquin/taquin/board"
)

// A proof saves itself this often, and when it is stopped.
const checkpointEvery = 5 * time.Second

// A journal keeps a proof's checkpoint up to date, and resumes from the one that it finds.
type journal struct {
	proof *proof
	path  string      // empty if there is nowhere to write
	found *checkpoint // until its round is resumed

	mu      sync.Mutex
	timer   *time.Timer // nil once closed
	began   time.Time
	exists  bool
	ledger  *Ledger
	rounds  []Round
	scouted int
}

// openJournal adopts the bounds in the board's checkpoint, if it has a sound one.
func (p *proof) openJournal(ctx context.Context) *journal {
	j, dir := &journal{proof: p, began: time.Now()}, delegateOf(ctx).Checkpoints
	if p.NoCheckpoint || dir == "" && p.store.Dir() == "" {
		return j
	}
	start, goal, name := p.boards[forward], p.boards[backward], fnv.New64a()
	fmt.Fprintf(name, "%v;%v;%d;%s;%d;%t", start, goal, p.Method, p.Partitions, p.Automaton, p.NoScout)
	dir = cmp.Or(dir, filepath.Join(p.store.Dir(), "checkpoints"))
	j.path = filepath.Join(dir, fmt.Sprintf("%v-%016x.v%d.checkpoint", p.size(), name.Sum64(), checkpointVersion))
	if c, err := readCheckpoint(j.path); err == nil && c.Size == p.size() && slices.Equal(c.Start, start.Tiles()) && slices.Equal(c.Goal, goal.Tiles()) {
		var best board.Moves
		for _, m := range c.Best {
			best.Push(board.Move(m))
		}
		if solves(start, goal, best) {
			p.bounds.Offer(best)
		}
		if c.Lower >= p.bounds.Lower() {
			p.bounds.Raise(c.Lower)
			p.bounds.Count(max(0, c.Nodes-p.bounds.Nodes()))
			p.rounds, p.scouts.width, j.found, j.exists = c.Rounds, c.ScoutWidth, c, true
		}
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	j.rounds, j.scouted, j.timer = slices.Clone(p.rounds), p.scouts.width, time.AfterFunc(checkpointEvery, j.tick)
	return j
}

// resume returns the round that the checkpoint was in. If that cannot be cut again
// exactly as it was, it returns nil, and the length is searched afresh.
func (j *journal) resume(ctx context.Context) (*Work, *Ledger) {
	p, c := j.proof, j.found
	if c == nil {
		return nil, nil
	}
	var work *Work
	var ledger *Ledger
	if c.Plan != nil && c.Plan.Least == p.bounds.Lower() && c.Plan.Length < p.bounds.Upper() && len(c.Done) == (c.Plan.Units+7)/8 {
		work, _ = p.Open(ctx, *c.Plan, &p.bounds.Status)
	}
	if work != nil {
		ledger = newLedger(work, p.bounds)
		ledger.done, ledger.spent = c.Done, c.Spent
		for unit := range work.Units {
			if ledger.has(unit) {
				ledger.left--
			}
		}
		j.follow(ledger)
	}
	if ctx.Err() == nil {
		j.mu.Lock()
		defer j.mu.Unlock()
		j.found = nil
	}
	return work, ledger
}

// follow makes the ledger's round the one that is saved.
func (j *journal) follow(ledger *Ledger) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.ledger, j.rounds, j.scouted = ledger, slices.Clone(j.proof.rounds), j.proof.scouts.width
}

func (j *journal) tick() {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.timer != nil {
		j.save()
		j.timer.Reset(checkpointEvery)
	}
}

// close saves an unfinished proof that has lasted, and deletes the checkpoint of a finished one.
func (j *journal) close() {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.timer == nil {
		return
	}
	j.timer.Stop()
	j.timer = nil
	switch bounds := j.proof.bounds; {
	case bounds.Lower() == bounds.Upper() && j.exists:
		_ = os.Remove(j.path) // if it stays, it is still true
	case !bounds.Settled() && (j.exists || time.Since(j.began) >= j.proof.briefProof):
		j.save()
	}
}

func (j *journal) save() {
	if j.found != nil {
		return // the file knows more than this run does yet
	}
	p := j.proof
	c := checkpoint{
		Size: p.size(), Start: p.boards[forward].Tiles(), Goal: p.boards[backward].Tiles(),
		Lower: p.bounds.Lower(), Nodes: p.bounds.Nodes(), ScoutWidth: j.scouted, Rounds: j.rounds,
	}
	if l := j.ledger; l != nil {
		l.mu.Lock()
		if l.plan.Least == c.Lower {
			c.Plan, c.Done, c.Spent = &l.plan, slices.Clone(l.done), l.spent
		} else {
			c.Rounds = append(slices.Clone(c.Rounds), Round{l.plan.Length, l.spent, l.plan.TwoEnded(), true})
		}
		l.mu.Unlock()
	}
	// The solution is read last, so that it includes whatever the units marked done have found.
	best, _ := p.bounds.Best()
	for _, m := range best.All() {
		c.Best = append(c.Best, int(m))
	}
	p.store.Warn(c.write(j.path))
	j.exists = true
}
