package cli_test

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/cli"
	"github.com/taquin/taquin/internal/testkit"
	"github.com/taquin/taquin/lab"
)

const farFourByFour = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1" // 80 moves

func runLab(t *testing.T, code int, input string, args ...string) (stdout, stderr string) {
	t.Helper()
	t.Setenv("TAQUIN_CACHE", t.TempDir())
	var out, messages bytes.Buffer
	if got := cli.Main(args, strings.NewReader(input), &out, &messages); got != code {
		t.Fatalf("%v: exit code %d, want %d: %s%s", args, got, code, &out, &messages)
	}
	return out.String(), messages.String()
}

// A labLine has the fields of every kind of JSON line that lab and compare write.
type labLine struct {
	Index, G, H, Boards, Solved                                      int
	Length, Expanded, Generated, Stored                              float64
	Solvable, Optimal, Guaranteed                                    bool
	Method, Store, Heuristic, Moves, Stopped, Suggestion, Note, Side string
	Board, Parent, Search, Error                                     string
	Expansion                                                        *int
	ParentExpansion                                                  *int `json:"parent_expansion"`
}

func labLines(t *testing.T, code int, input string, args ...string) (lines []labLine) {
	t.Helper()
	stdout, _ := runLab(t, code, input, args...)
	for text := range strings.Lines(stdout) {
		var line labLine
		if err := json.Unmarshal([]byte(text), &line); err != nil {
			t.Fatalf("%v: %s", err, text)
		}
		lines = append(lines, line)
	}
	return lines
}

func TestLabRunsEveryCombination(t *testing.T) {
	start := testkit.Board(t, "1 3 6/8 0 5/7 4 2")
	for _, method := range lab.Methods() {
		for _, store := range lab.Stores() {
			for _, h := range lab.Heuristics(nil) {
				got := labLines(t, 0, "136805742", "lab", "--goal", "snail", "--json",
					"--method", string(method), "--store", string(store), "--heuristic", h.Name)[0]
				if method.Exact() && (got.Length != 12 || !got.Optimal) || got.Guaranteed != method.Exact() || got.Expanded < 12 ||
					(got.Store == string(store)) != method.KeepsStates() || (got.Heuristic == h.Name) != method.Informed() {
					t.Fatalf("%s, %s, %s: %+v", method, store, h.Name, got)
				}
				var moves board.Moves
				for _, letter := range got.Moves {
					moves.Push(board.Move(strings.IndexRune("ULRD", letter)))
				}
				testkit.MustReach(t, start, board.Snail(start.Size()), moves)
			}
		}
	}
}

func TestLabAnswersTheRestOfABatch(t *testing.T) {
	input := "1 2 3/4 5 6/7 0 8\n2 1 3/4 5 6/7 8 0\n" + farFourByFour + "\n1 2/3 0/5 4\n"
	got := labLines(t, 2, input, "lab", "--json", "--store", "decimal")
	if len(got) != 4 || got[0].Moves != "R" || got[1].Solvable || !strings.Contains(got[2].Error, "one digit") || got[3].Moves != "D" {
		t.Errorf("%+v", got)
	}
	labLines(t, 1, "", "lab", "213804765", "--goal", "snail", "--json", "--method", "iddfs")
}

func TestLabStopsAtItsLimits(t *testing.T) {
	for flag, limit := range map[string]string{"memory": "2MB", "time": "50ms"} {
		got := labLines(t, 3, farFourByFour, "lab", "--json", "--"+flag, limit)[0]
		if !strings.Contains(got.Stopped, flag) || got.Suggestion == "" || got.Optimal || !got.Solvable || flag == "memory" && got.Expanded == 0 {
			t.Errorf("--%s: %+v", flag, got)
		}
	}
	if got := labLines(t, 3, farFourByFour, "lab", "--json", "--heuristic", "pattern", "--memory", "1MB")[0]; !strings.Contains(got.Suggestion, "no tables") {
		t.Errorf("without room for tables: %+v", got)
	}
	if text, _ := runLab(t, 3, farFourByFour, "lab", "--memory", "2MB"); !strings.Contains(text, "try idastar") || strings.Contains(text, "Length") {
		t.Error(text)
	}
}

func TestLabNamesWhatIsWrongWithAFlag(t *testing.T) {
	for _, command := range []string{"lab", "compare"} {
		for flag, want := range map[string]string{
			"--method=dfs": "bibfs", "--store=list": "cantor", "--heuristic=euclid": "half-manhattan",
			"--weight=0": "at least 1", "--weight=NaN": "from 1 up", "--width=0": "at least 1", "--time=0": "above zero",
		} {
			if _, message := runLab(t, 2, "", command, "123456708", flag); !strings.Contains(message, want) {
				t.Errorf("%s %s: %s", command, flag, message)
			}
		}
	}
}

func TestLabTraceComesBeforeItsResult(t *testing.T) {
	lines := labLines(t, 0, "", "lab", "136805742", "--goal", "snail", "--method", "bibfs", "--trace")
	trace, result, sides := lines[:len(lines)-1], lines[len(lines)-1], map[string]bool{}
	for i, e := range trace {
		if sides[e.Side] = true; *e.Expansion != i || e.G > 0 && trace[*e.ParentExpansion].Board != e.Parent {
			t.Fatalf("line %d: %+v", i+1, e)
		}
	}
	if int(result.Expanded) != len(trace) || result.Length != 12 || !sides["forward"] || !sides["backward"] {
		t.Errorf("%d lines on the sides %v, then %+v", len(trace), sides, result)
	}
}
