package taquin

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/near"
)

// A Grade says how well some moves head for a goal.
type Grade struct {
	// End is where the moves lead, and Rest is the best solution found from there.
	End  board.Board
	Rest Result
	// Graded counts the moves that were graded. They are the last ones, which are the cheapest to judge.
	Graded int
	// Losses lists the stretches of graded moves that led away from the goal, in order.
	Losses []Loss
	// LowerBound is a length that no solution from the start is below.
	// If Complete, it is the length of a shortest one.
	LowerBound int
	// Complete says that every move was graded.
	Complete bool
}

// A Loss is a stretch of moves that each led one step away from the goal.
type Loss struct {
	// From and To are indexes of moves, as in a slice expression.
	From, To int
	// Distance is the fewest moves to the goal before the stretch.
	Distance int
}

// Cost is how many moves the stretch adds to a solution: each step away has to be made up for.
func (l Loss) Cost() int { return 2 * (l.To - l.From) }

// ProvedByDefault reports whether [Solver.Solve] proves boards of this size when given no limit.
func ProvedByDefault(size board.Size) bool { return alwaysProved(size) }

// Grade replays moves, and finds by exact search which of them lost ground. It grades as many as
// options.Time allows. With neither that nor options.Optimal, a size that is not [ProvedByDefault] gets a second.
//
// The error for an illegal move is a [*board.IllegalMoveError]. If ctx ends first,
// Grade returns what it has together with the context's error.
func (s *Solver) Grade(ctx context.Context, start, goal board.Board, moves board.Moves, options Options) (Grade, error) {
	if err := board.Check(start, goal); err != nil {
		return Grade{}, err
	}
	end, err := start.Replay(moves)
	if err != nil {
		return Grade{End: end}, err
	}
	if !options.Optimal && options.Time == 0 && !ProvedByDefault(start.Size()) {
		options.Time = time.Second
	}
	grade := Grade{End: end, LowerBound: near.Estimate(start, goal)}
	o := s.newOracle(ctx, goal, options)
	if grade.Rest, err = o.solve(end, 0); err == nil {
		err = grade.walkBack(o, moves)
	}
	slices.Reverse(grade.Losses)
	if errors.Is(err, ErrUnproved) {
		err = nil
	}
	return grade, err
}

func (g *Grade) walkBack(o *oracle, moves board.Moves) error {
	// way leads from the goal to the board at hand, and is a shortest one.
	here, way := g.End, g.Rest.Moves.Inverse()
	for i := moves.Len() - 1; i >= 0; i-- {
		back := moves.At(i).Opposite()
		here, _ = here.Step(back)
		distance := way.Len()
		if distance > 0 && way.At(distance-1) == back.Opposite() {
			way.Pop()
		} else if rest, nearer, err := o.reaches(here, distance-1); err != nil {
			return err
		} else if nearer {
			way = rest.Inverse()
		} else {
			way.Push(back)
		}
		if g.Graded++; way.Len() < distance {
			g.addLoss(i, way.Len())
		}
		g.LowerBound = max(g.LowerBound, way.Len()-i)
	}
	g.LowerBound, g.Complete = way.Len(), true
	return nil
}

func (g *Grade) addLoss(move, distance int) {
	if last := len(g.Losses) - 1; last >= 0 && g.Losses[last].From == move+1 {
		g.Losses[last].From, g.Losses[last].Distance = move, distance
		return
	}
	g.Losses = append(g.Losses, Loss{move, move + 1, distance})
}
