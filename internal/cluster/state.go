package cluster

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"

	"github.com/taquin/taquin/internal/cache"
)

const stateMark = "taquin-cluster state " + format

// openState locks the state folder, making it if need be, and checks its version.
func openState(dir string) (*flock.Flock, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, setupErrorf("the state folder: %w", err)
	}
	lock := flock.New(filepath.Join(dir, "lock"))
	if locked, err := lock.TryLock(); err != nil {
		return nil, setupErrorf("the state folder: %w", err)
	} else if !locked {
		return nil, setupErrorf("another coordinator is using %s: give each its own --state", dir)
	}
	path := filepath.Join(dir, "version")
	mark, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		err = cache.WriteFile(path, func(file *os.File) error {
			_, err := fmt.Fprintln(file, stateMark)
			return errors.Join(err, file.Sync())
		})
	} else if found := strings.TrimSpace(string(mark)); err == nil && found != stateMark {
		err = setupErrorf("%s holds %.40q, but this version reads %q: finish with the version that wrote it, delete it, or use another --state", dir, found, stateMark)
	}
	if err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	return lock, nil
}
