package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
	"github.com/taquin/taquin/internal/pattern"
)

// locates writes the twin of kernel.locate, for parts of up to six tiles and of up to eight.
func (a asm) locates() {
	masks := a.table("bitMasks", func(lane int) int { return 1 << (lane % 8) })
	var binomials [pattern.MaxTiles][2]Mem
	for i := 1; i < pattern.MaxTiles; i++ {
		for half := range 2 {
			binomials[i][half] = a.table(fmt.Sprint("binomials", i, "half", half), func(lane int) int {
				return int(pattern.RankOf(i, uint8(16*half+lane/4)) >> (lane % 4 * 8))
			})
		}
	}
	for _, tiles := range []int{6, 8} {
		a.begin(fmt.Sprint("locateVector", tiles), "func(l, c *byte)")
		l, c := a.arg("l"), a.arg("c")
		n := a.word(field(c, "Children_n"))
		a.loop("children", n, lanes, func(i reg.GPVirtual) {
			cells := a.gatherCells(l, c, i, tiles)
			bit, pairs := a.sortCells(cells)
			a.VMOVDQU8(a.pick(masks, bit), child(c, "mask", i))
			a.widen(c, i, cells, bit, pairs, binomials)
		})
		a.address(l, c, n)
		a.end()
	}
}

// gatherCells returns the cells of the tiles of the part that each child moves, in its table's frame.
// It stores the part, and the shift that finds the blank's region in the set's word.
func (a asm) gatherCells(l, c reg.Register, i reg.GPVirtual, tiles int) []reg.VecVirtual {
	parents, parent := a.word(field(c, "Children_parents")), a.parentOf(child(c, "code", i))
	part := a.pick(field(l, "lens_partOf"), a.load(child(c, "tile", i)))
	a.VMOVDQU8(part, child(c, "part", i))
	from, to := a.load(child(c, "blank", i)), a.pick(plane(parents, "blankPlane"), parent)
	cells, minusOne := []reg.VecVirtual{a.splat(pattern.Absent)}, a.splat(255)
	for len(cells) < tiles {
		cells = append(cells, a.load(cells[0]))
	}
	offset := a.counter()
	a.loop("part", field(l, "lens_parts"), 1, func(p reg.GPVirtual) {
		own, image := a.test(a.VPTESTNMB, part, part), a.load(field(l, "lens_images").Idx(offset, 2))
		a.VPADDB(minusOne, part, part)
		a.VPERMB(image, from, own, from)
		a.VPERMB(image, to, own, to)
		count := a.word(field(l, "lens_tiles").Idx(p, 8))
		for j, cell := range cells {
			a.CMPQ(count, U8(j))
			a.JEQ(LabelRef("nextPart"))
			at := a.GP64()
			a.MOVL(field(l, "lens_planes").Idx(offset, 1).Offset(4*j), at.As32())
			a.VPERMB(image, a.pick(Mem{Base: parents, Index: at, Scale: 1}, parent), own, cell)
		}
		a.Label("nextPart")
		a.ADDQ(U8(4*pattern.MaxTiles), offset)
	})
	free := a.into(a.VPADDB, from, a.splat(pattern.RowBits/2))
	for _, cell := range cells {
		a.VMOVDQU8(to, a.test(a.VPCMPEQB, cell, from), cell)
		a.VPADDB(minusOne, free, a.test(a.VPCMPUB, less, from, cell), free)
	}
	a.VMOVDQU8(a.into(a.VPADDB, free, free), child(c, "shift", i))
	return cells
}

// sortCells sorts by insertion, and counts on the way the order's bit within its pair of words, and
// that pair. The pair comes in two sums, since it can pass 255: the eighth tile's is not yet weighted.
func (a asm) sortCells(cells []reg.VecVirtual) (bit reg.VecVirtual, pairs []reg.VecVirtual) {
	bit, pairs = a.splat(0), []reg.VecVirtual{a.splat(0)}
	for i := 1; i < len(cells); i++ {
		sum, weight := bit, pattern.OrderWeight(i)
		if i == pattern.MaxTiles-1 {
			pairs = append(pairs, a.splat(0))
			sum, weight = pairs[1], 1
		} else if i >= pattern.InWord {
			sum, weight = pairs[0], weight/128
		}
		step := a.splat(weight)
		for j := range i {
			a.VPADDB(step, sum, a.test(a.VPCMPUB, less, cells[j], cells[i]), sum)
			cells[j], cells[i] = a.into(a.VPMINUB, cells[j], cells[i]), a.into(a.VPMAXUB, cells[j], cells[i])
		}
	}
	return bit, pairs
}

// widen stores each child's set rank and byte offset, which need more than a byte, 16 children at a time.
func (a asm) widen(c reg.Register, i reg.GPVirtual, cells []reg.VecVirtual, bit reg.VecVirtual, pairs []reg.VecVirtual, binomials [pattern.MaxTiles][2]Mem) {
	spilled := append([]reg.VecVirtual{a.into(a.VPANDD, a.into(a.VPSRLW, U8(3), bit), a.splat(15))}, append(cells, pairs...)...)
	for p, v := range spilled {
		a.VMOVDQU8(v, field(c, "Children_spill").Offset(lanes*p))
	}
	for quarter := range 4 {
		wide := func(p int) reg.VecVirtual {
			return a.into(a.VPMOVZXBD, field(c, "Children_spill").Offset(lanes*p+16*quarter))
		}
		rank := wide(1)
		for j := 1; j < len(cells); j++ {
			term := wide(1 + j)
			a.VPERMI2D(binomials[j][1], a.load(binomials[j][0]), term)
			a.VPADDD(term, rank, rank)
		}
		pair := wide(1 + len(cells))
		if len(pairs) > 1 {
			weight := a.GP32()
			a.MOVL(U32(pattern.OrderWeight(pattern.MaxTiles-1)/128), weight)
			a.VPADDD(a.into(a.VPMULLW, wide(2+len(cells)), a.into(a.VPBROADCASTD, weight)), pair, pair)
		}
		a.VMOVDQU8(rank, field(c, "Children_set").Idx(i, 4).Offset(lanes*quarter))
		a.VMOVDQU8(a.into(a.VPADDD, a.into(a.VPSLLD, U8(4), pair), wide(0)), field(c, "Children_offset").Idx(i, 4).Offset(lanes*quarter))
	}
}

// address finds each child's row, and prefetches its entry.
func (a asm) address(l, c reg.Register, n reg.GPVirtual) {
	a.loop("address", n, 1, func(i reg.GPVirtual) {
		part, set, region, offset := a.GP64(), a.GP64(), a.GP64(), a.GP64()
		a.MOVBLZX(child(c, "part", i), part.As32())
		a.MOVL(field(c, "Children_set").Idx(i, 4), set.As32())
		a.MOVQ(Mem{Base: a.word(field(l, "lens_sets").Idx(part, 8)), Index: set, Scale: 8}, set)
		a.MOVBLZX(child(c, "shift", i), region.As32())
		a.SHRXQ(region, set, region)
		a.ANDL(U8(3), region.As32())
		a.ANDL(U32(1<<pattern.RowBits-1), set.As32())
		a.ADDL(region.As32(), set.As32())
		a.IMULQ(field(l, "lens_rowBytes").Idx(part, 8), set)
		a.MOVL(field(c, "Children_offset").Idx(i, 4), offset.As32())
		a.ADDQ(field(l, "lens_bits").Idx(part, 8), offset)
		a.ADDQ(offset, set)
		a.PREFETCHT0(Mem{Base: set})
		a.MOVQ(set, field(c, "Children_entry").Idx(i, 8))
	})
}
