package board

import (
	"fmt"
	"iter"
	"strings"
)

// A Metric is a way to count moves.
type Metric uint8

// The metrics.
const (
	// SingleTile counts each tile that is moved.
	SingleTile Metric = iota
	// MultiTile counts a slide of any number of tiles along a row or column once.
	MultiTile
)

// ParseMetric reads "stm" or "mtm".
func ParseMetric(text string) (Metric, error) {
	for _, m := range []Metric{SingleTile, MultiTile} {
		if strings.EqualFold(text, m.String()) {
			return m, nil
		}
	}
	return 0, fmt.Errorf("the metric %.40q is neither stm nor mtm", text)
}

func (m Metric) String() string {
	if m == MultiTile {
		return "mtm"
	}
	return "stm"
}

// Length counts moves by this metric.
func (m Metric) Length(moves Moves) (length int) {
	if m == SingleTile {
		return moves.Len()
	}
	for range m.Slides(moves) {
		length++
	}
	return length
}

// A Slide is what a metric counts once: some tiles, moved in one direction.
type Slide struct {
	Move  Move
	Tiles int
}

// Moves spells the slide out, with one move for each tile.
func (s Slide) Moves() (moves Moves) {
	for range s.Tiles {
		moves.Push(s.Move)
	}
	return moves
}

// Slides splits moves into what the metric counts. Each comes with the index of its first move.
func (m Metric) Slides(moves Moves) iter.Seq2[int, Slide] {
	return func(yield func(int, Slide) bool) {
		for from, to := 0, 0; from < moves.Len(); from = to {
			move := moves.At(from)
			for to++; m == MultiTile && to < moves.Len() && moves.At(to) == move; {
				to++
			}
			if !yield(from, Slide{move, to - from}) {
				return
			}
		}
	}
}

// Neighbours yields each board that is one counted move from b, in the alphabetical order of the directions.
func (m Metric) Neighbours(b Board) iter.Seq2[Slide, Board] {
	return func(yield func(Slide, Board) bool) {
		for _, move := range [4]Move{Down, Left, Right, Up} {
			for next, tiles := b, 1; tiles == 1 || m == MultiTile; tiles++ {
				var legal bool
				if next, legal = next.Step(move); !legal {
					break
				}
				if !yield(Slide{move, tiles}, next) {
					return
				}
			}
		}
	}
}
