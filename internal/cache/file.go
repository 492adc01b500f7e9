package cache

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
)

// What can be wrong with a table's file.
var (
	ErrForeign  = errors.New("not the table that its name says")
	ErrVersion  = errors.New("written in another format version")
	ErrSize     = errors.New("truncated or overlong")
	ErrChecksum = errors.New("damaged: the checksum is wrong")
)

const (
	magic   = "TAQUINTB"
	version = 1
	// Chunks are read and summed side by side, each while it is still in the processor's cache.
	chunkSize = 2 << 20
)

// A header starts each file, in little-endian order. The table's bytes follow.
type header struct {
	Magic    [8]byte
	Version  uint32
	Checksum uint32 // the CRC-32 of the chunks' CRC-32s
	Size     int64
	Name     [104]byte
}

func headerFor(name string, size int64) header {
	h := header{Magic: [8]byte([]byte(magic)), Version: version, Size: size}
	copy(h.Name[:], name)
	return h
}

// checksum sums the data, after calling prepare on each chunk.
func (s *Store) checksum(data []byte, prepare func(chunk []byte, offset int) error) (uint32, error) {
	chunks := slices.Collect(slices.Chunk(data, chunkSize))
	sums, errs := make([]byte, 4*len(chunks)), make([]error, len(chunks))
	s.crew.Each(len(chunks), func(_, i int) bool {
		errs[i] = prepare(chunks[i], i*chunkSize)
		binary.LittleEndian.PutUint32(sums[4*i:], crc32.ChecksumIEEE(chunks[i]))
		return errs[i] == nil
	})
	return crc32.ChecksumIEEE(sums), errors.Join(errs...)
}

// read copies the file into memory. A mapping would let a later change to the file corrupt a search.
func (s *Store) read(ctx context.Context, name string) ([]byte, error) {
	file, err := os.Open(s.path(name))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	var h header
	start := int64(binary.Size(h))
	want := headerFor(name, info.Size()-start)
	switch err := binary.Read(file, binary.LittleEndian, &h); {
	case err != nil || h.Magic != want.Magic:
		return nil, ErrForeign
	case h.Version != want.Version:
		return nil, ErrVersion
	case h.Name != want.Name:
		return nil, ErrForeign
	case h.Size != want.Size || h.Size == 0:
		return nil, ErrSize
	}
	data, err := s.Alloc(int(h.Size))
	if err != nil {
		return nil, err
	}
	sum, err := s.checksum(data, func(chunk []byte, offset int) error {
		_, err := file.ReadAt(chunk, start+int64(offset))
		return cmp.Or(err, ctx.Err())
	})
	if err == nil && sum != h.Checksum {
		err = ErrChecksum
	}
	if err != nil {
		s.Free(data)
		return nil, err
	}
	return data, nil
}

// write needs no sync: a file that a crash leaves incomplete fails its checksum.
func (s *Store) write(name string, data []byte) error {
	return WriteFile(s.path(name), func(file *os.File) (err error) {
		h := headerFor(name, int64(len(data)))
		h.Checksum, err = s.checksum(data, func(chunk []byte, offset int) error {
			_, err := file.WriteAt(chunk, int64(binary.Size(h)+offset))
			return err
		})
		return errors.Join(err, binary.Write(file, binary.LittleEndian, h))
	})
}

// WriteFile replaces a file atomically, making its folder if need be: readers find the old contents or the new.
func WriteFile(path string, fill func(*os.File) error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*"+partial)
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	if err := errors.Join(fill(file), file.Chmod(0o644), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}
