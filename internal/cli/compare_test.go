package cli_test

import (
	"encoding/csv"
	"strings"
	"testing"
)

func TestCompareAveragesWhatLabCounts(t *testing.T) {
	const input = "283104765\n213804765\n136805742\n" // 4 moves, unsolvable, 12 moves
	rows := labLines(t, 1, input, "compare", "--goal", "snail", "--json")
	if len(rows) != 8 {
		t.Fatalf("%+v", rows)
	}
	for _, row := range rows {
		each := labLines(t, 1, input, "lab", "--goal", "snail", "--json", "--method", row.Method)
		a, b := each[0], each[2]
		if row.Boards != 2 || row.Solved != 2 || row.Store != a.Store || row.Guaranteed != a.Guaranteed || 2*row.Length != a.Length+b.Length ||
			2*row.Expanded != a.Expanded+b.Expanded || 2*row.Generated != a.Generated+b.Generated || 2*row.Stored != a.Stored+b.Stored {
			t.Errorf("%+v is not the mean of %+v", row, each)
		}
	}
}

func TestCompareRunsEachDifferentCombinationOnce(t *testing.T) {
	text, messages := runLab(t, 2, "123456078\n1 1/2 0\n", "compare", "--csv",
		"--method", "bfs,idastar,astar", "--store", "all", "--heuristic", "manhattan,misplaced")
	records, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil || len(records) != 1+4+2+8 || !strings.Contains(messages, "line 2") {
		t.Fatalf("%v\n%s%s", err, text, messages)
	}
	for _, record := range records[1:] {
		if records[0][6] != "length" || record[6] != "2" {
			t.Errorf("%v under %v", record, records[0])
		}
	}
}

func TestCompareExplainsEmptyRows(t *testing.T) {
	text, _ := runLab(t, 3, farFourByFour, "compare", "--method", "bfs,beam", "--store", "all", "--memory", "4MB")
	for _, want := range []string{"█", "bfs/hash solved 0 of 1: reached the memory limit; try", "16! arrangements", "beam/hash/manhattan"} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in:\n%s", want, text)
		}
	}
	runLab(t, 0, farFourByFour, "compare", "--method", "beam", "--store", "all")
	runLab(t, 2, farFourByFour, "compare", "--method", "beam", "--store", "cantor")
}

func TestCompareTraceNamesItsSearches(t *testing.T) {
	traced := map[string]float64{}
	lines := labLines(t, 0, "", "compare", "283104765", "--goal", "snail", "--method", "bfs,idastar", "--trace")
	for _, line := range lines {
		traced[line.Search]++
	}
	if rows := lines[len(lines)-2:]; traced["bfs/cantor"] != rows[0].Expanded || traced["idastar/manhattan"] != rows[1].Expanded {
		t.Errorf("traced %v for %+v", traced, rows)
	}
}
