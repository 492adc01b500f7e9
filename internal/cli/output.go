package cli

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/report"
)

// An output collects the answers to some boards until it is their turn to be written.
type output struct {
	text     []byte
	messages []error
	outcome  outcome
	// spill writes what there is so far. Only a board that runs alone has it.
	spill func() error
	// The goal shown last, which is nearly always the next one too.
	goal     board.Board
	goalText string
}

func (o *output) note(outcome outcome) { o.outcome = max(o.outcome, outcome) }

func (o *output) fail(outcome outcome, message error) {
	o.note(outcome)
	o.messages = append(o.messages, message)
}

func (o *output) printf(format string, args ...any) { o.text = fmt.Appendf(o.text, format, args...) }

// drain keeps a long answer from piling up in memory.
func (o *output) drain() error {
	if o.spill == nil || len(o.text) < 1<<16 {
		return nil
	}
	return o.spill()
}

func (o *output) addJSON(answer *report.Answer, extra ...report.Field) {
	o.text = append(answer.AppendJSON(o.text, extra...), '\n')
}

// addRefusal reports a board that has no solution: it is unreadable or unsolvable, or its search failed.
func (o *output) addRefusal(answer *report.Answer, asJSON bool) {
	switch {
	case answer.Unsolvable() != nil:
		if o.note(unsolvable); !asJSON {
			o.addHeading(answer)
			o.printf("Unsolvable: %s.\n", answer.Reason())
		}
	case answer.Start.Size().Cells() == 0, errors.As(answer.Err, new(usageError)):
		o.fail(badInput, answer.Err)
	default:
		o.fail(failed, fmt.Errorf("board %d: %w", answer.Index, answer.Err))
	}
	if asJSON {
		o.addJSON(answer)
	}
}

// write sends out what has been collected, and empties it.
func (a *App) write(out *output, status *statusLine) (err error) {
	status.hide(func() {
		if len(out.text) > 0 {
			_, err = a.stdout.Write(out.text)
		}
		for _, message := range out.messages {
			a.warn(message)
		}
	})
	a.note(out.outcome)
	out.text, out.messages = out.text[:0], nil
	return err
}

// printable keeps a user's text from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) {
			return r
		}
		return unicode.ReplacementChar
	}, text)
}
