//go:build unix

package cache

import "golang.org/x/sys/unix"

// mapPages keeps tables off the Go heap, where they would double the garbage collector's headroom.
func mapPages(size int) ([]byte, error) {
	pages, err := unix.Mmap(-1, 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err == nil {
		adviseHuge(pages)
	}
	return pages, err
}

func unmapPages(pages []byte) { _ = unix.Munmap(pages) } // fails only for what was never mapped
