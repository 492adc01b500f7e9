//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/taquin/taquin/internal/cli"
)

// TestMain puts both programs on the PATH, as copies of the test binary.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"taquin-cluster": main,
		"taquin":         func() { os.Exit(cli.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) },
	})
}

// A rig starts processes that share a cache folder and a token.
type rig struct {
	testing.TB
	cache, token string
}

func newRig(tb testing.TB) rig { return rig{tb, tb.TempDir(), "secret-7f3a9c"} }

type process struct {
	testing.TB
	cmd            *exec.Cmd
	stdout, stderr transcript
	exited         chan struct{}
}

type transcript struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (t *transcript) Write(text []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.Write(text)
}

func (t *transcript) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.String()
}

// start runs a program until it ends or the test does. Nothing that it prints may hold the token.
func (r rig) start(program string, args ...string) *process {
	r.Helper()
	p := &process{TB: r.TB, cmd: exec.Command(program, args...), exited: make(chan struct{})}
	p.cmd.Env = append(os.Environ(), "TAQUIN_CACHE="+r.cache, "TAQUIN_TOKEN="+r.token)
	p.cmd.Stdout, p.cmd.Stderr = &p.stdout, &p.stderr
	if err := p.cmd.Start(); err != nil {
		r.Fatal(err)
	}
	go func() {
		_ = p.cmd.Wait() // wait reads the exit code
		close(p.exited)
	}()
	r.Cleanup(func() {
		p.kill()
		if r.token != "" && strings.Contains(p.stdout.String()+p.stderr.String(), r.token) {
			r.Errorf("%v prints the token", args)
		}
		if strings.Contains(p.stderr.String(), "DATA RACE") { // a killed process has no exit code to tell it
			r.Errorf("%v has a data race", args)
		}
		if r.Failed() {
			r.Logf("%s %v:\n%s", program, args, &p.stderr)
		}
	})
	return p
}

// coordinator starts one that leaves all work to workers, and returns it with its URL.
func (r rig) coordinator(address string, args ...string) (*process, string) {
	r.Helper()
	p := r.start("taquin-cluster", append([]string{"solve", "--json", "--threads", "0", "--patience", "2s", "--listen", address}, args...)...)
	return p, p.says(`listening on (\S+)\n`)[1]
}

func (r rig) worker(url string, args ...string) *process {
	r.Helper()
	return r.start("taquin-cluster", append([]string{"work", "--threads", "1", "--server", url}, args...)...)
}

const anyPort = "127.0.0.1:0"

// timeout only ends a test that would hang.
const timeout = 2 * time.Minute

func eventually(tb testing.TB, what string, holds func() bool) {
	tb.Helper()
	for began := time.Now(); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Since(began) > timeout {
			tb.Fatal("gave up waiting for", what)
		}
	}
}

// says waits for a message, and returns the pattern's groups.
func (p *process) says(pattern string) (groups []string) {
	p.Helper()
	wanted := regexp.MustCompile(pattern)
	eventually(p, pattern, func() bool {
		over := p.over()
		groups = wanted.FindStringSubmatch(p.stderr.String())
		return groups != nil || over
	})
	if groups == nil {
		p.Fatalf("the process ended without saying %q", pattern)
	}
	return groups
}

func (p *process) over() bool {
	select {
	case <-p.exited:
		return true
	default:
		return false
	}
}

func (p *process) signal(signal syscall.Signal) {
	if err := p.cmd.Process.Signal(signal); err != nil && !errors.Is(err, os.ErrProcessDone) {
		p.Fatal(err)
	}
}

func (p *process) kill() {
	p.signal(syscall.SIGKILL)
	<-p.exited
}

func (p *process) wait(code int) {
	p.Helper()
	eventually(p, "the process to end", p.over)
	if got := p.cmd.ProcessState.ExitCode(); got != code {
		p.Fatalf("exit code %d, want %d", got, code)
	}
}

// An object is a line of --json.
type object struct {
	Index, Length int
	LowerBound    int `json:"lower_bound"`
	Optimal       bool
	Solvable      bool
	Board, Goal   string
	Moves         string
	Nodes         int64
	Lengths       []struct{ Nodes int64 }
}

// answers waits for an exit code, and returns what was printed.
func (p *process) answers(code int) (objects []object) {
	p.Helper()
	p.wait(code)
	for line := range strings.Lines(p.stdout.String()) {
		var o object
		if err := json.Unmarshal([]byte(line), &o); err != nil {
			p.Fatal(err)
		}
		objects = append(objects, o)
	}
	return objects
}
