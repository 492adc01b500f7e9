package cluster

import (
	"fmt"
	"regexp"
	"runtime"
	"strings"

	"github.com/taquin/taquin"
	"github.com/taquin/taquin/internal/cache"
	"github.com/taquin/taquin/internal/optimal"
	"github.com/taquin/taquin/internal/search"
)

// Config is what a coordinator and a worker both need.
type Config struct {
	taquin.Config
	// Server is the URLs of NATS servers, with commas between. A coordinator without any starts its own.
	Server string
	Token  string
	// CAFile holds the certificates to trust in place of the system's. It makes TLS required.
	CAFile string
	// Name keeps apart the runs that share a server.
	Name string
	// Version is the program's. A worker's must be the coordinator's.
	Version string
	// Say reports an event. It must be safe for concurrent use.
	Say func(message string)
}

// A SetupError is the user's to mend.
type SetupError struct{ error }

func setupErrorf(format string, args ...any) error { return SetupError{fmt.Errorf(format, args...)} }

func (c *Config) check() error {
	if strings.Contains(c.Server, "@") {
		return setupErrorf("a secret in a server's URL is visible to other users: put it in TAQUIN_TOKEN")
	}
	if !regexp.MustCompile(`^[\w-]{1,64}$`).MatchString(c.Name) {
		return setupErrorf("the name %q must be up to 64 letters, digits, - and _", c.Name)
	}
	return nil
}

func (c *Config) sayf(format string, args ...any) { c.Say(fmt.Sprintf(format, args...)) }

// version is all that two processes must share to work together.
func (c *Config) version() string { return c.Version + ", format " + format }

func (c *Config) threads() int {
	if c.Threads > 0 {
		return c.Threads
	}
	return runtime.GOMAXPROCS(0)
}

// engines returns a Solver for whole boards and an Engine for slices. Each has its own tables, and half of the memory.
func (c *Config) engines() (*taquin.Solver, *optimal.Engine) {
	crew, half := search.NewCrew(c.threads()), c.Config
	half.Memory = max(c.MemoryLimit()/2, 1)
	return taquin.New(half), optimal.New(cache.New(c.CacheDir, half.Memory, crew))
}
