package variant

import (
	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/anytime"
)

// A landmark is a point of a solution, by the moves before it: as they are stored, and as they are counted.
type landmark struct{ index, length int }

// landmarks visits boards between a solution's slides. To keep memory small, it visits only
// about one in sparsity, chosen by hash. It returns the solution's end.
func landmarks(w *walk, moves board.Moves, metric board.Metric, sparsity uint64, visit func(hash uint64, at landmark)) (at landmark) {
	visit(w.hash, at)
	for _, slide := range metric.Slides(moves) {
		w.slide(slide)
		if at = (landmark{at.index + slide.Tiles, at.length + 1}); w.hash%sparsity == 0 {
			visit(w.hash, at)
		}
	}
	return at
}

// Splice takes two solutions. Between the boards where they meet, it keeps the old moves unless the other ones are fewer.
func Splice(start, goal board.Board, metric board.Metric, old, other board.Moves) (spliced board.Moves, replaced []anytime.Stretch) {
	var i, j landmark
	meet := func(oldTo, otherTo landmark) {
		if from := spliced.Len(); otherTo.length-j.length < oldTo.length-i.length {
			spliced.Extend(other.Slice(j.index, otherTo.index))
			replaced = append(replaced, anytime.Stretch{OldFrom: i.index, OldTo: oldTo.index, NewFrom: from, NewTo: spliced.Len()})
		} else {
			spliced.Extend(old.Slice(i.index, oldTo.index))
		}
		i, j = oldTo, otherTo
	}
	visits, sparsity := map[uint64]landmark{}, uint64(1+old.Len()>>17)
	oldEnd := landmarks(newWalk(start, goal), old, metric, sparsity, func(hash uint64, at landmark) { visits[hash] = at })
	otherEnd := landmarks(newWalk(start, goal), other, metric, sparsity, func(hash uint64, at landmark) {
		if visit, ok := visits[hash]; ok && visit.index > i.index {
			meet(visit, at)
		}
	})
	meet(oldEnd, otherEnd)
	return spliced, replaced
}
