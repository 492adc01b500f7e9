package web

import (
	"errors"
	"strings"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/report"
	"github.com/taquin/taquin/notation"
)

// maxMoves is as many as a body can hold at one letter each.
const maxMoves = maxBody

// movesFields are the part of a request that gives a board and moves from it.
type movesFields struct {
	puzzleFields
	Moves    string `json:"moves"`
	Notation string `json:"notation"`
}

// parseStyle returns no style for no name.
func parseStyle(name string) (notation.Style, error) {
	if name == "" {
		return "", nil
	}
	style, err := notation.ParseStyle(name)
	if err != nil {
		return "", badRequestf("%w", err)
	}
	return style, nil
}

// reading replays the moves in the notation that fits them best.
func (f *movesFields) reading(answer *report.Answer) (*notation.Reading, error) {
	style, err := parseStyle(f.Notation)
	if err != nil {
		return nil, err
	}
	readings, err := notation.ReadMoves(strings.NewReader(f.Moves), answer.Start, answer.Goal, style)
	if err != nil {
		return nil, badRequestf("%w", err)
	}
	if readings[0].Moves.Len() > maxMoves {
		return nil, beyondLimitf("there are more moves than the server's limit of %d: use the command line", maxMoves)
	}
	return &readings[0], nil
}

func (s *Server) convert(c *call) error {
	var request struct {
		movesFields
		To string `json:"to"`
	}
	if err := c.decode(&request); err != nil {
		return err
	}
	style, err := notation.ParseStyle(request.To)
	if err != nil {
		return badRequestf("to: %w", err)
	}
	answer, err := request.puzzle()
	if err != nil {
		return err
	}
	if err := c.enter(s.lanes.instant); err != nil {
		return err
	}
	reading, err := request.reading(answer)
	if err != nil {
		return err
	}
	if reading.Illegal != nil {
		return badRequestf("%w", reading.Illegal)
	}
	return c.sendValue(map[string]any{"notation": style, "solution": style.Format(answer.Start, reading.Moves)})
}

// A checked is the object of taquin check --json.
type checked struct {
	Board       string         `json:"board"`
	Goal        string         `json:"goal"`
	End         string         `json:"end"`
	Solvable    bool           `json:"solvable"`
	Solved      bool           `json:"solved"`
	Notation    notation.Style `json:"notation"`
	Metric      string         `json:"metric"`
	Length      int            `json:"length"`
	Moves       string         `json:"moves"`
	Optimal     bool           `json:"optimal"`
	LowerBound  int            `json:"lower_bound"`
	Graded      int            `json:"graded"`
	Losses      []loss         `json:"losses"`
	IllegalMove int            `json:"illegal_move,omitempty"`
	Error       string         `json:"error,omitempty"`
	Reason      string         `json:"reason,omitempty"`
	Left        *int           `json:"left,omitempty"`
}

type loss struct {
	First    int `json:"first"`
	Last     int `json:"last"`
	Distance int `json:"distance"`
	Cost     int `json:"cost"`
}

func (s *Server) check(c *call) error {
	var request struct {
		movesFields
		workFields
	}
	if err := c.decode(&request); err != nil {
		return err
	}
	answer, err := request.puzzle()
	if err != nil {
		return err
	}
	options, err := s.options(request.workFields)
	if err != nil {
		return err
	}
	// Grading asks the Solver about every move, so many moves make even a small board slow.
	const fewMoves = 1000
	lane := s.laneFor(answer.Goal, &options)
	if len(request.Moves) > fewMoves && lane == s.lanes.instant {
		lane = s.lanes.short
	}
	if err := s.admitSearch(c, lane); err != nil {
		return err
	}
	reading, err := request.reading(answer)
	if err != nil {
		return err
	}
	grade, err := s.solver.Grade(c.ctx, answer.Start, answer.Goal, reading.Moves, options)
	length := options.Metric.Length(reading.Moves)
	out := checked{
		Board: answer.Start.String(), Goal: answer.Goal.String(), End: reading.End.String(), Solvable: true,
		Solved: reading.Illegal == nil && reading.End.Meets(answer.Goal), Notation: reading.Style, Metric: options.Metric.String(),
		Length: length, Moves: reading.Moves.String(), LowerBound: grade.LowerBound, Graded: grade.Graded, Losses: []loss{},
	}
	switch {
	case errors.As(err, new(*board.UnsolvableError)):
		answer.Err = err
		answer.Explain(c.ctx, s.solver, 0)
		out.Solvable, out.Reason = false, answer.Reason()
	case err != nil && !errors.Is(err, c.ctx.Err()):
		return err
	case grade.Rest.Optimal:
		out.Left = new(grade.Rest.Length())
	}
	out.Optimal = out.Solved && length == grade.LowerBound
	at, counted := 0, 0 // an index of the moves, and the same place by the metric
	for _, l := range grade.Losses {
		counted += options.Metric.Length(reading.Moves.Slice(at, l.From))
		out.Losses = append(out.Losses, loss{counted + 1, counted + l.Away + l.Level, l.Distance, l.Cost()})
		at, counted = l.To, counted+l.Away+l.Level
	}
	if reading.Illegal != nil {
		out.IllegalMove, out.Error = reading.Moves.Len()+1, reading.Illegal.Error()
	}
	return c.sendValue(out)
}
