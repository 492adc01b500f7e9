package web

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/taquin/taquin"
	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/testkit"
	"github.com/taquin/taquin/lab"
)

func TestAnswers(t *testing.T) {
	s := newSite(t, Config{})
	for _, c := range []struct{ path, request, want string }{
		{"solve", `{"board":"283104765","goal":"snail","notation":"numbers"}`, `{"length":4,"optimal":true,"moves":"ULDR","solution":"8 2 1 8"}`},
		{"solve", `{"board":"\ufeff0,8,7\r\n6,5,4\r\n3,2,1\r\n"}`, `{"length":28,"lower_bound":28}`},
		{"solve", `{"board":"1 2 3 0 5 4","size":"2x3"}`, `{"width":2,"height":3,"length":1}`},
		{"solve", `{"board":"1 2 3 0 5 4","goal":"1 2/3 4/5 0"}`, `{"width":2,"length":1}`},
		{"solve", `{"board":"8 1 2/0 4 3/7 6 5"}`, `{"solvable":false,"reaches":[{"goal":"snail","length":5}]}`},
		{"solve", `{"board":"14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3","goal":"blank-first"}`, `{"length":57,"optimal":true}`}, // Korf's first
		{"solve", `{"board":"123456078","metric":"mtm"}`, `{"metric":"mtm","length":1,"moves":"RR","optimal":true}`},
		{"solve", `{"board":"1 1 1/2 2 2/3 3 0","goal":"3 3 2/2 2 1/1 1 0"}`, `{"length":24,"optimal":true}`},
		{"solve", `{"board":"213456708","goal":"rows"}`, `{"length":1}`},
		{"read", `{"board":"213456780","goal":"rows"}`, `{"labels":[1,1,1,2,2,2,3,3,0],"goal_name":"rows","solvable":true}`},
		{"read", `{"board":"1 2/0 3","goal":"1 2/? ?"}`, `{"goal_tiles":[1,2,-1,-1],"solvable":true}`},
		{"check", `{"board":"123456078","moves":"UUDDRR","notation":"blank","metric":"mtm"}`, `{"length":3,"lower_bound":1,"losses":[{"first":1,"last":1,"distance":1,"cost":2}]}`},
		{"solve/stream", `{"board":"123456780"}`, `{"event":"done","length":0,"optimal":true}`},
		{"solve/stream", `{"board":"213456780"}`, `{"event":"done","solvable":false,"swap":[2,1]}`},
		{"check", `{"board":"283104765","goal":"snail","moves":"LRULDR"}`, `{"solved":true,"optimal":false,"lower_bound":4,"losses":[{"first":1,"last":1,"distance":4,"cost":2}]}`},
		{"check", `{"board":"123456078","moves":"L2"}`, `{"solved":true,"optimal":true,"moves":"RR"}`},
		{"check", `{"board":"123456078","moves":"RD","notation":"blank"}`, `{"solved":false,"illegal_move":2,"left":1}`},
		{"check", `{"board":"213456780","moves":""}`, `{"solvable":false,"solved":false}`},
		{"convert", `{"board":"123456078","moves":"7 8","to":"runs"}`, `{"solution":"L2"}`},
		{"read", `{"board":"[[1,2],[0,3]]"}`, `{"tiles":[1,2,0,3],"goal_name":"ordered","solvable":true}`},
		{"read", `{"board":"123456870"}`, `{"solvable":false,"swap_cells":[6,7]}`},
		{"lab", `{"board":"213456780"}`, `{"solvable":false}`},
		{"lab", `{"board":"123456780","frames":true,"tree":5}`, `{"length":0,"tree":[]}`},
		{"lab", `{"board":"087654321","method":"bfs","limit":100}`, `{"expanded":100,"stopped":"reached the limit on expansions"}`},
		{"shuffle", `{"goal":"123804765","distance":0}`, `{"boards":["1 2 3/8 0 4/7 6 5"]}`},
	} {
		var want object
		must(t, json.Unmarshal([]byte(c.want), &want))
		got := s.ask("/api/"+c.path, c.request)
		for name, value := range want {
			if !reflect.DeepEqual(got[name], value) {
				t.Errorf("%s %s: %s is %v, want %v", c.path, c.request, name, got[name], value)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	s := newSite(t, Config{MaxTime: time.Minute})
	huge := board.Ordered(board.Size{Width: 101, Height: 100})
	for _, c := range []struct {
		path, request string
		status        int
		words         string
	}{
		{"solve", ``, 400, "one JSON object"},
		{"solve", `{"board":"123456780"} {}`, 400, "more follows"},
		{"solve", `{"bord":"123456780"}`, 400, `unknown field "bord"`},
		{"solve", `{"board":123456780}`, 400, `"board" cannot be this JSON number`},
		{"solve", `{}`, 400, "no board"},
		{"solve", `{"board":"1 2 3\n4 5 6\n7 9 0"}`, 400, "line"},
		{"solve", `{"board":"123456780\n123456708"}`, 400, "one board is wanted"},
		{"solve", `{"board":"./api_test.go"}`, 400, "board"},
		{"solve", `{"board":"123456780","goal":"./api_test.go"}`, 400, "goal"},
		{"solve", `{"board":"123456780","time":"10"}`, 400, "unit"},
		{"solve", `{"board":"123456780","metric":"miles"}`, 400, "metric"},
		{"solve", `{"board":"123456780","time":"2m"}`, 422, "limit of 1m0s"},
		{"solve/stream", fmt.Sprintf(`{"board":%q}`, huge), 422, "limit of 10000"},
		{"solve", fmt.Sprintf(`{"board":%q}`, strings.Repeat(" ", maxBody)), 413, "4 MiB"},
		{"shuffle", `{"size":"256x256"}`, 422, "limit of 10000"},
		{"shuffle", `{"count":1000000}`, 422, "limit"},
		{"shuffle", `{"count":0}`, 400, "at least 1"},
		{"shuffle", `{"size":"3x3","distance":32}`, 422, "more than 31 moves"},
		{"convert", `{"board":"123456780","moves":"D","notation":"blank","to":"runs"}`, 400, "move 1"},
		{"lab", `{"board":"123456780","method":"guess"}`, 400, "not a method"},
		{"lab", `{"board":"123456780","heuristic":"guess"}`, 400, "not a heuristic"},
		{"lab", `{"board":"123456780","goal":"rows"}`, 400, "a cell for each tile"},
		{"solve", `{"board":"123456780","goal":"1 1 ?/? ? ?/? ? ?"}`, 400, "the goal has 2 of tile 1"},
		{"lab", `{"board":"123456780","tree":501}`, 422, "limit of 500"},
	} {
		s.mustRefuse(s.open("/api/"+c.path, strings.NewReader(c.request)), c.status, c.words)
	}
}

func TestShufflesAreAtTheirDistance(t *testing.T) {
	s, distances := newSite(t, Config{}), map[any]int{}
	for _, c := range testkit.Exhaustive(board.Snail(board.Size{Width: 3, Height: 2})) {
		distances[c.Start.String()] = c.Optimal
	}
	const request = `{"size":"3x2","goal":"snail","count":20,"distance":13,"seed":7}`
	boards := s.ask("/api/shuffle", request)["boards"].([]any)
	if len(boards) != 20 || !reflect.DeepEqual(boards, s.ask("/api/shuffle", request)["boards"]) {
		t.Errorf("the seed does not repeat 20 boards: %v", boards)
	}
	for _, b := range boards {
		if distances[b] != 13 {
			t.Errorf("%v is %d moves away", b, distances[b])
		}
	}
}

func TestLabRecordsWhatItCounts(t *testing.T) {
	s := newSite(t, Config{})
	for _, method := range lab.Methods() {
		var run struct {
			Expanded, Generated int64
			Frames              []frame
			Tree                []branch
		}
		text, _ := json.Marshal(s.ask("/api/lab", fmt.Sprintf(`{"board":"413726058","method":%q,"frames":true,"tree":500}`, method)))
		must(t, json.Unmarshal(text, &run))
		for _, f := range run.Frames {
			sum := int64(0)
			for _, n := range append(f.Forward, f.Backward...) {
				sum += n
			}
			if sum != f.Expanded {
				t.Errorf("%s: a frame of %d expansions has %d", method, f.Expanded, sum)
			}
		}
		children := int64(0)
		for _, b := range run.Tree {
			if children += int64(len(b.Children)); b.Parent >= 0 && run.Tree[b.Parent].G != b.G-1 {
				t.Errorf("%s: %v is not one deeper than its parent", method, b)
			}
		}
		if last := run.Frames[len(run.Frames)-1]; last.Expanded != run.Expanded || int64(len(run.Tree)) != run.Expanded || children != run.Generated {
			t.Errorf("%s: %d expansions and %d children were recorded, of %d and %d", method, last.Expanded, children, run.Expanded, run.Generated)
		}
	}
}

func FuzzRequests(f *testing.F) {
	paths := []string{"solve", "solve/stream", "check", "shuffle", "lab", "read", "convert"}
	for i := range paths {
		f.Add(uint8(i), `{"board":"283104765","goal":"snail"}`)
		f.Add(uint8(i), `{"board":"1 2/0 3","size":"2x2","moves":"R","to":"runs"}`)
		f.Add(uint8(i), `{"board":"1 1/0 2","goal":"? 1/2 ?"}`)
		f.Add(uint8(i), `{"size":"3x2","distance":5,"count":2}`)
	}
	server := New(taquin.New(taquin.Config{Threads: 1}), Config{MaxTime: 20 * time.Millisecond})
	f.Fuzz(func(t *testing.T, path uint8, body string) {
		recorder := httptest.NewRecorder()
		server.ServeHTTP(recorder, httptest.NewRequest(http.MethodPost, "http://localhost/api/"+paths[int(path)%len(paths)], strings.NewReader(body)))
		for line := range strings.Lines(recorder.Body.String()) {
			if recorder.Code == http.StatusInternalServerError || !json.Valid([]byte(line)) {
				t.Fatalf("%d %s", recorder.Code, line)
			}
		}
	})
}
