package draw_test

import (
	"encoding/xml"
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/draw"
	"github.com/taquin/taquin/notation"
)

func TestAGridReadsBack(t *testing.T) {
	want := board.Snail(board.Size{Width: 12, Height: 9})
	if got, err := notation.ParseBoard(string(draw.AppendGrid(nil, want)), board.Size{}); err != nil || !got.Equal(want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestTheAnimationShowsEachBoardOnTheWay(t *testing.T) {
	here := board.Ordered(board.Size{Width: 3, Height: 2})
	moves := board.MovesOf(board.Up, board.Down, board.Left, board.Up, board.Right, board.Down)
	text, err := draw.SVG(here, moves)
	var svg struct {
		Tiles []struct {
			Number    board.Tile `xml:"text"`
			Transform string     `xml:"transform,attr"`
			Animation struct {
				Times  string `xml:"keyTimes,attr"`
				Places string `xml:"values,attr"`
			} `xml:"animateTransform"`
		} `xml:"g"`
	}
	if err != nil || xml.Unmarshal(text, &svg) != nil || len(svg.Tiles) != 5 {
		t.Fatalf("%v: %s", err, text)
	}
	for step := range moves.Len() + 1 {
		for _, tile := range svg.Tiles {
			place, places := strings.Trim(strings.TrimPrefix(tile.Transform, "translate"), "()"), strings.Split(tile.Animation.Places, ";")
			for i, text := range strings.Split(tile.Animation.Times, ";") {
				if share, err := strconv.ParseFloat(text, 64); err == nil && int(math.Round(share*float64(moves.Len()+8))) <= step+4 {
					place = places[i]
				}
			}
			var x, y int
			if _, err := fmt.Sscan(place, &x, &y); err != nil || here.At(y/60*3+x/60) != tile.Number {
				t.Fatalf("after %d moves tile %d is at %s, but the board is %v", step, tile.Number, place, here)
			}
		}
		if step < moves.Len() {
			here, _ = here.Step(moves.At(step))
		}
	}
}
