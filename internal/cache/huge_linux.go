package cache

import "golang.org/x/sys/unix"

// adviseHuge asks for huge pages: with small ones, nearly every lookup also misses the TLB.
func adviseHuge(pages []byte) { _ = unix.Madvise(pages, unix.MADV_HUGEPAGE) } // only a hint
