package anytime

import (
	"slices"
	"sync"
)

// A model estimates the moves that a board still needs, as a sum of fitted weights: some for each
// tile's displacement, and one for each pair of nearby cells, by what the two hold. Pairs see what
// distances miss: tiles that must pass each other, traps at walls, stragglers in finished regions.
// The weights are the same everywhere and under every symmetry, so they serve any shape and goal.
type model struct {
	weights []int16
	// pairs indexes weights, by one of the partners and by the kinds of the two cells.
	pairs [len(partners)][kinds][kinds]int16

	// sight lists the cells, around the blank, that make a pair with a cell that some move changes.
	sight []vector
	// touched indexes sight, with those cells for each move.
	touched [4][touchedCells]uint8
	// change is what a move does to the pairs of a touched cell, by the course of the tile and the kind of that cell.
	change [4][courses][touchedCells][kindSlots]int16
}

// modelUnit is the score of one move.
const modelUnit = 256

type vector struct{ x, y int32 }

func (v vector) plus(w vector) vector { return vector{v.x + w.x, v.y + w.y} }

// turned applies one of the eight symmetries of a square.
func (v vector) turned(symmetry int) vector {
	v = vector{v.x * int32(1-symmetry&1*2), v.y * int32(1-symmetry&2)}
	if symmetry >= 4 {
		return vector{v.y, v.x}
	}
	return v
}

// halfTurn is the symmetry that reverses a vector.
const halfTurn = 3

// class numbers the displacements, counting those beyond the limit as at it.
func (v vector) class(limit int32) uint8 {
	return uint8((max(-limit, min(v.y, limit))+limit)*(2*limit+1) + max(-limit, min(v.x, limit)) + limit)
}

// member is the inverse of class.
func member(class uint8, limit int32) vector {
	return vector{int32(class)%(2*limit+1) - limit, int32(class)/(2*limit+1) - limit}
}

// headings is the way that the blank goes, by move.
var headings = [4]vector{{0, -1}, {-1, 0}, {1, 0}, {0, 1}}

// partners is where the cells are that a cell makes pairs with.
var partners = [...]vector{{0, -2}, {-1, -1}, {0, -1}, {1, -1}, {-2, 0}, {-1, 0}, {1, 0}, {2, 0}, {-1, 1}, {0, 1}, {1, 1}, {0, 2}}

const touchedCells = 17

// A cell's kind is the class of its tile's displacement, or one of two more.
// A tile's course is a finer class, which also tells its kind after a move.
const (
	kindLimit   = 2
	wallKind    = (2*kindLimit + 1) * (2*kindLimit + 1)
	blankKind   = wallKind + 1
	kinds       = blankKind + 1
	kindSlots   = 32
	courseLimit = kindLimit + 1
	courses     = (2*courseLimit + 1) * (2*courseLimit + 1)
)

// singles is the number of weights for one tile, which come before those for pairs.
const singles = 13

// single returns how much of each of those weights a displacement takes.
func single(v vector) (amounts [singles]int32) {
	far, near := max(abs(v.x), abs(v.y)), min(abs(v.x), abs(v.y))
	amounts[0], amounts[1], amounts[2] = far+near, far*far+near*near, far*near
	if far <= 3 {
		amounts[3+far*(far+1)/2+near] = 1
	}
	return amounts
}

// fitted returns the model with the weights that ship.
var fitted = sync.OnceValue(func() *model { return newModel(fittedWeights[:]) })

// numberPairs gives one index to all pairs that are images of each other, and counts the weights.
func (m *model) numberPairs() (count int16) {
	turned := func(kind uint8, symmetry int) uint8 {
		if kind >= wallKind {
			return kind
		}
		return member(kind, kindLimit).turned(symmetry).class(kindLimit)
	}
	count = singles
	for i, partner := range partners {
		for both := range kinds * kinds {
			a, b := uint8(both/kinds), uint8(both%kinds)
			if m.pairs[i][a][b] != 0 {
				continue
			}
			for symmetry := range 8 {
				there, a, b := partner.turned(symmetry), turned(a, symmetry), turned(b, symmetry)
				m.pairs[slices.Index(partners[:], there)][a][b] = count
				m.pairs[slices.Index(partners[:], there.turned(halfTurn))][b][a] = count
			}
			count++
		}
	}
	return count
}

func newModel(weights []int16) *model {
	m := &model{weights: weights}
	m.numberPairs()
	for move, from := range headings {
		var touched []vector
		for _, partner := range partners {
			for _, at := range [2]vector{partner, partner.plus(from)} {
				if at != (vector{}) && !slices.Contains(touched, at) {
					touched = append(touched, at)
				}
			}
		}
		for i, at := range touched {
			if !slices.Contains(m.sight, at) {
				m.sight = append(m.sight, at)
			}
			m.touched[move][i] = uint8(slices.Index(m.sight, at))
			for course := range uint8(courses) {
				m.change[move][course][i] = m.changes(from, member(course, courseLimit), at)
			}
		}
	}
	return m
}

// changes works out, for each kind that a cell may have, what its pairs gain when a tile slides into the blank.
func (m *model) changes(from, displacement, at vector) (change [kindSlots]int16) {
	before, after := displacement.class(kindLimit), displacement.plus(from).class(kindLimit)
	withBlank, withTile := slices.Index(partners[:], at), slices.Index(partners[:], at.plus(from.turned(halfTurn)))
	weight := func(partner int, a, b uint8) int16 {
		if partner < 0 {
			return 0
		}
		return m.weights[m.pairs[partner][a][b]]
	}
	if at == from {
		change[before] = weight(withBlank, after, blankKind) - weight(withBlank, blankKind, before)
		return change
	}
	for kind := range uint8(blankKind) {
		change[kind] = weight(withBlank, after, kind) - weight(withBlank, blankKind, kind) +
			weight(withTile, blankKind, kind) - weight(withTile, before, kind)
	}
	return change
}
