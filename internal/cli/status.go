package cli

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"

	"github.com/taquin/taquin"
)

// A statusLine shows progress in the last line of a terminal. A nil one shows nothing.
type statusLine struct {
	terminal *os.File

	mu    sync.Mutex
	shown int // the characters on the screen
	owner int // the board that they are about
}

// newStatusLine returns nil unless standard error is a terminal.
func (a *App) newStatusLine() *statusLine {
	if file, ok := a.stderr.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		return &statusLine{terminal: file}
	}
	return nil
}

// follow returns the progress callback for a board. Of several at once, the earliest is shown.
func (s *statusLine) follow(index int) func(taquin.Progress) {
	if s == nil {
		return nil
	}
	var recent []taquin.Progress // a resumed proof's earlier nodes must not count toward its speed
	return func(p taquin.Progress) {
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.shown == 0 || index <= s.owner {
			s.owner = index
			recent = append(recent[max(0, len(recent)-10):], p)
			s.draw(describeProgress(p, recent[min(1, len(recent)-1)]))
		}
	}
}

// draw overwrites the line with spaces, which needs no escape codes.
func (s *statusLine) draw(text string) {
	if width, _, err := term.GetSize(int(s.terminal.Fd())); err == nil && width > 1 && len(text) >= width {
		text = text[:width-1]
	}
	fmt.Fprintf(s.terminal, "\r%-*s\r", s.shown, text)
	s.shown = len(text)
}

// hide clears the line, and keeps it clear while write runs.
func (s *statusLine) hide(write func()) {
	if s != nil {
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.shown > 0 {
			s.draw("")
		}
	}
	write()
}

func describeProgress(p, earlier taquin.Progress) string {
	const barWidth = 10
	var parts []string
	if p.Moves.Len() > 0 {
		parts = append(parts, fmt.Sprintf("%d to %d moves", p.LowerBound, p.Length()))
	}
	filled := min(max(int(p.Done*barWidth), 0), barWidth)
	parts = append(parts, fmt.Sprintf("%s [%-*s]", p.Task, barWidth, strings.Repeat("#", filled)))
	if p.Left > 0 {
		parts = append(parts, (p.Left+time.Second-1).Truncate(time.Second).String()+" left")
	}
	if p.Nodes > earlier.Nodes && p.Elapsed > earlier.Elapsed {
		parts = append(parts, fmt.Sprintf("%.1fM nodes/s", float64(p.Nodes-earlier.Nodes)/(p.Elapsed-earlier.Elapsed).Seconds()/1e6))
	}
	return strings.Join(parts, ", ")
}
