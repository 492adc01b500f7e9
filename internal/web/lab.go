package web

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"time"

	"github.com/taquin/taquin"
	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/report"
	"github.com/taquin/taquin/lab"
)

const (
	labLane       = 2 // searches at once
	labTime       = 10 * time.Second
	maxLabCells   = 20 * 20
	maxTreeLength = 500
)

type labRequest struct {
	puzzleFields
	Method    lab.Method `json:"method"`
	Store     lab.Store  `json:"store"`
	Heuristic string     `json:"heuristic"`
	Weight    float64    `json:"weight"`
	Width     int        `json:"width"`
	Time      string     `json:"time"`
	Limit     int64      `json:"limit"`
	Frames    bool       `json:"frames"`
	Tree      int        `json:"tree"`
}

func (r *labRequest) options(solver *taquin.Solver, size board.Size) (lab.Options, error) {
	options := lab.Options{Method: r.Method, Store: r.Store, Weight: r.Weight, Width: r.Width}
	var names []string
	for _, h := range lab.Heuristics(solver) {
		if names = append(names, h.Name); h.Name == r.Heuristic {
			options.Heuristic = h
		}
	}
	switch {
	case r.Heuristic != "" && !slices.Contains(names, r.Heuristic):
		return options, badRequestf("%.40q is not a heuristic: choose from %v", r.Heuristic, names)
	case r.Limit < 0 || r.Tree < 0:
		return options, badRequestf("the limit and the tree cannot be negative")
	case r.Tree > maxTreeLength:
		return options, beyondLimitf("the tree is above the server's limit of %d expansions", maxTreeLength)
	case size.Cells() > maxLabCells:
		return options, beyondLimitf("the server's lab takes boards of up to %d cells", maxLabCells)
	}
	options, err := options.Resolve(size)
	if err != nil {
		return options, badRequestf("%.200s", err)
	}
	return options, nil
}

func (s *Server) lab(c *call) error {
	var request labRequest
	if err := c.decode(&request); err != nil {
		return err
	}
	answer, err := request.puzzle()
	if err != nil {
		return err
	}
	if !answer.Goal.Plain() {
		return badRequestf("%w", lab.ErrLooseGoal)
	}
	options, err := request.options(s.solver, answer.Start.Size())
	if err != nil {
		return err
	}
	options.Memory = s.config.LabMemory / labLane
	limit, err := s.parseTime(request.Time)
	if err != nil {
		return err
	}
	if err := c.enter(s.lanes.lab); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(c.ctx, cmp.Or(limit, min(labTime, s.config.MaxTime)))
	defer cancel()
	if answer.Err != nil {
		answer.Explain(ctx, s.solver, 0)
		c.send(http.StatusOK, answer.AppendJSON(nil))
		return nil
	}
	film := &film{limit: request.Limit, treeLength: request.Tree}
	result, err := film.search(ctx, answer.Start, answer.Goal, options, request.Frames)
	stopped := answer.FromLab(result, err)
	if err != nil && stopped == nil {
		return err
	}
	fields := report.LabFields(options, result, stopped)
	if request.Frames {
		fields = append(fields, report.Field{Name: "frames", Value: film.frames})
	}
	if request.Tree > 0 {
		fields = append(fields, report.Field{Name: "tree", Value: film.tree})
	}
	c.send(http.StatusOK, answer.AppendJSON(nil, fields...))
	return nil
}
