package web

import (
	"strings"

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
	check, err := answer.Check(c.ctx, s.solver, reading, options)
	if err != nil {
		return err
	}
	return c.sendValue(check.Object())
}
