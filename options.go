package taquin

import (
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/cache"
)

// Config sets what a [Solver] may use. The zero value is a good default, without a disk cache.
type Config struct {
	// Threads is the most threads that searches share. Zero means all cores.
	Threads int
	// Memory is the most bytes for tables and searches. Zero means half of what the machine or container has.
	Memory int64
	// CacheDir keeps tables and checkpoints between runs; see [DefaultCacheDir]. If empty, nothing is written.
	CacheDir string
}

// MemoryLimit is Memory or, if that is zero, the default on this machine.
func (c Config) MemoryLimit() int64 {
	if c.Memory > 0 {
		return c.Memory
	}
	return cache.SafeShare()
}

// Options says how hard to work on one board. With none of Optimal, Time and Effort,
// a board of up to 4x4, or of up to 12 cells, is proved, and any other gets a second.
type Options struct {
	// Metric is how moves are counted. The zero value counts each tile.
	Metric board.Metric
	// Optimal searches until the answer is proved shortest, or Time runs out.
	Optimal bool
	// Time asks for the best answer within this time, table building included.
	Time time.Duration
	// Effort asks for a fixed amount of work in place of a time, so that the
	// result is the same whatever the machine, threads or cache.
	Effort int
	// Within, if above zero, also stops the search once it is proved that more moves than this are needed.
	Within int
	// Expected is how many more boards like this one the caller knows to be coming.
	// It lets the Solver build tables sooner, and never changes a proved length.
	Expected int
	// Proof pins how boards of up to 25 cells are proved. It is for research: the zero value is fastest.
	Proof Proof
	// NoCheckpoint keeps a long proof from saving itself in the cache, and from resuming.
	NoCheckpoint bool
	// Progress is called about ten times a second, one call at a time, and never after Solve returns.
	Progress func(Progress)
}

// Result is a solution, which has been replayed, and what is known of how good it is.
type Result struct {
	// Moves has one move for each tile, whatever the metric.
	Moves board.Moves
	// LowerBound is a length that no solution is below.
	LowerBound int
	// Optimal is true when the solution is proved shortest: its length is LowerBound.
	Optimal bool
	// Metric is what Length and LowerBound count by.
	Metric board.Metric
	// Nodes counts the boards that the searches generated.
	Nodes   int64
	Elapsed time.Duration
	// Lengths lists the lengths that were searched with pattern tables, in order. Each search
	// also covers any shorter lengths that were still open.
	Lengths []Length
}

// Length counts the solution's moves by its metric.
func (r Result) Length() int { return r.Metric.Length(r.Moves) }

// Length is the search for a solution of one length.
type Length struct {
	Moves  int
	Nodes  int64
	Method Method
	// RuledOut is false if the search found a solution within its length, or was cut short.
	RuledOut bool
}

// Method is a way to rule out a length. See docs/proof.md.
type Method string

// The methods.
const (
	// Plain is IDA*.
	Plain Method = "plain"
	// TwoEnded searches about half way from each end.
	TwoEnded Method = "two-ended"
)

// Proof fixes choices that the Solver would otherwise make by estimate.
type Proof struct {
	// Method is empty, Plain (always from the start) or TwoEnded.
	Method Method
	// Partitions are up to four divisions of the cells into patterns. Each has a letter from
	// a to h for each cell, as in "aabb/aabb/aabb/cccc". A cell marked * joins the blank's pattern.
	Partitions []string
	// Automaton is the length, from 2 to 14, of the longest move sequences that are pruned as duplicates.
	Automaton int
	// NoScout leaves finding the solution to the exhaustive search.
	NoScout bool
}

// Progress is the state of a running search.
type Progress struct {
	// Result is the best answer so far.
	Result
	// Task says what is being done, such as "building tables" or "ruling out 98 moves".
	Task string
	// Done is the share of the task that is finished, from 0 to 1.
	Done float64
	// Left estimates the time that the task still needs. It is zero when unknown.
	Left time.Duration
}

// TableInfo describes a table in the disk cache.
type TableInfo struct {
	Name  string
	Bytes int64
	// LastUse is when the table was last loaded or built.
	LastUse time.Time
	// Err, from [Solver.VerifyTables], is what is wrong with the file.
	Err error
}
