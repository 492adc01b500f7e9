package web

import (
	"github.com/taquin/taquin"
	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/report"
	"github.com/taquin/taquin/notation"
)

// A description is a board and its goal as the page draws them.
type description struct {
	Width     int          `json:"width"`
	Height    int          `json:"height"`
	Board     string       `json:"board"`
	Tiles     []board.Tile `json:"tiles"`
	Goal      string       `json:"goal"`
	GoalName  string       `json:"goal_name,omitempty"`
	GoalTiles []int        `json:"goal_tiles"`
	// Labels are the tiles as the goal sees them, such as the number of each one's row.
	Labels    []board.Tile `json:"labels"`
	GoalNames []string     `json:"goal_names"`
	// Provable says that a shortest solution comes without a long wait.
	Provable bool           `json:"provable"`
	Solvable bool           `json:"solvable"`
	Reason   string         `json:"reason,omitempty"`
	Swap     []int          `json:"swap_cells,omitempty"`
	Reaches  []report.Reach `json:"reaches,omitempty"`
}

func (s *Server) read(c *call) error {
	var request puzzleFields
	if err := c.decode(&request); err != nil {
		return err
	}
	answer, err := request.puzzle()
	if err != nil {
		return err
	}
	if err := c.enter(s.lanes.instant); err != nil {
		return err
	}
	start, goal, size := answer.Start, answer.Goal, answer.Start.Size()
	out := description{
		Width: size.Width, Height: size.Height, Board: start.String(), Tiles: start.Tiles(),
		Goal: goal.String(), GoalName: notation.GoalName(goal), Labels: start.Labelled(goal).Tiles(),
		Provable: taquin.ProvedByDefault(size), Solvable: true,
	}
	for cell, tile := range goal.Tiles() {
		if out.GoalTiles = append(out.GoalTiles, int(tile)); goal.IsAny(cell) {
			out.GoalTiles[cell] = board.Any
		}
	}
	for _, named := range append(board.NamedGoals(), board.GroupGoals()...) {
		out.GoalNames = append(out.GoalNames, named.Name)
	}
	if answer.Err != nil {
		answer.Explain(c.ctx, s.solver, 0)
		out.Solvable, out.Reason, out.Swap, out.Reaches = false, answer.Reason(), answer.Unsolvable().Swap[:], answer.Reaches
	}
	return c.sendValue(out)
}
