package cache

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	// DiskCap is the most bytes of tables that the folder keeps.
	DiskCap = 4 << 30

	suffix  = ".table"
	partial = ".partial"
	// A partial file this old was left by a process that died.
	abandoned = 10 * time.Minute
)

// A File is a table on disk.
type File struct {
	Name    string
	Size    int64
	LastUse time.Time
}

// Dir is the folder on disk, or empty if there is none.
func (s *Store) Dir() string { return s.dir }

func (s *Store) path(name string) string { return filepath.Join(s.dir, name+suffix) }

func (s *Store) onDisk(name string) bool {
	_, err := os.Stat(s.path(name))
	return s.dir != "" && err == nil
}

func (s *Store) load(ctx context.Context, name string) ([]byte, error) {
	if s.dir == "" {
		return nil, fs.ErrNotExist
	}
	data, err := s.read(ctx, name)
	if err == nil {
		_ = os.Chtimes(s.path(name), time.Time{}, time.Now()) // only orders evictions
	}
	return data, err
}

// save stores a table if it can. A read-only or full disk only costs the cache.
func (s *Store) save(name string, data []byte) {
	if s.dir == "" {
		return
	}
	_ = s.trim(DiskCap - int64(len(data)))
	s.Warn(s.write(name, data))
}

// Warn records a failure to write to the disk, if err is one and is the first.
func (s *Store) Warn(err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.warning = cmp.Or(s.warning, err)
}

// Warning returns the first failure to write to the disk.
func (s *Store) Warning() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.warning
}

// list returns the files whose names end in ending, without it, in order of name.
func (s *Store) list(ending string) (files []File, err error) {
	entries, err := os.ReadDir(s.dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		if name, ours := strings.CutSuffix(entry.Name(), ending); ours {
			if info, err := entry.Info(); err == nil {
				files = append(files, File{name, info.Size(), info.ModTime()})
			}
		}
	}
	return files, err
}

// Files lists the tables on disk.
func (s *Store) Files() ([]File, error) { return s.list(suffix) }

// Verify reads a table's file, and says what is wrong with it.
func (s *Store) Verify(ctx context.Context, name string) error {
	data, err := s.read(ctx, name)
	if err == nil {
		s.Free(data)
	}
	return err
}

// Clear deletes the tables on disk, and nothing else in the folder.
func (s *Store) Clear() error { return s.trim(-1) }

// trim deletes abandoned files, and the least recently used tables until the rest fit in size bytes.
func (s *Store) trim(size int64) error {
	partials, _ := s.list(partial) // Files reports the same error
	for _, f := range partials {
		if strings.Contains(f.Name, suffix+".") && time.Since(f.LastUse) > abandoned {
			_ = os.Remove(filepath.Join(s.dir, f.Name+partial)) // another process may be first
		}
	}
	files, err := s.Files()
	slices.SortFunc(files, func(a, b File) int { return b.LastUse.Compare(a.LastUse) })
	for _, f := range files {
		if size -= f.Size; size < 0 {
			if failed := os.Remove(s.path(f.Name)); !errors.Is(failed, fs.ErrNotExist) {
				err = errors.Join(err, failed)
			}
		}
	}
	return err
}
