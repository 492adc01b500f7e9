package cache

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/taquin/taquin/internal/search"
)

const tableSize = chunkSize + 1000

func newStore(dir string, limit int64) *Store { return New(dir, limit, search.NewCrew(2)) }

// get checks the contents of a table, and reports whether it had to be built.
func get(t *testing.T, s *Store, name string) (built bool) {
	t.Helper()
	lease := s.Lease(new(search.Status))
	defer lease.Release()
	want := bytes.Repeat([]byte(name), tableSize)[:tableSize]
	got, err := lease.Get(t.Context(), name, func() ([]byte, error) {
		built = true
		data, err := s.Alloc(tableSize)
		copy(data, want)
		return data, err
	})
	if err != nil || !bytes.Equal(got, want) {
		t.Errorf("table %s is wrong (error: %v)", name, err)
	}
	return built
}

func TestAFaultyFileIsNamedAndRebuilt(t *testing.T) {
	flip := func(at int) func(own, _ []byte) []byte {
		return func(own, _ []byte) []byte {
			own[at] ^= 4
			return own
		}
	}
	for name, c := range map[string]struct {
		spoil func(own, other []byte) []byte
		want  error
	}{
		"magic":        {flip(0), ErrForeign},
		"version":      {flip(8), ErrVersion},
		"checksum":     {flip(12), ErrChecksum},
		"size":         {flip(20), ErrSize},
		"first chunk":  {flip(5000), ErrChecksum},
		"second chunk": {flip(chunkSize + 500), ErrChecksum},
		"truncated":    {func(own, _ []byte) []byte { return own[:len(own)-1] }, ErrSize},
		"empty":        {func(_, _ []byte) []byte { return nil }, ErrForeign},
		"renamed":      {func(_, other []byte) []byte { return other }, ErrForeign},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStore(t.TempDir(), 0)
			get(t, s, "a")
			get(t, s, "b")
			s.DropIdle()
			own, _ := os.ReadFile(s.path("a"))
			other, _ := os.ReadFile(s.path("b"))
			if err := os.WriteFile(s.path("a"), c.spoil(own, other), 0o644); err != nil {
				t.Fatal(err)
			}
			if err := s.Verify(t.Context(), "a"); !errors.Is(err, c.want) {
				t.Errorf("got %v, want %v", err, c.want)
			}
			if !get(t, s, "a") || get(t, s, "b") || s.Verify(t.Context(), "a") != nil {
				t.Error("the faulty table, and only that, should be built and saved again")
			}
		})
	}
}

func TestAnUnwritableFolderOnlyCostsTheCache(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o644); err != nil {
		t.Fatal(err)
	}
	s := newStore(filepath.Join(file, "cache"), 0)
	if !get(t, s, "a") || get(t, s, "a") || s.Warning() == nil {
		t.Errorf("the table should be built once, with a warning; got %v", s.Warning())
	}
}

func TestStoresShareAFolder(t *testing.T) {
	dir := t.TempDir()
	var all sync.WaitGroup
	for range 4 {
		s := newStore(dir, 0)
		var builds atomic.Int32
		for range 4 {
			all.Go(func() {
				if get(t, s, "a") && builds.Add(1) > 1 {
					t.Error("one store built a table twice")
				}
			})
		}
	}
	all.Wait()
	if entries, _ := os.ReadDir(dir); len(entries) != 1 || get(t, newStore(dir, 0), "a") {
		t.Errorf("want one sound file, have %v", entries)
	}
}

func TestTheLimitDropsIdleTablesAndKeepsHeldOnes(t *testing.T) {
	s := newStore("", 2*tableSize)
	get(t, s, "a")
	get(t, s, "b")
	get(t, s, "a")
	get(t, s, "c")
	if s.Find("a") != InMemory || s.Find("b") != Unbuilt {
		t.Error("the least recently used table should go")
	}
	lease := s.Lease(new(search.Status))
	if _, err := lease.Get(t.Context(), "a", nil); err != nil {
		t.Fatal(err)
	}
	if err := s.Reserve(tableSize + 1); !errors.Is(err, ErrNoRoom) {
		t.Errorf("got %v while a table is held", err)
	}
	lease.Release()
	if err := s.Reserve(2 * tableSize); err != nil {
		t.Error(err)
	}
}

func TestAWaiterTakesOverACancelledBuild(t *testing.T) {
	s := newStore("", 0)
	var waiter sync.WaitGroup
	_, err := s.Lease(new(search.Status)).Get(t.Context(), "a", func() ([]byte, error) {
		waiter.Go(func() {
			if !get(t, s, "a") {
				t.Error("nobody built the table")
			}
		})
		time.Sleep(10 * time.Millisecond) // lets it join; the outcome is the same if it has not
		return nil, context.Canceled
	})
	if waiter.Wait(); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestTrimKeepsTheNewestTablesAndOtherPeoplesFiles(t *testing.T) {
	s := newStore(t.TempDir(), 0)
	get(t, s, "new")
	get(t, s, "old")
	for _, name := range []string{"notes.txt", "film.partial", "dead.table.1.partial", "old.table"} {
		path, long := filepath.Join(s.dir, name), time.Now().Add(-time.Hour)
		file, err := os.OpenFile(path, os.O_CREATE|os.O_WRONLY, 0o644)
		if err = errors.Join(err, file.Close(), os.Chtimes(path, long, long)); err != nil {
			t.Fatal(err)
		}
	}
	left := func() (names string) {
		entries, _ := os.ReadDir(s.dir)
		for _, entry := range entries {
			names += entry.Name() + " "
		}
		return names
	}
	if err := s.trim(tableSize * 3 / 2); err != nil || left() != "film.partial new.table notes.txt " {
		t.Errorf("after trim: %s(error: %v)", left(), err)
	}
	if err := s.Clear(); err != nil || left() != "film.partial notes.txt " {
		t.Errorf("after clear: %s(error: %v)", left(), err)
	}
}
