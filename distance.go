package taquin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/variant"
)

// A DistanceError says why no board at some distance can be given.
type DistanceError struct{ reason string }

func (e *DistanceError) Error() string { return e.reason }

func distanceErrorf(format string, args ...any) error {
	return &DistanceError{fmt.Sprintf(format, args...)}
}

// AtDistance yields random boards, without end, whose shortest solutions have exactly this many moves.
// The goal may have up to 16 cells. The same random source gives the same boards.
//
// Up to 10 cells, or up to 16 single-tile moves to a plain goal, every such board is equally likely. Beyond that they are found
// by search, with options.Time for each, or else 30 seconds. If there is no such board, or none
// is found, the sequence ends with a [*DistanceError].
func (s *Solver) AtDistance(ctx context.Context, goal board.Board, distance int, random *rand.Rand, options Options) iter.Seq2[board.Board, error] {
	return func(yield func(board.Board, error) bool) {
		draw, err := s.drawer(ctx, goal, distance, random, options)
		for err == nil {
			var b board.Board
			if b, err = draw(); err == nil && !yield(b, nil) {
				return
			}
		}
		yield(board.Board{}, err)
	}
}

func (s *Solver) drawer(ctx context.Context, goal board.Board, distance int, random *rand.Rand, options Options) (func() (board.Board, error), error) {
	size := goal.Size()
	if size.Validate() != nil || size.Cells() > 16 || distance < 0 {
		return nil, distanceErrorf("boards at a given distance need a size of up to 16 cells, and a distance of 0 or more")
	}
	const smallTable = 6 << 20
	usual := classic(goal, options.Metric)
	if !usual && variant.CensusBytes(goal, options.Metric) <= smallTable {
		draw, most, err := variant.Layer(ctx, s.store, goal, options.Metric, distance, random)
		if err == nil && distance > most {
			err = distanceErrorf("no %v board is more than %d moves from this goal", size, most)
		}
		return func() (board.Board, error) { return draw(), ctx.Err() }, err
	}
	if usual && (size.Cells() <= 10 || distance <= 16) {
		layer, err := layerAt(goal, distance)
		return func() (board.Board, error) { return unpackBoard(size, layer[random.IntN(len(layer))]), ctx.Err() }, err
	}
	if most := farthest(goal.Example()); distance > most {
		return nil, distanceErrorf("no %v board is more than %d moves from this goal", size, most)
	}
	options.Time = cmp.Or(options.Time, 30*time.Second)
	o := s.newOracle(ctx, goal, options)
	return func() (board.Board, error) { return climb(o, distance, random) }, nil
}

// farthest bounds the distance of any board of 12 to 16 cells, by the published
// diameters for a blank in the corner (OEIS A151944).
func farthest(goal board.Board) int {
	size := goal.Size()
	diameter := map[[2]int]int{{4, 3}: 53, {6, 2}: 80, {7, 2}: 108, {5, 3}: 84, {4, 4}: 80, {8, 2}: 140}
	x, y := goal.Blank()%size.Width, goal.Blank()/size.Width
	toCorner := min(x, size.Width-1-x) + min(y, size.Height-1-y)
	return diameter[[2]int{max(size.Width, size.Height), min(size.Width, size.Height)}] + toCorner
}

// layerAt lists the boards at a distance by breadth-first search, packed four bits a cell.
func layerAt(goal board.Board, distance int) ([]uint64, error) {
	size, packed := goal.Size(), uint64(0)
	for cell, tile := range goal.Tiles() {
		packed |= uint64(tile) << (4 * cell)
	}
	before, layer := []uint64(nil), []uint64{packed}
	for reached := range distance {
		var next []uint64
		for _, b := range layer {
			blank := 0
			for b>>(4*blank)&15 != 0 {
				blank++
			}
			for m := range board.Move(4) {
				if cell, ok := size.Step(blank, m); ok {
					tile := b >> (4 * cell) & 15
					next = append(next, b^tile<<(4*cell)^tile<<(4*blank))
				}
			}
		}
		slices.Sort(next)
		next = slices.DeleteFunc(slices.Compact(next), func(b uint64) bool {
			_, old := slices.BinarySearch(before, b)
			return old
		})
		if before, layer = layer, next; len(layer) == 0 {
			return nil, distanceErrorf("no %v board is more than %d moves from this goal", size, reached)
		}
	}
	return layer, nil
}

func unpackBoard(size board.Size, packed uint64) board.Board {
	tiles := make([]board.Tile, size.Cells())
	for cell := range tiles {
		tiles[cell] = board.Tile(packed >> (4 * cell) & 15)
	}
	b, _ := board.New(size, tiles)
	return b
}

// climb walks away from the goal until it is at the distance. It asks only for
// distances, never for paths, which may vary: so its choices repeat exactly.
func climb(o *oracle, distance int, random *rand.Rand) (board.Board, error) {
	o.restart()
	here, reached, best, refused := o.goal.Example(), 0, 0, 0
	for tries := 0; reached != distance; tries++ {
		// A walk of the moves still missing cannot overshoot. But walks level off
		// at the distance of most boards, and only rearranging leads further.
		next := wander(here, distance-reached, o.options.Metric, random)
		if tries > 16 && tries%4 > 0 {
			next = rotateThree(here, random)
		}
		result, err := o.solve(next, 0)
		if err = cmp.Or(err, o.expired()); errors.Is(err, ErrUnproved) {
			return board.Board{}, distanceErrorf("boards %d moves from the goal are too rare to find in %v: the farthest found was %d moves away",
				distance, o.options.Time, best)
		} else if err != nil {
			return board.Board{}, err
		}
		// After many refusals, a step back leads off a peak.
		if found := result.Length(); found <= distance && found >= reached-refused/100 {
			here, reached, best, refused = next, found, max(best, found), 0
		} else {
			refused++
		}
	}
	return here, nil
}

// wander makes random moves, none of which undoes the one before.
func wander(b board.Board, moves int, metric board.Metric, random *rand.Rand) board.Board {
	for back := board.Move(4); moves > 0; {
		m := board.Move(random.IntN(4))
		if next, legal := b.Step(m); legal && m != back {
			if metric == board.SingleTile || m != back.Opposite() {
				moves--
			}
			b, back = next, m.Opposite()
		}
	}
	return b
}

// rotateThree lets three tiles change places, which keeps the board solvable.
func rotateThree(b board.Board, random *rand.Rand) board.Board {
	cells := slices.DeleteFunc(random.Perm(b.Size().Cells()), func(cell int) bool { return cell == b.Blank() })
	return b.Swap(cells[0], cells[1]).Swap(cells[1], cells[2])
}
