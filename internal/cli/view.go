package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/draw"
	"github.com/taquin/taquin/internal/report"
	"github.com/taquin/taquin/notation"
)

// viewFlags say how to show a solution.
type viewFlags struct {
	json, steps bool
	style       styleFlag
	svg         string
}

func (v *viewFlags) register(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&v.json, "json", false, "write one JSON object a board")
	cmd.Flags().Var(&v.style, "notation", "moves as blank (LLU), tile (RRD), runs (R2D), arrows or numbers (8 7 4)")
	cmd.Flags().BoolVar(&v.steps, "steps", false, "draw each board on the way")
	cmd.Flags().StringVar(&v.svg, "svg", "", "save the solution as an animation in this `FILE`")
}

// meaning says what a style's moves name.
func meaning(style notation.Style) string {
	switch style {
	case notation.Blank:
		return "directions of the blank"
	case notation.Numbers:
		return "tiles to slide"
	}
	return "directions of the tiles"
}

func (v *viewFlags) addMoves(answer *report.Answer, out *output) {
	switch style := v.style.Style; {
	case answer.Moves.Len() == 0:
	case style == "":
		out.text = notation.Numbers.Append(append(out.text, "Slide:  "...), answer.Start, answer.Moves)
		out.text = append(answer.Moves.Append(append(out.text, "\nBlank:  "...)), '\n')
	default:
		out.text = style.Append(append(out.text, "Moves:  "...), answer.Start, answer.Moves)
		out.printf("  # %s\n", meaning(style))
	}
}

func (v *viewFlags) addSteps(ctx context.Context, answer *report.Answer, out *output) error {
	if !v.steps {
		return nil
	}
	here := answer.Start
	out.text = draw.AppendGrid(append(out.text, "\nStart\n"...), here)
	count := 0
	for _, slide := range answer.Metric.Slides(answer.Moves) {
		next, _ := here.Replay(slide.Moves())
		way := [...]string{board.Up: "up", board.Left: "left", board.Right: "right", board.Down: "down"}[slide.Move.Opposite()]
		count++
		out.printf("\nMove %d: slide %s %s\n", count, notation.Numbers.Format(here, slide.Moves()), way)
		out.text, here = draw.AppendGrid(out.text, next), next
		if err := errors.Join(out.drain(), ctx.Err()); err != nil {
			return err
		}
	}
	return nil
}

// fields returns what the flags add to the JSON object.
func (v *viewFlags) fields(answer *report.Answer, out *output) (extra []report.Field) {
	if style := v.style.Style; style != "" {
		extra = append(extra, report.Field{Name: "notation", Value: style}, report.Field{Name: "solution", Value: style.Format(answer.Start, answer.Moves)})
	}
	const mostCells = 10_000_000 // one object is held in memory
	if v.steps && answer.Length()*answer.Start.Size().Cells() > mostCells {
		out.fail(cutShort, fmt.Errorf("board %d: --json has steps of up to %d cells in all; draw these without it", answer.Index, mostCells))
	} else if v.steps {
		here, steps := answer.Start, []string{answer.Start.String()}
		for _, slide := range answer.Metric.Slides(answer.Moves) {
			here, _ = here.Replay(slide.Moves())
			steps = append(steps, here.String())
		}
		extra = append(extra, report.Field{Name: "steps", Value: steps})
	}
	return extra
}

// saveSVG puts the number of the board in the name, from the second board on.
func (v *viewFlags) saveSVG(answer *report.Answer, out *output) {
	path := v.svg
	if path == "" {
		return
	}
	if extension := filepath.Ext(path); answer.Index > 1 {
		path = fmt.Sprintf("%s-%d%s", strings.TrimSuffix(path, extension), answer.Index, extension)
	}
	svg, err := draw.SVG(answer.Start, answer.Moves)
	if err != nil {
		out.fail(badInput, fmt.Errorf("board %d: %w", answer.Index, err))
	} else if err := os.WriteFile(path, svg, 0o666); err != nil {
		out.fail(failed, err)
	}
}
