package main

import (
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// kernel writes the twins of the steps in kernel/portable.go. A vector holds one byte of each of 64 children.
func (a asm) kernel() {
	a.generate()
	a.locates()
	a.filter()
	a.store()
	a.prefetch()
}

// plane addresses a plane of a block, by the name of its constant.
func plane(block reg.Register, name string) Mem { return field(block, "(const_"+name+"*64)") }

// child addresses a field of the children from i on.
func child(c reg.Register, name string, i reg.Register) Mem {
	return field(c, "Children_"+name).Idx(i, 1)
}

// parentOf turns codes into lanes. The top two bits hold junk, which VPERMB ignores.
func (a asm) parentOf(code Op) reg.VecVirtual { return a.into(a.VPSRLW, U8(2), code) }

// pick looks each lane's index up in a table of 64 bytes.
func (a asm) pick(table, index Op) reg.VecVirtual { return a.into(a.VPERMB, table, index) }

// firstLanes returns a mask of n lanes, for n from 0 to 256.
func (a asm) firstLanes(n reg.GPVirtual) reg.OpmaskVirtual {
	bits, count, k := a.word(I32(-1)), a.word(U32(lanes)), a.K()
	a.CMPQ(n, count)
	a.CMOVQLT(n, count)
	a.BZHIQ(count, bits, bits)
	a.KMOVQ(bits, k)
	return k
}

// addCount adds the lanes set in a mask to n.
func (a asm) addCount(k reg.OpmaskVirtual, n reg.GPVirtual) {
	count := a.GP64()
	a.KMOVQ(k, count)
	a.POPCNTQ(count, count)
	a.ADDQ(count, n)
}

// eachTile runs body with each tile's home, and the offset of its plane from the first tile's.
func (a asm) eachTile(t reg.Register, body func(home reg.VecVirtual, offset reg.GPVirtual)) {
	offset := a.counter()
	a.loop("tile", field(t, "End_tiles"), 1, func(i reg.GPVirtual) {
		body(a.into(a.VPBROADCASTD, field(t, "End_homes").Idx(i, 4)), offset)
		a.ADDQ(U8(lanes), offset)
	})
}

func (a asm) generate() {
	codes := a.table("codes", func(lane int) int { return lane })
	moveBits := a.table("moveBits", func(lane int) int { return 1 << (lane % 4) })
	a.begin("generateVector", "func(t, c *byte, n int)")
	t, c := a.arg("t"), a.arg("c")
	parents, n := a.word(field(c, "Children_parents")), a.counter()
	allowed := a.ZMM()
	a.VMOVDQU8_Z(plane(parents, "allowedPlane"), a.firstLanes(a.word(a.arg("n"))), allowed)
	code, quarter := a.load(codes), a.splat(lanes)
	for range 4 {
		k, listed := a.test(a.VPTESTMB, moveBits, a.pick(allowed, a.parentOf(code))), a.ZMM()
		a.VPCOMPRESSB_Z(code, k, listed)
		a.VMOVDQU8(listed, child(c, "code", n))
		a.addCount(k, n)
		a.VPADDB(quarter, code, code)
	}
	a.MOVQ(n, field(c, "Children_n"))
	zero := a.splat(0)
	a.loop("children", n, lanes, func(i reg.GPVirtual) {
		code := a.load(child(c, "code", i))
		parent := a.parentOf(code)
		blank := a.into(a.VPADDB, a.pick(plane(parents, "blankPlane"), parent), a.pick(field(t, "End_offsets"), code))
		tile := a.load(zero)
		a.eachTile(t, func(home reg.VecVirtual, offset reg.GPVirtual) {
			a.VMOVDQU8(home, a.test(a.VPCMPEQB, a.pick(plane(parents, "tilePlanes").Idx(offset, 1), parent), blank), tile)
		})
		a.VMOVDQU8(tile, child(c, "tile", i))
		a.VMOVDQU8(blank, child(c, "blank", i))
		a.VMOVDQU8(a.pick(plane(parents, "budgetPlane"), parent), child(c, "budget", i))
		a.VMOVDQU8(zero, child(c, "detours", i))
	})
	a.end()
}

// viewPlanes returns the address of a view's first plane in a block.
func (a asm) viewPlanes(l, block reg.Register) reg.GPVirtual {
	at := a.word(field(l, "lens_at"))
	a.SHLQ(U8(6), at)
	a.ADDQ(block, at)
	return at
}

func (a asm) filter() {
	a.begin("filterVector", "func(l, c *byte)")
	l, c := a.arg("l"), a.arg("c")
	n, kept := a.word(field(c, "Children_n")), a.counter()
	// Scalar loads, because gathers are no faster on AMD and far slower on patched Intel processors.
	a.loop("read", n, 1, func(i reg.GPVirtual) {
		value := a.word(field(c, "Children_entry").Idx(i, 8))
		a.MOVBLZX(Mem{Base: value}, value.As32())
		a.MOVB(value.As8(), child(c, "value", i))
	})
	view, left := a.viewPlanes(l, a.word(field(c, "Children_parents"))), a.word(n)
	toward, unlimited, bit := a.K(), a.splat(255), a.into(a.VPBROADCASTB, field(l, "lens_bit"))
	a.KMOVQ(field(l, "lens_toward"), toward)
	a.loop("children", n, lanes, func(i reg.GPVirtual) {
		names, fields := []string{"code", "tile", "blank", "budget", "detours"}, map[string]reg.VecVirtual{}
		for _, name := range names {
			fields[name] = a.load(child(c, name, i))
		}
		parent, budget := a.parentOf(fields["code"]), fields["budget"]
		detour := a.test(a.VPTESTMB, child(c, "mask", i), a.load(child(c, "value", i)))
		a.KXORQ(a.test(a.VPTESTMB, a.pick(plane(view, "upPlane"), parent), a.pick(field(l, "lens_partBit"), fields["tile"])), detour, detour)
		a.KXORQ(toward, detour, detour)
		credit := a.into(a.VPMINUB, a.pick(plane(view, "slackPlane"), parent), budget)
		alive := a.K()
		a.KANDNQ(a.firstLanes(left), a.test(a.VPTESTNMB, credit, credit, detour), alive)
		a.VPADDB(unlimited, budget, a.test(a.VPCMPUB, notEqual, unlimited, budget, detour), budget)
		a.VPADDB(bit, fields["detours"], detour, fields["detours"])
		for _, name := range names {
			a.VPCOMPRESSB(fields[name], alive, fields[name])
			a.VMOVDQU8(fields[name], child(c, name, kept))
		}
		a.addCount(alive, kept)
		a.SUBQ(U8(lanes), left)
	})
	a.MOVQ(kept, field(c, "Children_n"))
	a.end()
}

// The predicates of VPCMPUB.
const (
	less     U8 = 1
	notEqual U8 = 4
)

func (a asm) store() {
	a.begin("storeVector", "func(t, c *byte, from int, to *byte, mask uint64) (atTarget, atHalf uint64)")
	t, c, from, to := a.arg("t"), a.arg("c"), a.arg("from"), a.arg("to")
	parents, mask := a.word(field(c, "Children_parents")), a.K()
	a.KMOVQ(a.arg("mask"), mask)
	spread := func(name string) reg.VecVirtual {
		v := a.load(child(c, name, from))
		a.VPEXPANDB(v, mask, v)
		return v
	}
	put := func(v reg.VecVirtual, at Mem) { a.VMOVDQU8(v, mask, at) }
	result := func(k reg.OpmaskVirtual, name string) {
		bits := a.GP64()
		a.KMOVQ(k, bits)
		a.Store(bits, a.Return(name))
	}
	code, tile, detours := spread("code"), spread("tile"), spread("detours")
	parent, minusOne := a.parentOf(code), a.splat(255)
	put(spread("blank"), plane(to, "blankPlane"))
	put(spread("budget"), plane(to, "budgetPlane"))

	a.Comment("Tiles")
	blank, misplaced := a.pick(plane(parents, "blankPlane"), parent), a.splat(0)
	a.eachTile(t, func(home reg.VecVirtual, offset reg.GPVirtual) {
		cell := a.pick(plane(parents, "tilePlanes").Idx(offset, 1), parent)
		a.VMOVDQU8(blank, a.test(a.VPCMPEQB, home, tile), cell)
		put(cell, plane(to, "tilePlanes").Idx(offset, 1))
		a.VPTERNLOGD(U8(0xf6), home, cell, misplaced) // misplaced |= cell ^ home
	})
	result(a.test(a.VPTESTNMB, misplaced, misplaced, mask), "atTarget")

	a.Comment("Views")
	l := a.word(field(t, "End_lenses"))
	a.loop("view", field(t, "End_lenses").Offset(8), 1, func(reg.GPVirtual) {
		old, next := a.viewPlanes(l, parents), a.viewPlanes(l, to)
		detour, slack := a.test(a.VPTESTMB, a.into(a.VPBROADCASTB, field(l, "lens_bit")), detours), a.pick(plane(old, "slackPlane"), parent)
		a.VPADDB(minusOne, slack, detour, slack)
		put(slack, plane(next, "slackPlane"))
		uphill, flip := a.K(), a.ZMM()
		a.KMOVQ(field(l, "lens_toward"), uphill)
		a.KXNORQ(detour, uphill, uphill)
		a.VPMOVM2B(uphill, flip)
		partBit, parity := a.pick(field(l, "lens_partBit"), tile), a.pick(plane(old, "parityPlane"), parent)
		a.VPTERNLOGD(U8(0x28), partBit, parity, flip) // flip = (flip ^ parity) & partBit
		put(a.into(a.VPXORD, flip, a.pick(plane(old, "upPlane"), parent)), plane(next, "upPlane"))
		put(a.into(a.VPXORD, partBit, parity), plane(next, "parityPlane"))
		a.LEAQ(field(l, "lens__size"), l)
	})

	a.Comment("Depth and path")
	page, recent := a.pick(plane(parents, "pagePlane"), parent), a.pick(plane(parents, "recentPlane"), parent)
	phase, nextPage := a.into(a.VPADDB, a.splat(64), a.pick(plane(parents, "phasePlane"), parent)), a.load(page)
	a.VPSUBB(minusOne, page, a.test(a.VPTESTNMB, phase, phase), nextPage)
	a.VPSLLW(U8(2), recent, recent)
	a.VPTERNLOGD(U8(0xd8), a.splat(3), code, recent) // the low two bits come from code
	put(phase, plane(to, "phasePlane"))
	put(nextPage, plane(to, "pagePlane"))
	put(recent, plane(to, "recentPlane"))
	halfPage := a.test(a.VPCMPEQB, a.into(a.VPBROADCASTB, field(t, "Tree_halfPage")), nextPage, mask)
	result(a.test(a.VPCMPEQB, a.into(a.VPBROADCASTB, field(t, "Tree_halfPhase")), phase, halfPage), "atHalf")
	offset := a.word(field(t, "End_pathAt"))
	a.SHLQ(U8(6), offset)
	a.Label("page") // until every lane has written its last page
	moves, last := a.pick(Mem{Base: parents, Index: offset, Scale: 1}, parent), a.test(a.VPTESTNMB, page, page)
	a.VMOVDQU8(recent, last, moves)
	put(moves, Mem{Base: to, Index: offset, Scale: 1})
	a.VPADDB(minusOne, page, page)
	a.ADDQ(U8(lanes), offset)
	a.KANDNQ(mask, last, mask)
	a.KORTESTQ(mask, mask)
	a.JNE(LabelRef("page"))
	a.end()
}

func (a asm) prefetch() {
	a.begin("prefetch", "func(entries *byte, n int)")
	entries := a.arg("entries")
	a.loop("entry", a.arg("n"), 1, func(i reg.GPVirtual) {
		a.PREFETCHT0(Mem{Base: a.word(Mem{Base: entries, Index: i, Scale: 8})})
	})
	a.RET()
}
