package cli

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"
)

// A summary is a row of the comparison. Length and branching factor are means over the boards
// solved; the costs are means over all searches, stopped ones too. A mean of nothing is nil.
type summary struct {
	Method     string   `json:"method"`
	Store      string   `json:"store,omitempty"`
	Heuristic  string   `json:"heuristic,omitempty"`
	Guaranteed bool     `json:"guaranteed"`
	Boards     int      `json:"boards"`
	Solved     int      `json:"solved"`
	Length     *float64 `json:"length"`
	Expanded   *float64 `json:"expanded"`
	Generated  *float64 `json:"generated"`
	Stored     *float64 `json:"stored"`
	Branching  *float64 `json:"branching_factor"`
	Bytes      *float64 `json:"bytes"`
	Seconds    *float64 `json:"seconds"`
	Note       string   `json:"note,omitempty"`
}

func (r *comparisonRow) summary(boards int) summary {
	mean := func(sum float64, count int, scale float64) *float64 {
		if count == 0 {
			return nil
		}
		return new(roundTo(sum/float64(count), scale))
	}
	return summary{
		Method: string(r.options.Method), Store: strings.Join(r.stores, "+"), Heuristic: r.options.Heuristic.Name,
		Guaranteed: r.options.Guaranteed(), Boards: boards, Solved: r.solved, Note: r.note,
		Length:    mean(r.length, r.solved, 100),
		Expanded:  mean(r.expanded, r.runs, 100),
		Generated: mean(r.generated, r.runs, 100),
		Stored:    mean(r.stored, r.runs, 100),
		Branching: mean(r.branching, r.moved, 1e4),
		Bytes:     mean(r.bytes, r.runs, 1),
		Seconds:   mean(r.elapsed.Seconds(), r.runs, 1e9),
	}
}

// roundTo rounds to a multiple of 1/scale.
func roundTo(x, scale float64) float64 { return math.Round(x*scale) / scale }

func (c *comparison) write(out *output) error {
	var summaries []summary
	for _, row := range c.rows {
		summaries = append(summaries, row.summary(c.boards))
	}
	write := writeComparisonTable
	switch {
	case c.asJSON:
		write = writeComparisonJSON
	case c.asCSV:
		write = writeComparisonCSV
	case c.boards == 1:
		answer := c.first.answer()
		answer.Index = 1
		out.addHeading(&answer)
		out.printf("\n")
	default:
		out.printf("Means over %d boards\n\n", c.boards)
	}
	text := bytes.NewBuffer(out.text)
	err := write(text, summaries)
	out.text = text.Bytes()
	return err
}

func writeComparisonJSON(text *bytes.Buffer, summaries []summary) error {
	for _, s := range summaries {
		if err := json.NewEncoder(text).Encode(s); err != nil {
			return err
		}
	}
	return nil
}

func writeComparisonCSV(text *bytes.Buffer, summaries []summary) error {
	records := [][]string{{"method", "store", "heuristic", "guaranteed", "boards", "solved",
		"length", "expanded", "generated", "stored", "branching_factor", "bytes", "seconds", "note"}}
	for _, s := range summaries {
		record := []string{s.Method, s.Store, s.Heuristic, strconv.FormatBool(s.Guaranteed), strconv.Itoa(s.Boards), strconv.Itoa(s.Solved)}
		for _, mean := range []*float64{s.Length, s.Expanded, s.Generated, s.Stored, s.Branching, s.Bytes, s.Seconds} {
			record = append(record, formatMean(mean, decimals(-1)))
		}
		records = append(records, append(record, s.Note))
	}
	return csv.NewWriter(text).WriteAll(records)
}

func writeComparisonTable(text *bytes.Buffer, summaries []summary) error {
	const barWidth = 16
	names, most := len("Search"), 1.0
	for _, s := range summaries {
		if names = max(names, len(s.name())); s.Expanded != nil {
			most = max(most, *s.Expanded)
		}
	}
	table := tabwriter.NewWriter(text, 0, 0, 0, ' ', tabwriter.AlignRight)
	line := func(name, bar string, cells ...string) {
		for i, cell := range cells {
			cells[i] = cmp.Or(cell, "-")
		}
		fmt.Fprintf(table, "%-*s\t  %s\t%s\n", names, name, strings.Join(cells, "\t  "), strings.TrimRight("  "+bar, " "))
	}
	line("Search", "Expanded (log)", "Exact", "Length", "Expanded", "Generated", "Stored", "Branching", "Memory", "Time")
	for _, s := range summaries {
		bar := formatMean(s.Expanded, func(expanded float64) string {
			return strings.Repeat("█", int(math.Round(barWidth*math.Log1p(expanded)/math.Log1p(most))))
		})
		line(s.name(), bar, map[bool]string{true: "yes", false: "no"}[s.Guaranteed], formatMean(s.Length, decimals(min(s.Boards-1, 1)*2)),
			formatMean(s.Expanded, decimals(0)), formatMean(s.Generated, decimals(0)), formatMean(s.Stored, decimals(0)),
			formatMean(s.Branching, decimals(2)), formatMean(s.Bytes, describeBytes),
			formatMean(s.Seconds, func(seconds float64) string { return describeTime(time.Duration(seconds * 1e9)) }))
	}
	if err := table.Flush(); err != nil {
		return err
	}
	gap := "\n"
	for _, s := range summaries {
		if s.Note != "" {
			fmt.Fprintf(text, "%s%s solved %d of %d: %s.\n", gap, s.name(), s.Solved, s.Boards, s.Note)
			gap = ""
		}
	}
	return nil
}

func (s summary) name() string { return joinNames(s.Method, s.Store, s.Heuristic) }

func formatMean(mean *float64, format func(float64) string) string {
	if mean == nil {
		return ""
	}
	return format(*mean)
}

func decimals(n int) func(float64) string {
	return func(x float64) string { return strconv.FormatFloat(x, 'f', n, 64) }
}
