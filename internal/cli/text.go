package cli

import (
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
	o.text = append(o.text, "\nGoal:   "...)
	switch name := notation.GoalName(answer.Goal); {
	case name == "":
		o.text = answer.Goal.Append(o.text)
	case answer.Goal.Size().Cells() > 25:
		o.text = append(o.text, name...)
	default:
		o.text = append(append(append(answer.Goal.Append(o.text), " ("...), name...), ')')
	}
	o.text = append(o.text, '\n')
}

// addLength says how long a solution is, and what is proved about it.
func (o *output) addLength(answer *report.Answer) {
	o.printf("Length: %s", report.Count(answer.Moves.Len(), "move"))
	if answer.Optimal {
		o.printf(", proved shortest\n")
	} else {
		o.printf(", the best found; at least %d are needed\n", answer.LowerBound)
	}
}
