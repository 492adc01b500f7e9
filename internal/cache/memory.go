package cache

import (
	"errors"
	"fmt"
	"unsafe"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// ErrNoRoom means that the memory limit does not allow something.
var ErrNoRoom = errors.New("not enough memory")

// SafeShare is half of what the machine or container allows.
func SafeShare() int64 {
	total, err := memlimit.FromSystem()
	if err != nil {
		total = 2 << 30
	}
	if container, err := memlimit.FromCgroup(); err == nil {
		total = min(total, container)
	}
	return int64(total / 2)
}

// Limit is the most bytes that the store hands out.
func (s *Store) Limit() int64 { return s.limit() }

// Room is how many bytes Reserve could find now.
func (s *Store) Room() int64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.room()
}

func (s *Store) room() int64 {
	room := s.limit() - s.used
	for _, t := range s.tables {
		if t.users == 0 {
			room += int64(len(t.data))
		}
	}
	return room
}

// Reserve counts memory that the caller allocates against the limit, until Unreserve.
// It makes room by dropping idle tables, the least recently used first.
func (s *Store) Reserve(size int64) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if size > s.room() {
		return ErrNoRoom
	}
	for s.used+size > s.limit() {
		var oldest *table
		for _, t := range s.tables {
			if t.users == 0 && (oldest == nil || t.lastUse < oldest.lastUse) {
				oldest = t
			}
		}
		s.drop(oldest)
	}
	s.used += size
	return nil
}

// ReserveShare reserves a part of the room, for a search that would use whatever it is given.
// The more searches are running, the smaller the part, so that many leave room for tables.
func (s *Store) ReserveShare() (size int64, release func()) {
	size = s.Room() / int64(2+2*max(s.crew.Busy(), 1))
	if s.Reserve(size) != nil {
		return 1, func() {}
	}
	return max(size, 1), func() { s.Unreserve(size) }
}

// Unreserve undoes Reserve.
func (s *Store) Unreserve(size int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.used -= size
}

// Alloc returns zeroed memory, in huge pages where there are any. It stays valid until Free.
func (s *Store) Alloc(size int) ([]byte, error) {
	if err := s.Reserve(int64(size)); err != nil {
		return nil, err
	}
	data, err := mapPages(size)
	if err != nil {
		s.Unreserve(int64(size))
		return nil, fmt.Errorf("%w: %w", ErrNoRoom, err)
	}
	return data, nil
}

// Free returns what Alloc gave.
func (s *Store) Free(data []byte) {
	unmapPages(data)
	s.Unreserve(int64(len(data)))
}

// As views memory as values of a type that holds no pointers.
func As[T any](data []byte) []T {
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(data))), uintptr(len(data))/unsafe.Sizeof(*new(T)))
}
