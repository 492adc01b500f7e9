package pattern

import "golang.org/x/sys/cpu"

func fastestPull() pullFunc {
	if x := &cpu.X86; x.HasAVX512BW && x.HasAVX512BITALG {
		return pullVector
	}
	return pullPortable
}

// pullVector is in pull_amd64.s, which internal/asmgen writes.
//
//go:noescape
func pullVector(sum []uint64, sources []source, r *reorderings)
