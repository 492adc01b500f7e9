package notation_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/testkit"
	"github.com/taquin/taquin/notation"
)

func styles() map[notation.Style]string {
	return map[notation.Style]string{notation.Blank: "LLU", notation.Tile: "RRD", notation.Runs: "R2D", notation.Arrows: "→→↓", notation.Numbers: "8 7 4"}
}

func TestStylesAndTheirRecognition(t *testing.T) {
	start, goal := testkit.Board(t, "1 2 3/4 5 6/7 8 0"), testkit.Board(t, "1 2 3/0 5 6/4 7 8")
	forms := map[string]notation.Style{
		"l, l, u": notation.Blank, "['Left', 'left', 'UP']": notation.Blank, "L -> L -> U # done\n": notation.Blank, "\ufeffＬＬＵ\r\n": notation.Blank,
		"r2 d1": notation.Runs, "[8,7,4]": notation.Numbers, "←←↑": notation.Blank,
	}
	for style, want := range styles() {
		if got := style.Format(start, board.MovesOf(board.Left, board.Left, board.Up)); got != want {
			t.Errorf("%s is %q, want %q", style, got, want)
		}
		forms[want] = style
	}
	for text, style := range forms {
		readings, err := notation.ReadMoves(strings.NewReader(text), start, goal, "")
		if err != nil || readings[0].Style != style || readings[0].Moves.String() != "LLU" || !readings[0].End.Equal(goal) {
			t.Errorf("%q reads as %v, %v", text, readings, err)
		}
	}
}

func TestBadMoves(t *testing.T) {
	start := testkit.Board(t, "1 2 3/4 5 6/7 8 0")
	for text, want := range map[string]string{
		"LL\nUX": `line 2 of the moves: "X" is not a move`, "L0": "not a run", "L99999999999999999999": "not a run",
		"8 9": `"9" is not the number of a tile`, "8 L": `"L" is not the number of a tile`,
		"LLL": "move 3 (L) takes the blank off", "R3": "move 3 (R) has no tile", "8 1 7": "move 2 (tile 1) is not next to the blank",
	} {
		readings, err := notation.ReadMoves(strings.NewReader(text), start, start, "")
		if err == nil {
			err = readings[0].Illegal
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestMovesReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := board.Size{Width: rapid.IntRange(2, 14).Draw(t, "width"), Height: rapid.IntRange(2, 5).Draw(t, "height")}
		start := board.Shuffle(board.Ordered(size), rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)))
		end, moves := start, board.Moves{}
		for _, m := range rapid.SliceOf(rapid.IntRange(0, 3)).Draw(t, "moves") {
			if next, legal := end.Step(board.Move(m)); legal {
				end = next
				moves.Push(board.Move(m))
			}
		}
		for style := range styles() {
			readings, err := notation.ReadMoves(strings.NewReader(style.Format(start, moves)), start, end, style)
			if err != nil || len(readings) != 1 || readings[0].Moves.String() != moves.String() || !readings[0].End.Equal(end) {
				t.Fatalf("%v in %s reads as %v, %v", moves, style, readings, err)
			}
		}
	})
}

func FuzzMoves(f *testing.F) {
	for _, text := range styles() {
		f.Add(text + " # up\n")
	}
	start := board.Ordered(board.Size{Width: 3, Height: 3})
	f.Fuzz(func(t *testing.T, text string) {
		if readings, err := notation.ReadMoves(strings.NewReader(text), start, start, ""); err == nil {
			for _, reading := range readings {
				testkit.MustReach(t, start, reading.End, reading.Moves)
			}
		}
	})
}
