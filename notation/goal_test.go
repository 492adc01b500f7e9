package notation_test

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/notation"
)

func TestLooseGoalsInEveryForm(t *testing.T) {
	for want, texts := range map[string][]string{
		"1 1 1/2 2 2/3 3 0":               {"rows", "111222330", "111/222/330", "1 1 1\n2 2 2\n3 3 0\n", "[[1,1,1],[2,2,2],[3,3,0]]", "1,1,1\r\n2,2,2\r\n3,3,\r\n", "3\n1 1 1\n2 2 2\n3 3 _"},
		"1 2 3/? ? ?/? ? ?":               {"123??????", "1 2 3 ? ? ? ? ? ?", "123\n???\n???", "1,2,3\n?,?,?\n?,?,?", "1 2 3\n? ? ?\n? ? ?"},
		"2 2/1 1/3 0":                     {"2 2\n1 1\n3 0"},
		"0 1 2 3/0 1 2 3":                 nil,
		"1 2 3 4/1 2 3 4/1 2 3 4/1 2 3 0": {"Columns", "1 2 3 4\n1 2 3 4\n1 2 3 4\n1 2 3 0", "1234123412341230"},
		"0 1 2 3/? ? ? ?/? ? ? ?/? ? ? ?": {"0 1 2 3\n? ? ? ?\n? ? ? ?\n? ? ? ?"},
	} {
		rows := strings.Count(want, "/") + 1
		size := board.Size{Width: (len(want) + 1) / 2 / rows, Height: rows}
		if texts == nil {
			if goal, err := notation.NewGoal(want).For(size); err == nil {
				t.Errorf("%q was read as %v", want, goal)
			}
		}
		for _, text := range texts {
			given := notation.NewGoal(text)
			_, errSize := given.Size()
			goal, err := given.For(size)
			if err := errors.Join(errSize, err); err != nil || !given.Loose() || goal.String() != want {
				t.Errorf("%q: got %v (%v), want %s", text, goal, err, want)
			}
		}
	}
}

// FuzzGoal checks that any goal reads back, and that its shuffles reach it.
func FuzzGoal(f *testing.F) {
	for _, text := range []string{"1 1/2 0", "12?/?0?", "? ?\n? ?", "7 7 9/9 ? 0", "1 2/? ?", "65535 ?/? 1"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		size, err := notation.NewGoal(text).Size()
		if err != nil || size.Cells() == 0 {
			return
		}
		goal, err := notation.NewGoal(text).For(size)
		if err != nil {
			return
		}
		if again, err := notation.NewGoal(goal.String()).For(size); err != nil || !again.Equal(goal) {
			t.Fatalf("%v reads back as %v (%v)", goal, again, err)
		}
		if start := board.Shuffle(goal, rand.New(rand.NewPCG(1, 1))); board.Check(start, goal) != nil || !goal.Example().Meets(goal) {
			t.Fatalf("%v does not reach %v", start, goal)
		}
	})
}
