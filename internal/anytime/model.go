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

	// changes is indexed by a move and by the course of the tile that it slides.
	changes [4][courses]change
}

// A change is what one move does to the pairs of each cell in sight, by the kind of that cell.
type change [len(sight)][kindSlots]int16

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

// sight is where the cells are, from the blank, whose pairs a move can change: its partners and its neighbours'.
var sight = [...]vector{
	{0, -3},
	{-1, -2}, {0, -2}, {1, -2},
	{-2, -1}, {-1, -1}, {0, -1}, {1, -1}, {2, -1},
	{-3, 0}, {-2, 0}, {-1, 0}, {1, 0}, {2, 0}, {3, 0},
	{-2, 1}, {-1, 1}, {0, 1}, {1, 1}, {2, 1},
	{-1, 2}, {0, 2}, {1, 2},
	{0, 3},
}

// A cell's kind is the class of its tile's displacement, or one of two more.
// A tile's course is a finer class, which also tells its kind after a move.
const (
	kindLimit   = 3
	wallKind    = (2*kindLimit + 1) * (2*kindLimit + 1)
	blankKind   = wallKind + 1
	kinds       = blankKind + 1
	kindSlots   = 64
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
	// The last table stands for cells too far apart to be a pair.
	var pairs [len(partners) + 1][kinds][kinds]int16
	for i := range partners {
		for both := range kinds * kinds {
			pairs[i][both/kinds][both%kinds] = weights[m.pairs[i][both/kinds][both%kinds]]
		}
	}
	pairsWith := func(partner vector) *[kinds][kinds]int16 {
		return &pairs[min(uint(slices.Index(partners[:], partner)), uint(len(partners)))]
	}
	for move, from := range headings {
		for i, at := range sight {
			withBlank, withTile := pairsWith(at), pairsWith(at.plus(from.turned(halfTurn)))
			for course := range uint8(courses) {
				displacement, change := member(course, courseLimit), &m.changes[move][course][i]
				before, after := displacement.class(kindLimit), displacement.plus(from).class(kindLimit)
				for kind := range blankKind {
					change[kind] = withBlank[after][kind] - withBlank[blankKind][kind] + withTile[blankKind][kind] - withTile[before][kind]
				}
				if at == from { // the tile itself, which trades places with the blank
					change[before] = withBlank[after][blankKind] - withBlank[blankKind][before]
				}
			}
		}
	}
	return m
}
