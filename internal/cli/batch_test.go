package cli_test

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/spf13/cobra"

	"github.com/taquin/taquin"
	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/cli"
	"github.com/taquin/taquin/internal/report"
	"github.com/taquin/taquin/internal/testkit"
	"github.com/taquin/taquin/notation"
)

func mustPrint(t *testing.T, code int, input string, args ...string) string {
	t.Helper()
	t.Setenv("TAQUIN_CACHE", t.TempDir())
	var stdout, stderr bytes.Buffer
	if got := cli.Main(args, strings.NewReader(input), &stdout, &stderr); got != code {
		t.Fatalf("%v: exit code %d, want %d: %s", args, got, code, &stderr)
	}
	return stdout.String()
}

func mustSolve(t *testing.T, start, goal board.Board, moves string) {
	t.Helper()
	readings, err := notation.ReadMoves(strings.NewReader(moves), start, goal, notation.Blank)
	if err != nil || readings[0].Illegal != nil || !readings[0].End.Equal(goal) {
		t.Fatalf("%q does not solve %v: %v", moves, start, err)
	}
}

func TestAMixedBatchKeepsItsOrder(t *testing.T) {
	var (
		input strings.Builder
		cases []testkit.Case
	)
	for i, c := range testkit.Exhaustive(board.Ordered(board.Size{Width: 4, Height: 2}))[:3000] {
		if side := 3 + i%7; i%97 == 0 { // boards of every pace, and unreadable ones
			goal := board.Ordered(board.Size{Width: side, Height: side})
			start, _ := goal.Step(board.Up)
			c = testkit.Case{Start: start, Goal: goal, Optimal: 1}
		} else if i%101 == 0 {
			c = testkit.Case{}
			input.WriteString("1 1/2 0")
		}
		cases = append(cases, c)
		fmt.Fprintln(&input, c.Start)
	}
	for _, threads := range []string{"1", "4"} {
		lines := slices.Collect(strings.Lines(mustPrint(t, 2, input.String(), "solve", "--json", "--threads", threads)))
		if len(lines) != len(cases) {
			t.Fatalf("%d answers for %d boards", len(lines), len(cases))
		}
		for i, c := range cases {
			var got struct {
				Index, Length       int
				Board, Moves, Error string
				Seconds             float64
			}
			if err := json.Unmarshal([]byte(lines[i]), &got); err != nil || got.Index != i+1 || got.Board != c.Start.String() || got.Length != c.Optimal {
				t.Fatalf("%v: %s", err, lines[i])
			}
			if got.Board != "" {
				mustSolve(t, c.Start, c.Goal, got.Moves)
			} else if !strings.Contains(got.Error, fmt.Sprintf("line %d:", i+1)) {
				t.Fatal(lines[i])
			}
		}
	}
}

