package main

import (
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// pull is the twin of pattern.pullPortable. One instruction shuffles the bits of a word.
func (a asm) pull() {
	a.begin("pullVector", "func(sum []uint64, sources []struct{ words, steps *byte }, r *byte)")
	sum, words := a.Load(a.Param("sum").Base(), a.GP64()), a.Load(a.Param("sum").Len(), a.GP64())
	sources, size := a.Load(a.Param("sources").Base(), a.GP64()), a.Load(a.Param("sources").Len(), a.GP64())
	a.SHLQ(U8(4), size)
	r := a.arg("r")
	a.loop("clear", words, 2, func(i reg.GPVirtual) {
		a.MOVQ(U32(0), Mem{Base: sum, Index: i, Scale: 8})
		a.MOVQ(U32(0), Mem{Base: sum, Index: i, Scale: 8, Disp: 8})
	})
	a.loop("source", size, 16, func(s reg.GPVirtual) {
		row, steps := a.word(field(sources, "source_words").Idx(s, 1)), a.word(field(sources, "source_steps").Idx(s, 1))
		pairs := func(label string, fetch func(i reg.GPVirtual, second int) reg.GPVirtual) {
			a.loop(label, words, 2, func(i reg.GPVirtual) {
				for second := range 2 {
					a.ORQ(fetch(i, second), Mem{Base: sum, Index: i, Scale: 8, Disp: 8 * second})
				}
			})
		}
		a.TESTQ(steps, steps)
		a.JNE(LabelRef("reorder"))
		pairs("straight", func(i reg.GPVirtual, second int) reg.GPVirtual {
			return a.word(Mem{Base: row, Index: i, Scale: 8, Disp: 8 * second})
		})
		a.JMP(LabelRef("next"))
		a.Label("reorder")
		pairs("shuffled", func(i reg.GPVirtual, second int) reg.GPVirtual {
			word, shuffle := a.GP64(), a.GP64()
			a.MOVWQZX(field(steps, "step_word").Idx(i, 4).Offset(4*second), word)
			a.MOVWQZX(field(steps, "step_shuffle").Idx(i, 4).Offset(4*second), shuffle)
			a.SHLQ(U8(6), shuffle)
			bits := a.into(a.VPBROADCASTQ, Mem{Base: row, Index: word, Scale: 8})
			a.KMOVQ(a.test(a.VPSHUFBITQMB, field(r, "reorderings_shuffles").Idx(shuffle, 1), bits), word)
			return word
		})
		a.Label("next")
	})
	a.end()
}
