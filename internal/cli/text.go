package cli

import (
	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/report"
	"github.com/taquin/taquin/notation"
)

// addHeading begins the answer for people with the board and its goal.
func (o *output) addHeading(answer *report.Answer) {
	if answer.Index > 1 {
		o.text = append(o.text, '\n')
	}
	o.text = answer.Start.Append(append(o.text, "Board:  "...))
	if answer.ID != "" {
		o.printf(" (%s)", printable(answer.ID))
	}
	o.text = append(o.text, '\n')
	o.addGoal(answer.Goal)
}

func (o *output) addGoal(goal board.Board) {
	if !goal.Equal(o.goal) {
		switch name := notation.GoalName(goal); {
		case name == "":
			o.goalText = goal.String()
		case goal.Size().Cells() > 25:
			o.goalText = name
		default:
			o.goalText = goal.String() + " (" + name + ")"
		}
		o.goal = goal
	}
	o.printf("Goal:   %s\n", o.goalText)
}

// countMoves names the metric, unless it is the usual one.
func countMoves(n int, metric board.Metric) string {
	if metric == board.MultiTile {
		return report.Count(n, "multi-tile move")
	}
	return report.Count(n, "move")
}

// addLength says how long a solution is, and what is proved about it.
func (o *output) addLength(answer *report.Answer) {
	o.printf("Length: %s", countMoves(answer.Length(), answer.Metric))
	if answer.Optimal {
		o.printf(", proved shortest\n")
	} else {
		o.printf(", the best found; at least %d are needed\n", answer.LowerBound)
	}
}
