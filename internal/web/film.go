package web

import (
	"context"
	"errors"
	"slices"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/lab"
)

// maxFilmDepth bounds a frame: greedy search can go thousands of moves deep. Deeper boards count as this deep.
const maxFilmDepth = 255

// A film records a lab search, so that the page can replay several side by side at any speed.
type film struct {
	limit      int64 // the most expansions, or zero
	treeLength int
	estimate   lab.Estimator // nil for a method without a heuristic

	now    frame
	next   int64 // the count of expansions at which to take a frame
	frames []frame
	tree   []branch
}

// A frame counts the expansions so far at each depth.
type frame struct {
	Expanded int64   `json:"expanded"`
	Forward  []int64 `json:"forward"`
	Backward []int64 `json:"backward"`
	// F is the highest g + h so far, which for IDA* is the limit of its round.
	F int `json:"f"`
}

// A branch is one expansion.
type branch struct {
	leaf
	G        int    `json:"g"`
	Parent   int64  `json:"parent"`
	Side     string `json:"side"`
	Children []leaf `json:"children"`
}

type leaf struct {
	Tiles []board.Tile `json:"tiles"`
	H     int          `json:"h"`
}

// search runs a search. It is traced, and so slowed, only if there is something to record.
func (f *film) search(ctx context.Context, start, goal board.Board, options lab.Options, frames bool) (lab.Result, error) {
	f.now, f.tree = frame{Forward: []int64{}, Backward: []int64{}}, []branch{}
	if frames || f.limit > 0 || f.treeLength > 0 {
		options.Trace = f.record
	}
	if build := options.Heuristic.For; build != nil { // the tree shows h for children too
		options.Heuristic.For = func(ctx context.Context, goal board.Board) (_ lab.Estimator, err error) {
			f.estimate, err = build(ctx, goal)
			return f.estimate, err
		}
	}
	defer f.takeFrame()
	searcher, err := lab.Prepare(ctx, goal, options)
	if err != nil && ctx.Err() == nil {
		return lab.Result{}, beyondLimitf("%w", err)
	} else if err != nil {
		return lab.Result{}, err
	}
	return searcher.Search(ctx, start)
}

func (f *film) record(e lab.Expansion) error {
	if f.limit > 0 && f.now.Expanded == f.limit {
		return &lab.StoppedError{Cause: errors.New("reached the limit on expansions"), Suggestion: "try a board nearer the goal, or a stronger heuristic"}
	}
	if f.now.Expanded == f.next {
		f.takeFrame()
		f.next += 1 + f.next/32
	}
	counts, depth := &f.now.Forward, min(e.G, maxFilmDepth)
	if e.Side == lab.Backward {
		counts = &f.now.Backward
	}
	for len(*counts) <= depth {
		*counts = append(*counts, 0)
	}
	(*counts)[depth]++
	f.now.Expanded, f.now.F = f.now.Expanded+1, max(f.now.F, e.G+e.H)
	if len(f.tree) < f.treeLength {
		f.tree = append(f.tree, f.branch(e))
	}
	return nil
}

func (f *film) takeFrame() {
	f.frames = append(f.frames, frame{f.now.Expanded, slices.Clone(f.now.Forward), slices.Clone(f.now.Backward), f.now.F})
}

func (f *film) branch(e lab.Expansion) branch {
	b := branch{leaf: leaf{e.Board.Tiles(), e.H}, G: e.G, Parent: e.ParentIndex, Side: e.Side.String()}
	for m := range board.Move(4) {
		if next, legal := e.Board.Step(m); legal && !next.Equal(e.Parent) {
			child := leaf{Tiles: next.Tiles()}
			if f.estimate != nil {
				child.H = f.estimate(child.Tiles)
			}
			b.Children = append(b.Children, child)
		}
	}
	return b
}
