package kernel

import (
	"golang.org/x/sys/cpu"
)

func fastestSteps() steps {
	if x := &cpu.X86; x.HasAVX512BW && x.HasAVX512CD && x.HasAVX512VL && x.HasAVX512VBMI && x.HasAVX512VBMI2 && x.HasBMI2 && x.HasPOPCNT {
		return steps{generateVector, locateVector, filterVector, storeVector}
	}
	return portableSteps()
}

func locateVector(l *lens, c *Children) {
	if l.largest <= 6 {
		locateVector6(l, c)
	} else {
		locateVector8(l, c)
	}
}

// These are in vector_amd64.s, which internal/asmgen writes.

//go:noescape
func generateVector(t *Tree, c *Children, n int)

//go:noescape
func locateVector6(l *lens, c *Children)

//go:noescape
func locateVector8(l *lens, c *Children)

//go:noescape
func filterVector(l *lens, c *Children)

//go:noescape
func storeVector(t *Tree, c *Children, from int, to *plane, mask uint64) (atTarget, atHalf uint64)

//go:noescape
func prefetch(entries **byte, n int)
