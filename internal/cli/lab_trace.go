package cli

import (
	"strconv"

	"github.com/taquin/taquin/lab"
)

// A tracer writes expansions as JSON lines. It serves one search at a time.
type tracer struct {
	out    *output
	prefix []byte // the fields that say which search this is
}

// begin directs the next search's expansions to out.
func (t *tracer) begin(out *output, j *job, trial *trial) {
	used, _ := trial.options.Resolve(j.goal.Size()) // if that fails, so does the search
	t.out, t.prefix = out, strconv.AppendInt(append(t.prefix[:0], `{"index":`...), int64(j.index), 10)
	t.prefix = strconv.AppendQuote(append(t.prefix, `,"search":`...), searchName(used))
}

func (t *tracer) write(e lab.Expansion) error {
	line := append(t.out.text, t.prefix...) //nolint:gocritic // it is assigned back below
	line = strconv.AppendInt(append(line, `,"expansion":`...), e.Index, 10)
	line = e.Board.Append(append(line, `,"board":"`...))
	line = strconv.AppendInt(append(line, `","g":`...), int64(e.G), 10)
	line = strconv.AppendInt(append(line, `,"h":`...), int64(e.H), 10)
	if e.ParentIndex < 0 {
		line = append(line, `,"parent":null,"parent_expansion":null`...)
	} else {
		line = e.Parent.Append(append(line, `,"parent":"`...))
		line = strconv.AppendInt(append(line, `","parent_expansion":`...), e.ParentIndex, 10)
	}
	t.out.text = append(append(append(line, `,"side":"`...), e.Side.String()...), "\"}\n"...)
	return t.out.drain()
}
