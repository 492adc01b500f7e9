package kernel

import (
	"math/bits"
	"unsafe"
)

// The steps in Go. They avoid branches on a node's contents, which no processor can predict.

func portableSteps() steps { return steps{generate, locate, filter, store} }

func generate(t *Tree, c *Children, n int) {
	c.n = 0
	tiles := c.parents[tilePlanes:][:t.tiles]
	var homeAt [256]uint8
	for lane := range min(n, lanes) {
		allowed := c.parents[allowedPlane][lane] & 15
		if allowed == 0 {
			continue
		}
		for p := range tiles {
			homeAt[tiles[p][lane]] = uint8(t.homes[p])
		}
		for ; allowed != 0; allowed &= allowed - 1 {
			i, move := uint8(c.n), bits.TrailingZeros8(allowed)&3
			blank := c.parents[blankPlane][lane] + t.offsets[move]
			c.code[i], c.tile[i], c.blank[i] = uint8(4*lane+move), homeAt[blank], blank
			c.budget[i], c.detours[i] = c.parents[budgetPlane][lane], 0
			c.n++
		}
	}
}

func filter(l *lens, c *Children) {
	slack, up, kept := &c.parents[l.at+slackPlane], &c.parents[l.at+upPlane], 0
	for i, code := range c.code[:c.n] {
		lane, budget := code>>2, c.budget[i]
		downhill := nonzero(*c.entry[i]&c.mask[i]) ^ nonzero(up[lane]&l.partBit[c.tile[i]%lanes])
		detour := downhill ^ uint8(l.toward&1)
		c.budget[i] -= detour & nonzero(budget^Unlimited)
		c.detours[i] |= l.bit & -detour
		c.Copy(kept, i)
		kept += int(detour ^ 1 | nonzero(min(slack[lane], budget)))
	}
	c.n = kept
}

// nonzero is 1 or 0, without a branch that would be mispredicted half the time.
func nonzero(b uint8) uint8 { return uint8((uint32(b) + 255) >> 8) }

func store(t *Tree, c *Children, from int, to *plane, mask uint64) (atTarget, atHalf uint64) {
	children, first := block(unsafe.Slice(to, t.planes())), bits.TrailingZeros64(mask)
	codes, pages := c.code[from:][:bits.OnesCount64(mask)], uint8(0)
	for _, code := range codes {
		pages = max(pages, c.parents[pagePlane][code>>2])
	}
	inherit(children[pagePlane:t.pathAt+int(pages)], c.parents[pagePlane:], codes, first)
	for v := range t.lenses {
		l := &t.lenses[v]
		slack, up, parity, away := &children[l.at+slackPlane], &children[l.at+upPlane], &children[l.at+parityPlane], uint8(^l.toward&1)
		for n := range codes {
			i, lane := uint8(from+n), uint(first+n)%lanes
			detour, partBit := nonzero(c.detours[i]&l.bit), l.partBit[c.tile[i]%lanes]
			slack[lane] -= detour
			up[lane] ^= partBit & (parity[lane] ^ -(detour ^ away))
			parity[lane] ^= partBit
		}
	}
	for n, code := range codes {
		i, lane := uint8(from+n), uint(first+n)%lanes
		children[t.planeOf[c.tile[i]%32]][lane] = children[blankPlane][lane]
		children[blankPlane][lane], children[budgetPlane][lane] = c.blank[i], c.budget[i]
		page, phase, recent := children[pagePlane][lane], children[phasePlane][lane]+64, children[recentPlane][lane]<<2|code&3
		children[t.pathAt+int(page)][lane] = recent
		page += 1 - nonzero(phase)
		children[recentPlane][lane], children[phasePlane][lane], children[pagePlane][lane] = recent, phase, page
		// The first view looks ahead, and this says that its estimate is zero.
		if children.depth(int(lane))+2*int(children[t.lenses[0].at+slackPlane][lane]) == t.limits.Length {
			atTarget |= 1 << lane
		}
		if (page^t.halfPage)|(phase^t.halfPhase) == 0 {
			atHalf |= 1 << lane
		}
	}
	return atTarget, atHalf
}

// inherit copies each child's parent to the child's lane, counted from first.
func inherit(children, parents block, codes []uint8, first int) {
	p := 0
	for ; p+4 <= len(children); p += 4 { // four planes at a time, to spare loop overhead
		to, from := (*[4]plane)(children[p:]), (*[4]plane)(parents[p:])
		for n, code := range codes {
			lane, parent := uint(first+n)%lanes, code>>2
			to[0][lane], to[1][lane], to[2][lane], to[3][lane] = from[0][parent], from[1][parent], from[2][parent], from[3][parent]
		}
	}
	for ; p < len(children); p++ {
		for n, code := range codes {
			children[p][uint(first+n)%lanes] = parents[p][code>>2]
		}
	}
}
