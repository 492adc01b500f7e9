package pattern

import "slices"

// A vertical move carries one tile past others, from place i of the order to place j.
// Reorderings says, for every such move, where each bit of a row ends up.
type reorderings struct {
	// steps[i*MaxTiles+j][word] is where that word of a row goes.
	steps [MaxTiles * MaxTiles][]step
	// shuffles[step.shuffle][bit] is where that bit goes within the word. Shuffle 0 moves nothing.
	shuffles [2 * InWord * InWord][64]uint8
	// unshuffled[shuffle][n][b] has the bits that go to those set in b, when b is byte n of a word.
	unshuffled [2 * InWord * InWord][8][256]uint64
}

type step struct{ word, shuffle uint16 }

// carry returns the tiles' places after the tile at place from has gone to place to.
func carry(places []uint8, from, to uint8) []uint8 {
	after := slices.Clone(places)
	for tile, place := range places {
		switch {
		case place == from:
			after[tile] = to
		case from < place && place <= to:
			after[tile]--
		case to <= place && place < from:
			after[tile]++
		}
	}
	return after
}

// extend returns every way to add tiles to each of the orders until it has n.
func extend(orders [][]uint8, n int) [][]uint8 {
	for len(orders[0]) < n {
		var longer [][]uint8
		for _, places := range orders {
			last := uint8(len(places))
			for place := range last + 1 {
				longer = append(longer, carry(append(slices.Clone(places), last), last, place))
			}
		}
		orders = longer
	}
	return orders
}

func shuffleNumber(from, to, word int) uint16 {
	if from == to {
		return 0
	}
	return uint16((from*InWord+to)*2 + word&1)
}

func newReorderings(tiles, reach int) *reorderings {
	r := new(reorderings)
	r.shuffleWords()
	tiles = max(tiles, InWord)
	// One order stands for each word: its first five tiles are in order, or one swap from it.
	samples := extend([][]uint8{{0, 1, 2, 3, 4}, {1, 0, 2, 3, 4}}, tiles)
	for i := range tiles {
		for j := max(0, i-reach); j <= min(tiles-1, i+reach); j++ {
			steps := make([]step, len(samples))
			for _, places := range samples {
				after := carry(places, uint8(i), uint8(j))
				_, from := Place(places)
				_, to := Place(after)
				steps[from/64].word = uint16(to / 64)
				if slices.Contains(places[:InWord], uint8(i)) {
					firstBefore, _ := Place(places[:InWord])
					firstAfter, _ := Place(after[:InWord])
					steps[from/64].shuffle = shuffleNumber(below(firstBefore, uint8(i)), below(firstAfter, uint8(j)), from/64)
				}
			}
			r.steps[i*MaxTiles+j] = steps
		}
	}
	return r
}

func (r *reorderings) shuffleWords() {
	for _, places := range extend([][]uint8{{0}}, InWord) {
		_, from := Place(places)
		for i := range InWord {
			for j := range InWord {
				_, to := Place(carry(places, uint8(i), uint8(j)))
				r.shuffles[shuffleNumber(i, j, from/64)][from%64] = uint8(to % 64)
			}
		}
	}
	for s := range r.shuffles {
		copy(r.shuffles[s][60:], []uint8{60, 61, 62, 63}) // never set
		for from, to := range r.shuffles[s] {
			r.unshuffled[s][to/8][1<<(to%8)] = 1 << from
		}
		for n := range r.unshuffled[s] {
			table := &r.unshuffled[s][n]
			for b := range table {
				table[b] = table[b&(b-1)] | table[b&-b]
			}
		}
	}
}

// A source is a row of the last layer, with the reordering that leads to it, or nil for none.
type source struct {
	words *uint64
	steps *step
}
