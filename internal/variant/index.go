package variant

// An order of up to 15 tiles is ranked as three words of five, whose tables fit in the processor's cache.
const (
	wordTiles = 5
	wordBits  = 4 * wordTiles
)

// A word's kind is how many tiles of each class it has.
type word struct {
	kind        uint16
	rank, count uint8 // among the words of its kind
}

// A lexicon lists the words of one length.
type lexicon struct {
	words  []word     // by the classes as digits
	kinds  []uint64   // the count of each class, four bits each
	spelt  [][]uint32 // by kind and rank: the classes, four bits each
	kindOf map[uint64]uint16
}

func newLexicon(p picture, length int) *lexicon {
	l, radix, codes := &lexicon{kindOf: map[uint64]uint16{}}, p.classes(), [][]int(nil)
	var spell func(at, code, weight int, spelt uint32, counts uint64)
	spell = func(at, code, weight int, spelt uint32, counts uint64) {
		if at < length {
			for class := range radix {
				if uint8(counts>>(4*class)&15) < p.counts[class] {
					spell(at+1, code+class*weight, weight*radix, spelt|uint32(class)<<(4*at), counts+1<<(4*class))
				}
			}
			return
		}
		if l.words == nil {
			l.words = make([]word, weight)
		}
		kind, known := l.kindOf[counts]
		if !known {
			kind = uint16(len(l.kinds))
			l.kindOf[counts], l.kinds, l.spelt, codes = kind, append(l.kinds, counts), append(l.spelt, nil), append(codes, nil)
		}
		l.spelt[kind], codes[kind] = append(l.spelt[kind], spelt), append(codes[kind], code)
	}
	spell(0, 0, 1, 0, 0)
	for kind, codes := range codes {
		for rank, code := range codes {
			l.words[code] = word{uint16(kind), uint8(rank), uint8(len(codes))}
		}
	}
	return l
}

// A block is the orders whose words are of the same three kinds. Their ranks are consecutive.
type block struct {
	first int
	spelt [3][]uint32
}

func (b *block) orders() int { return len(b.spelt[0]) * len(b.spelt[1]) * len(b.spelt[2]) }

// order returns the one that has rank first+i.
func (b *block) order(i uint32) uint64 {
	middles, lasts := uint32(len(b.spelt[1])), uint32(len(b.spelt[2]))
	return uint64(b.spelt[0][i/lasts/middles]) | uint64(b.spelt[1][i/lasts%middles])<<wordBits | uint64(b.spelt[2][i%lasts])<<(2*wordBits)
}

// An index numbers the orders of a picture's tiles, without gaps.
type index struct {
	words   [3][]word
	middles int
	firsts  []uint32 // of each block, by the kinds of the first two words
	blocks  []block
}

func newIndex(p picture) *index {
	var (
		x        index
		lexicons [3]*lexicon
		all      uint64
	)
	byLength := map[int]*lexicon{}
	for i := range lexicons {
		length := min(max(p.size.Cells()-1-i*wordTiles, 0), wordTiles)
		if byLength[length] == nil {
			byLength[length] = newLexicon(p, length)
		}
		lexicons[i], x.words[i] = byLength[length], byLength[length].words
	}
	for class, count := range p.counts {
		all |= uint64(count) << (4 * class)
	}
	x.middles = len(lexicons[1].kinds)
	x.firsts = make([]uint32, len(lexicons[0].kinds)*x.middles)
	next := 0
	for i, first := range lexicons[0].kinds {
		for j, middle := range lexicons[1].kinds {
			// If the two overdraw a class, the borrow leaves a sum of digits that no kind has.
			if k, ok := lexicons[2].kindOf[all-first-middle]; ok {
				b := block{next, [3][]uint32{lexicons[0].spelt[i], lexicons[1].spelt[j], lexicons[2].spelt[k]}}
				x.firsts[i*x.middles+j], x.blocks = uint32(next), append(x.blocks, b)
				next += b.orders()
			}
		}
	}
	return &x
}

// A lens finds the entries of nodes in the table of a picture that merges their classes.
type lens struct {
	*index
	digits [3][256]uint32 // by byte of a word: what its two tiles add to the word's code
	slot   [2 * MaxCells]uint8
	slots  int
	// padding is what the cells past a small board's last, which read as class 0, add to each code.
	padding [3]uint32
}

func newLens(x *index, p picture, r *rules, labels labelling) *lens {
	l, radix := &lens{index: x, slot: r.slot, slots: p.slots()}, uint32(p.classes())
	for pair := range 256 {
		low, high := uint32(labels[pair%16]), uint32(labels[pair/16])
		l.digits[0][pair] = low + high*radix
		l.digits[1][pair] = (low + high*radix) * radix * radix
		l.digits[2][pair] = low * radix * radix * radix * radix
	}
	for at := p.size.Cells() - 1; at < 3*wordTiles; at++ {
		weight := uint32(labels[0])
		for range at % wordTiles {
			weight *= radix
		}
		l.padding[at/wordTiles] += weight
	}
	return l
}

func (l *lens) code(word uint64) uint32 {
	return l.digits[0][byte(word)] + l.digits[1][byte(word>>8)] + l.digits[2][byte(word>>16)]
}

// locate finds the entry of each node. It is apart from reading them so that the reads' cache misses overlap.
func (l *lens) locate(entries []int, nodes []node) []int {
	entries = entries[:0]
	for _, n := range nodes {
		order := n.order()
		a := l.words[0][l.code(order)-l.padding[0]]
		b := l.words[1][l.code(order>>wordBits)-l.padding[1]]
		c := l.words[2][l.code(order>>(2*wordBits))-l.padding[2]]
		rank := int(l.firsts[int(a.kind)*l.middles+int(b.kind)]) + (int(a.rank)*int(b.count)+int(b.rank))*int(c.count) + int(c.rank)
		entries = append(entries, rank*l.slots+int(l.slot[n.blank%(2*MaxCells)]))
	}
	return entries
}
