package web

import (
	"encoding/json"
	"net/http"

	"github.com/taquin/taquin"
	"github.com/taquin/taquin/internal/report"
	"github.com/taquin/taquin/notation"
)

type solveRequest struct {
	puzzleFields
	workFields
	Notation string `json:"notation"`
}

// A solving is a request to solve that has been let in.
type solving struct {
	*report.Answer
	options taquin.Options
	style   notation.Style
}

func (s *Server) beginSolving(c *call) (job solving, err error) {
	var request solveRequest
	if err := c.decode(&request); err != nil {
		return job, err
	}
	if job.style, err = parseStyle(request.Notation); err != nil {
		return job, err
	}
	if job.Answer, err = request.puzzle(); err != nil {
		return job, err
	}
	if job.options, err = s.options(request.workFields); err != nil {
		return job, err
	}
	return job, s.admitSearch(c, s.laneFor(job.Goal, &job.options))
}

// run fails only if the board was neither solved nor found to be unsolvable.
func (j *solving) run(c *call, solver *taquin.Solver) error {
	j.Solve(c.ctx, solver.Solve, j.options)
	if j.Explain(c.ctx, solver, 0); j.Unsolvable() != nil {
		return nil
	}
	return j.Err
}

func (j *solving) object(extra ...report.Field) []byte {
	if j.style != "" && j.Err == nil {
		extra = append(extra, report.Field{Name: "notation", Value: j.style}, report.Field{Name: "solution", Value: j.style.Format(j.Start, j.Moves)})
	}
	return j.AppendJSON(make([]byte, 0, 512+j.Moves.Len()), extra...)
}

func (s *Server) solve(c *call) error {
	job, err := s.beginSolving(c)
	if err == nil {
		err = job.run(c, s.solver)
	}
	if err == nil {
		c.send(http.StatusOK, job.object())
	}
	return err
}

// A progressLine is the state of a search, without its moves.
type progressLine struct {
	Event       string  `json:"event"`
	LowerBound  int     `json:"lower_bound"`
	Nodes       int64   `json:"nodes"`
	Seconds     float64 `json:"seconds"`
	Task        string  `json:"task"`
	Done        float64 `json:"done"`
	SecondsLeft float64 `json:"seconds_left,omitempty"`
}

func (s *Server) solveStream(c *call) error {
	job, err := s.beginSolving(c)
	if err != nil {
		return err
	}
	c.w.Header().Set("Content-Type", "application/x-ndjson")
	job.options.Progress = func(p taquin.Progress) {
		if p.Length() != job.Length() {
			job.Result = p.Result
			c.writeLine(job.object(report.Field{Name: "event", Value: "solution"}))
		}
		line, err := json.Marshal(progressLine{"progress", p.LowerBound, p.Nodes, p.Elapsed.Seconds(), p.Task, min(max(p.Done, 0), 1), p.Left.Seconds()})
		if err == nil {
			c.writeLine(line)
		}
		_ = http.NewResponseController(c.w).Flush() // a failure ends the request's context
	}
	_ = job.run(c, s.solver) // the status may have been sent, so the object carries the error
	c.writeLine(job.object(report.Field{Name: "event", Value: "done"}))
	return nil
}
