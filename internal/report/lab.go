package report

import (
	"errors"
	"math"

	"github.com/taquin/taquin"
	"github.com/taquin/taquin/lab"
)

// FromLab makes the outcome of a textbook search the answer. If a limit stopped the search, it returns that.
func (a *Answer) FromLab(result lab.Result, err error) *lab.StoppedError {
	a.Err, a.Result = err, taquin.Result{
		Moves: result.Moves, LowerBound: result.LowerBound, Optimal: result.Optimal, Nodes: result.Generated, Elapsed: result.Elapsed,
	}
	stopped, _ := errors.AsType[*lab.StoppedError](err)
	return stopped
}

// LabFields are what a textbook search adds to the JSON object.
func LabFields(used lab.Options, result lab.Result, stopped *lab.StoppedError) (fields []Field) {
	add := func(name string, value any) { fields = append(fields, Field{name, value}) }
	add("method", used.Method)
	if used.Store != "" {
		add("store", used.Store)
	}
	if used.Method.Informed() {
		add("heuristic", used.Heuristic.Name)
	}
	add("guaranteed", used.Guaranteed())
	add("expanded", result.Expanded)
	add("generated", result.Generated)
	add("stored", result.Stored)
	add("bytes", result.Bytes)
	if stopped == nil {
		add("branching_factor", math.Round(result.BranchingFactor()*1e4)/1e4)
		return fields
	}
	add("solvable", true)
	add("optimal", false)
	add("lower_bound", result.LowerBound)
	add("nodes", result.Generated)
	add("seconds", result.Elapsed.Seconds())
	add("stopped", stopped.Reason())
	add("suggestion", stopped.Suggestion)
	return fields
}
