package pattern

import "unsafe"

// A pullFunc sets in sum the bits whose neighbour is set in any of the sources, and clears the others.
type pullFunc func(sum []uint64, sources []source, r *reorderings)

func pullPortable(sum []uint64, sources []source, r *reorderings) {
	clear(sum)
	for _, from := range sources {
		words := unsafe.Slice(from.words, len(sum))
		if from.steps == nil {
			for i, word := range words {
				sum[i] |= word
			}
			continue
		}
		for i, s := range unsafe.Slice(from.steps, len(sum)) {
			word := words[s.word]
			if word != 0 && s.shuffle != 0 {
				t := &r.unshuffled[s.shuffle]
				word = t[0][uint8(word)] | t[1][uint8(word>>8)] | t[2][uint8(word>>16)] | t[3][uint8(word>>24)] |
					t[4][uint8(word>>32)] | t[5][uint8(word>>40)] | t[6][uint8(word>>48)] | t[7][word>>56]
			}
			sum[i] |= word
		}
	}
}
