package cluster

import (
	"context"
	"errors"
	"fmt"

	"github.com/taquin/taquin"
	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/optimal"
)

var errHard = errors.New("too hard for one task")

// solve proves the boards of a task, but hands back those that turn out hard.
func (w *worker) solve(ctx context.Context, t *task) (answers []answer, err error) {
	job := w.shelf.take(ctx, wholeBoards)
	defer w.shelf.put(job)
	ctx = optimal.WithDelegate(job.wanted, optimal.Delegate{Run: func(ctx context.Context, work *optimal.Work, ledger *optimal.Ledger) error {
		if work.Nodes > t.Limit && !ledger.Finished() {
			return errHard
		}
		return optimal.RunHere(ctx, work, ledger)
	}})
	for _, q := range t.Boards {
		start, errStart := board.New(q.Size, q.Start)
		goal, errGoal := board.New(q.Size, q.Goal)
		if err := errors.Join(errStart, errGoal); err != nil {
			return nil, err
		}
		switch result, err := w.solver.Solve(ctx, start, goal, taquin.Options{Optimal: true, Proof: q.Proof, Expected: q.Expected}); {
		case errors.Is(err, errHard):
			answers = append(answers, answer{Board: q.key(), Hard: true})
		case err != nil:
			return nil, err
		case !result.Optimal:
			return nil, errors.New("the search ended without a proof")
		default:
			answers = append(answers, answerOf(q.key(), result))
		}
	}
	return answers, nil
}

// search runs the units of a slice. It stops early at a solution that settles the board.
func (w *worker) search(ctx context.Context, s *slice) (*searched, error) {
	if s.From < 0 || s.From >= s.To || s.To > s.Plan.Units {
		return nil, fmt.Errorf("the plan has %d units", s.Plan.Units)
	}
	job := w.shelf.take(ctx, s.Round)
	defer w.shelf.put(job)
	// Tables serve later rounds too, so stopping this one does not stop their building.
	work, err := job.open(ctx, w.shelf.engine, s)
	if err != nil {
		return nil, err
	}
	done := &searched{Round: s.Round, From: s.From, To: s.From}
	for ; done.To < s.To && done.Moves == nil; done.To++ {
		outcome, err := work.Run(job.wanted, done.To, func(int64) {})
		if err = errors.Join(err, job.wanted.Err()); err != nil {
			return nil, err
		}
		done.Nodes += outcome.Nodes
		if outcome.Solved {
			done.Moves = new(outcome.Moves.String())
		}
	}
	return done, nil
}
