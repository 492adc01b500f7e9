// Package cache keeps tables: in memory within a limit, and on disk between runs.
// A table is named bytes that can be built again, so no failure of the disk is an error.
package cache

import (
	"context"
	"sync"

	"github.com/taquin/taquin/internal/search"
)

// A Store holds the tables of one Solver. It is safe for concurrent use.
type Store struct {
	dir   string
	crew  *search.Crew
	limit func() int64

	mu      sync.Mutex
	tables  map[string]*table
	used    int64
	clock   int64
	warning error
}

type table struct {
	name    string
	ready   chan struct{} // closed once data is set, or has failed to be
	data    []byte
	users   int
	lastUse int64
}

// New returns a store that writes to dir, unless that is empty. A limit of zero means a safe share of the machine.
func New(dir string, limit int64, crew *search.Crew) *Store {
	s := &Store{dir: dir, crew: crew, tables: map[string]*table{}, limit: func() int64 { return limit }}
	if limit <= 0 {
		s.limit = sync.OnceValue(SafeShare) // it reads several files, which a tiny board should not wait for
	}
	return s
}

// Crew returns the threads that load and build tables.
func (s *Store) Crew() *search.Crew { return s.crew }

// DropIdle frees every table that no lease holds.
func (s *Store) DropIdle() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, t := range s.tables {
		if t.users == 0 {
			s.drop(t)
		}
	}
}

func (s *Store) drop(t *table) {
	delete(s.tables, t.name)
	unmapPages(t.data)
	s.used -= int64(len(t.data))
}

// Place is where a table would come from.
type Place int

// The places, cheapest first.
const (
	InMemory Place = iota
	OnDisk
	Unbuilt
)

// Find says where the table with this name would come from.
func (s *Store) Find(name string) Place {
	s.mu.Lock()
	t := s.tables[name]
	loaded := t != nil && t.data != nil
	s.mu.Unlock()
	switch {
	case loaded:
		return InMemory
	case s.onDisk(name):
		return OnDisk
	}
	return Unbuilt
}

// A Lease keeps the tables that one search uses in memory. It is not safe for concurrent use.
type Lease struct {
	*Store
	// Status shows the progress of builds.
	Status *search.Status
	held   []*table
}

// Lease starts an empty lease, which the caller must release.
func (s *Store) Lease(status *search.Status) *Lease { return &Lease{Store: s, Status: status} }

// Get returns a table from memory or disk, or else from build, which must take
// its result from Alloc. The name must change whenever the contents would.
func (l *Lease) Get(ctx context.Context, name string, build func() ([]byte, error)) ([]byte, error) {
	for {
		t, first := l.join(name)
		var err error
		if first {
			err = l.fill(ctx, t, build)
		} else {
			err = l.await(ctx, t)
		}
		if err == nil && t.data != nil {
			l.held = append(l.held, t)
			return t.data, nil
		}
		l.leave(t)
		if err != nil {
			return nil, err
		}
		// The search that was building it gave up; this one takes over.
	}
}

// Release lets the store drop the lease's tables. They must not be read afterwards.
func (l *Lease) Release() {
	l.leave(l.held...)
	l.held = nil
}

func (s *Store) join(name string) (t *table, first bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if t = s.tables[name]; t == nil {
		t, first = &table{name: name, ready: make(chan struct{})}, true
		s.tables[name] = t
	}
	t.users++
	return t, first
}

func (s *Store) leave(tables ...*table) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.clock++
	for _, t := range tables {
		t.users, t.lastUse = t.users-1, s.clock
	}
}

func (s *Store) fill(ctx context.Context, t *table, build func() ([]byte, error)) error {
	data, err := s.load(ctx, t.name)
	if err != nil && ctx.Err() != nil {
		err = ctx.Err()
	} else if err != nil {
		if data, err = build(); err == nil {
			s.save(t.name, data)
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if t.data = data; err != nil {
		delete(s.tables, t.name)
	}
	close(t.ready)
	return err
}

// await lends the caller's thread to whoever is building the table.
func (s *Store) await(ctx context.Context, t *table) error {
	select {
	case <-t.ready:
		return nil
	default:
	}
	s.crew.Leave()
	defer s.crew.Enter()
	select {
	case <-t.ready:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
