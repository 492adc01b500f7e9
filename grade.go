package taquin

import (
	"context"
	"errors"
	"slices"

	"github.com/taquin/taquin/board"
)

// A Grade says how well some moves head for a goal.
type Grade struct {
	// End is where the moves lead, and Rest is the best solution found from there.
	End  board.Board
	Rest Result
	// Graded counts, by the metric, the moves that were graded. They are the last ones, which are the cheapest to judge.
	Graded int
	// Losses lists the stretches of graded moves that led no nearer the goal, in order.
	Losses []Loss
	// LowerBound is a length that no solution from the start is below.
	// If Complete, it is the length of a shortest one.
	LowerBound int
	// Complete says that every move was graded.
	Complete bool
}

// A Loss is a stretch of moves none of which led nearer the goal.
type Loss struct {
	// From and To are indexes of moves, as in a slice expression.
	From, To int
	// Distance is the fewest moves to the goal before the stretch.
	Distance int
	// Away and Level count, by the metric, the moves that led one step away, and those that
	// led neither way. There are no level moves for single tiles, if the blank has a cell in the goal.
	Away, Level int
}

// Cost is how many moves the stretch adds to a solution: each step away has to be made up for.
func (l Loss) Cost() int { return 2*l.Away + l.Level }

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
		options.Time = defaultTime
	}
	grade := Grade{End: end, LowerBound: estimate(start, goal, options.Metric)}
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
	metric := o.options.Metric
	single := metric == board.SingleTile
	// way leads from the goal to the board at hand, and is a shortest one.
	here, way, distance, before := g.End, g.Rest.Moves.Inverse(), g.Rest.Length(), metric.Length(moves)
	for undone, back := range metric.Slides(moves.Inverse()) {
		here, _ = here.Replay(back.Moves())
		after := distance
		if single && distance > 0 && way.At(distance-1) == back.Move.Opposite() {
			way.Pop()
			distance--
		} else {
			most := distance
			if single && o.goal.Blank() >= 0 {
				most--
			}
			rest, reached, err := o.reaches(here, most)
			if err != nil {
				return err
			}
			if way.Extend(back.Moves()); reached {
				way, distance = rest.Inverse(), metric.Length(rest)
			} else {
				distance++
			}
		}
		if g.Graded++; distance <= after {
			to := moves.Len() - undone
			g.addLoss(Loss{From: to - back.Tiles, To: to, Distance: distance, Away: after - distance, Level: 1 - (after - distance)})
		}
		g.LowerBound = max(g.LowerBound, distance-(before-g.Graded))
	}
	g.LowerBound, g.Complete = distance, true
	return nil
}

func (g *Grade) addLoss(loss Loss) {
	if last := len(g.Losses) - 1; last >= 0 && g.Losses[last].From == loss.To {
		later := g.Losses[last]
		loss.To, loss.Away, loss.Level = later.To, loss.Away+later.Away, loss.Level+later.Level
		g.Losses = g.Losses[:last]
	}
	g.Losses = append(g.Losses, loss)
}
