// Package report is the answer for one board as programs get it: the JSON object
// of the command line, the HTTP API and the cluster.
package report

import (
	"encoding/json"
	"errors"
	"strconv"
	"time"

	"github.com/taquin/taquin"
	"github.com/taquin/taquin/board"
)

// An Answer is what became of one board.
type Answer struct {
	Index int    // from 1, in input order
	ID    string // the board's name in the input, if any
	// Start is the zero Board if the input could not be read.
	Start, Goal board.Board
	taquin.Result
	// Err is why there is no solution. An unsolvable board has a [*board.UnsolvableError].
	Err error
	// Reaches lists the named goals that an unsolvable board does reach.
	Reaches []Reach
}

// A Field is an addition to the JSON object. Its Value must suit [json.Marshal].
type Field struct {
	Name  string
	Value any
}

// Unsolvable returns the reason why the board has no solution, or nil.
func (a *Answer) Unsolvable() *board.UnsolvableError {
	unsolvable, _ := errors.AsType[*board.UnsolvableError](a.Err)
	return unsolvable
}

// MarshalJSON implements [json.Marshaler].
func (a *Answer) MarshalJSON() ([]byte, error) { return a.AppendJSON(nil), nil }

// AppendJSON appends the object, without a line break. It is written out
// by hand because reflection would take longer than solving a small board.
func (a *Answer) AppendJSON(out []byte, extra ...Field) []byte {
	size := a.Start.Size()
	out = appendInt(out, `{"index":`, a.Index)
	if size.Cells() > 0 {
		out = appendInt(out, `,"width":`, size.Width)
		out = appendInt(out, `,"height":`, size.Height)
	}
	if a.Err == nil {
		out = a.appendSolution(out)
	} else if unsolvable := a.Unsolvable(); unsolvable != nil {
		out = appendField(append(out, `,"solvable":false`...), "reason", a.Reason())
		out = appendField(out, "swap", [2]board.Tile{a.Start.At(unsolvable.Swap[0]), a.Start.At(unsolvable.Swap[1])})
		if len(a.Reaches) > 0 {
			out = appendField(out, "reaches", a.Reaches)
		}
	} else {
		out = appendField(out, "error", a.Err.Error())
	}
	if size.Cells() > 0 {
		out = a.Start.Append(append(out, `,"board":"`...))
		out = append(a.Goal.Append(append(out, `","goal":"`...)), '"')
	}
	if a.ID != "" {
		out = appendField(out, "id", a.ID)
	}
	for _, field := range extra {
		out = appendField(out, field.Name, field.Value)
	}
	return append(out, '}')
}

func (a *Answer) appendSolution(out []byte) []byte {
	out = append(out, `,"solvable":true,"metric":"`...)
	out = appendInt(append(out, a.Metric.String()...), `","length":`, a.Metric.Length(a.Moves))
	out = strconv.AppendBool(append(out, `,"optimal":`...), a.Optimal)
	out = appendInt(out, `,"lower_bound":`, a.LowerBound)
	out = a.Moves.Append(append(out, `,"moves":"`...))
	out = strconv.AppendInt(append(out, `","nodes":`...), a.Nodes, 10)
	out = appendSeconds(append(out, `,"seconds":`...), a.Elapsed)
	if len(a.Lengths) == 0 {
		return out
	}
	type length struct {
		Moves    int           `json:"length"`
		Nodes    int64         `json:"nodes"`
		Method   taquin.Method `json:"method"`
		RuledOut bool          `json:"ruled_out"`
	}
	lengths := make([]length, len(a.Lengths))
	for i, l := range a.Lengths {
		lengths[i] = length{l.Moves, l.Nodes, l.Method, l.RuledOut}
	}
	return appendField(out, "lengths", lengths)
}

func appendInt(out []byte, key string, n int) []byte {
	return strconv.AppendInt(append(out, key...), int64(n), 10)
}

// appendSeconds writes nine decimals, several times faster than formatting a float.
func appendSeconds(out []byte, d time.Duration) []byte {
	out = strconv.AppendInt(out, int64(d/time.Second), 10)
	point := len(out)
	out = strconv.AppendInt(out, int64(time.Second+d%time.Second), 10)
	out[point] = '.'
	return out
}

func appendField(out []byte, name string, value any) []byte {
	text, err := json.Marshal(value)
	if err != nil {
		panic("report: field " + name + ": " + err.Error())
	}
	return append(append(append(append(out, `,"`...), name...), `":`...), text...)
}