func TestEachAnswerComesBeforeTheNextQuestion(t *testing.T) {
	t.Setenv("TAQUIN_CACHE", t.TempDir())
	for want, args := range map[string][]string{`"length":4`: {"solve", "--json", "--goal", "snail"}, "4\n": {"judge", "luogu-p1379"}} {
		stdin, questions := io.Pipe()
		answers, stdout := io.Pipe()
		exit := make(chan int)
		go func() { exit <- cli.Main(args, stdin, stdout, io.Discard) }()
		watchdog := time.AfterFunc(time.Minute, func() { answers.Close() })
		reader := bufio.NewReader(answers)
		for _, question := range []string{"283104765\n", "2 8 3/1 0 4/7 6 5\n\n", "2 8 3\n1 0 4\n7 6 5\n", "283104765\n"} {
			fmt.Fprint(questions, question)
			if line, err := reader.ReadString('\n'); err != nil || !strings.Contains(line, want) {
				t.Fatalf("%q: got %q, %v", question, line, err)
			}
		}
		watchdog.Stop()
		if questions.Close(); <-exit != 0 {
			t.Error(args, "failed")
		}
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space left") }

type endlessBoards struct{}

func (endlessBoards) Read(p []byte) (int, error) { return copy(p, "123456708\n"), nil }

func TestAFailedWriteEndsTheRun(t *testing.T) {
	t.Setenv("TAQUIN_CACHE", t.TempDir())
	for _, args := range [][]string{
		{"solve"}, {"solve", "--steps"}, {"judge", "hdu-1043"}, {"shuffle", "--count", "1000000000000"}, {"stats", "--size", "2x2"},
		{"check", "123456708", "--moves", "R"}, {"shorten", "123456708", "--moves", "R"}, {"version"},
	} {
		var stderr bytes.Buffer
		if code := cli.Main(args, endlessBoards{}, fullDisk{}, &stderr); code != 4 || stderr.String() != "taquin: no space left\n" {
			t.Errorf("%v: exit code %d: %s", args, code, &stderr)
		}
	}
}

func TestAnotherProgramCanSupplyTheSolving(t *testing.T) {
	t.Setenv("TAQUIN_CACHE", t.TempDir())
	var stdout bytes.Buffer
	app, called := cli.NewApp(strings.NewReader("123456708\n213456780"), &stdout, io.Discard), false
	command := app.SolveCommand(func(_ *cobra.Command, host cli.Host, run func(context.Context, report.SolveFunc) error) error {
		called = true
		return run(t.Context(), taquin.New(host.Config).First)
	})
	if code := app.Run(command, []string{"--json"}); code != 1 || !called || !strings.Contains(stdout.String(), `"moves":"R"`) {
		t.Errorf("exit code %d: %s", code, &stdout)
	}
}

// These judges accept any solution, so their samples are checked by replay.
func TestJudgesThatAcceptAnyPath(t *testing.T) {
	eight := testkit.Board(t, "2 3 4/1 5 0/7 6 8")
	for _, c := range []struct {
		name, input string
		start       board.Board
		length      int
		rest        string
	}{
		{"poj-1077", "2 3 4 1 5 x 7 6 8\n", eight, 19, ""},
		{"acwing-179", "2 3 4 1 5 x 7 6 8", eight, 19, ""},
		{"hdu-1043", "2  3  4  1  5  x  7  6  8\n2 1 3 4 5 6 7 8 x\n1 2 3 4 5 6 7 x 8\n", eight, 19, "unsolvable\nr\n"},
		{"uva-652", "3\n\n2 3 4 1 5 x 7 6 8\n\n2 1 3 4 5 6 7 8 x\n\n1 2 3\n4 5 6\n7 x 8\n", eight, 19, "\nunsolvable\n\nr\n"},
		{"uva-10181", "2\n2 3 4 0\n1 5 7 8\n9 6 10 12\n13 14 11 15\n13 1 2 4\n5 0 3 7\n9 6 10 12\n15 8 11 14\n",
			testkit.Board(t, "2 3 4 0/1 5 7 8/9 6 10 12/13 14 11 15"), 9, "This puzzle is not solvable.\n"},
	} {
		moves, rest, _ := strings.Cut(mustPrint(t, 0, c.input, "judge", c.name), "\n")
		if len(moves) != c.length || rest != c.rest || (moves == strings.ToUpper(moves)) != (c.name == "uva-10181") {
			t.Errorf("%s prints %q, then %q", c.name, moves, rest)
		}
		mustSolve(t, c.start, board.Ordered(c.start.Size()), moves)
	}
}

func BenchmarkEvery3x3Board(b *testing.B) {
	var input strings.Builder
	for _, c := range testkit.Exhaustive(board.Ordered(board.Size{Width: 3, Height: 3})) {
		fmt.Fprintln(&input, c.Start)
	}
	b.Setenv("TAQUIN_CACHE", b.TempDir())
	for b.Loop() {
		if code := cli.Main([]string{"solve", "--json"}, strings.NewReader(input.String()), io.Discard, io.Discard); code != 0 {
			b.Fatal("exit code", code)
		}
	}
}
