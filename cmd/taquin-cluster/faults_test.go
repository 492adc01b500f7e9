//go:build unix

package main

import (
	"encoding/json"
	"io"
	"net"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// hardBoard takes a second or two with tables that build at once. The pins fix the nodes of each
// length, so a unit that was skipped or counted twice shows even where the length does not change.
func hardBoard(more ...string) []string {
	return append([]string{
		"8 10 11 13 18/15 0 6 3 2/1 9 5 7 17/12 4 16 14 19", "--json", "--lengths",
		"--method", "plain", "--no-scout", "--automaton", "6", "--partition", "aabbc/aabbc/ddeec/ddeec",
	}, more...)
}

// An observer listens in on a run.
type observer struct {
	testing.TB
	conn *nats.Conn

	mu     sync.Mutex
	slices []reported
}

type reported struct {
	Round    string
	From, To int
}

func (r rig) observe(url string) *observer {
	r.Helper()
	conn, err := nats.Connect(url, nats.Token(r.token), nats.NoReconnect(), nats.Timeout(time.Minute))
	if err != nil {
		r.Fatal(err)
	}
	r.Cleanup(conn.Close)
	o := &observer{TB: r.TB, conn: conn}
	o.onResult(func(m *nats.Msg) {
		var result struct{ Searched *reported }
		if json.Unmarshal(m.Data, &result) == nil && result.Searched != nil {
			o.mu.Lock()
			defer o.mu.Unlock()
			o.slices = append(o.slices, *result.Searched)
		}
	})
	return o
}

func (o *observer) onResult(hear nats.MsgHandler) {
	if _, err := o.conn.Subscribe("taquin.results.*", hear); err != nil || o.conn.Flush() != nil {
		o.Fatal("cannot listen:", err)
	}
}

func (o *observer) reported() []reported {
	o.mu.Lock()
	defer o.mu.Unlock()
	return slices.Clone(o.slices)
}

func (o *observer) awaitSlices(n int) {
	o.Helper()
	eventually(o, "results", func() bool { return len(o.reported()) >= n })
}

// freezeInTask stops the only worker at a moment when it holds a task.
func (o *observer) freezeInTask(worker *process) {
	o.Helper()
	o.awaitSlices(1)
	js, err := jetstream.New(o.conn)
	if err != nil {
		o.Fatal(err)
	}
	eventually(o, "the worker to hold a task", func() bool {
		worker.signal(syscall.SIGSTOP)
		time.Sleep(100 * time.Millisecond) // for what it has sent to arrive
		queue, err := js.Consumer(o.Context(), "taquin-tasks", "workers")
		if err == nil && queue.CachedInfo().NumAckPending > 0 {
			return true
		}
		worker.signal(syscall.SIGCONT)
		return false
	})
}

// standalone starts a NATS server that outlives coordinators, and returns its URL.
func (r rig) standalone() string {
	r.Helper()
	s, err := server.NewServer(&server.Options{
		Host: "127.0.0.1", Port: server.RANDOM_PORT, Authorization: r.token, AuthTimeout: 60,
		JetStream: true, StoreDir: r.TempDir(), NoSigs: true,
	})
	if err != nil {
		r.Fatal(err)
	}
	s.Start()
	r.Cleanup(s.Shutdown)
	if !s.ReadyForConnections(timeout) {
		r.Fatal("the server is not ready")
	}
	return s.ClientURL()
}

func addressOf(url string) string {
	_, address, _ := strings.Cut(url, "://")
	return address
}

func TestFaultsLeaveTheProofAsALocalRunHasIt(t *testing.T) {
	shared := newRig(t)
	local := shared.start("taquin", append([]string{"solve", "--optimal"}, hardBoard()...)...).answers(0)[0]
	if !local.Optimal || len(local.Lengths) < 3 {
		t.Fatalf("the local run gives %+v", local)
	}
	// Each fault returns the coordinator that is to finish the proof.
	for name, fault := range map[string]func(r rig, state string) *process{
		"a worker is killed in mid-task": func(r rig, state string) *process {
			coordinator, url := r.coordinator(anyPort, hardBoard("--state", state)...)
			o, victim := r.observe(url), r.worker(url)
			o.freezeInTask(victim)
			victim.kill()
			r.worker(url)
			return coordinator
		},
		"a worker is frozen for good": func(r rig, state string) *process {
			coordinator, url := r.coordinator(anyPort, hardBoard("--state", state)...)
			r.observe(url).freezeInTask(r.worker(url))
			r.worker(url)
			return coordinator
		},
		"a frozen worker wakes to report too late": func(r rig, state string) *process {
			coordinator, url := r.coordinator(anyPort, hardBoard("--state", state)...)
			o, sleeper := r.observe(url), r.worker(url)
			o.freezeInTask(sleeper)
			r.worker(url)
			eventually(r, "the next length", func() bool {
				done := o.reported()
				return done[0].Round != done[len(done)-1].Round
			})
			sleeper.signal(syscall.SIGCONT)
			return coordinator
		},
		"every result comes twice": func(r rig, state string) *process {
			coordinator, url := r.coordinator(anyPort, hardBoard("--state", state)...)
			o := r.observe(url)
			o.onResult(func(m *nats.Msg) {
				if m.Reply != "" { // not one of these copies
					_ = o.conn.Publish(m.Subject, m.Data)
				}
			})
			r.worker(url)
			eventually(r, "a copy", func() bool { done := o.reported(); return len(slices.Compact(slices.Clone(done))) < len(done) })
			return coordinator
		},
		"the coordinator is frozen for longer than its patience": func(r rig, state string) *process {
			coordinator, url := r.coordinator(anyPort, hardBoard("--state", state)...)
			o := r.observe(url)
			r.worker(url)
			o.awaitSlices(5)
			coordinator.signal(syscall.SIGSTOP)
			time.Sleep(3 * time.Second)
			coordinator.signal(syscall.SIGCONT)
			return coordinator
		},
		"the coordinator is killed with its server": func(r rig, state string) *process {
			coordinator, url := r.coordinator(anyPort, hardBoard("--state", state)...)
			before, worker := r.observe(url), r.worker(url)
			before.awaitSlices(10)
			worker.signal(syscall.SIGSTOP)
			coordinator.kill()
			coordinator, _ = r.coordinator(addressOf(url), hardBoard("--state", state)...)
			after := r.observe(url)
			worker.signal(syscall.SIGCONT)
			coordinator.wait(0)
			// The worker sent each of these only once the one before was stored.
			for _, old := range before.reported()[:9] {
				for _, s := range after.reported() {
					if s.Round == old.Round && s.From < old.To && old.From < s.To {
						r.Errorf("%v was searched again as %v", old, s)
					}
				}
			}
			return coordinator
		},
		"the coordinator is killed on another's server": func(r rig, state string) *process {
			url := r.standalone()
			solve := append([]string{"solve"}, hardBoard("--state", state, "--threads", "0", "--server", url)...)
			o, coordinator := r.observe(url), r.start("taquin-cluster", solve...)
			r.worker(url)
			o.awaitSlices(10)
			coordinator.kill()
			return r.start("taquin-cluster", solve...)
		},
		"a worker is cut off": func(r rig, state string) *process {
			coordinator, url := r.coordinator(anyPort, hardBoard("--state", state)...)
			o := r.observe(url)
			detour, cut := r.relay(addressOf(url))
			worker := r.worker("nats://" + detour)
			o.awaitSlices(5)
			cut()
			worker.says("the server is back")
			return coordinator
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			got := fault(rig{t, shared.cache, shared.token}, t.TempDir()).answers(0)[0]
			ruledOut := len(local.Lengths) - 1
			if !got.Optimal || got.Length != local.Length || len(got.Lengths) != len(local.Lengths) || !slices.Equal(got.Lengths[:ruledOut], local.Lengths[:ruledOut]) {
				t.Errorf("got %+v, want %+v", got, local)
			}
		})
	}
}

// relay passes connections on to an address. Cut breaks those that are open.
func (r rig) relay(to string) (address string, cut func()) {
	listener, err := net.Listen("tcp", anyPort)
	if err != nil {
		r.Fatal(err)
	}
	r.Cleanup(func() { listener.Close() })
	open := make(chan net.Conn, 1000)
	pipe := func(to, from net.Conn) {
		_, _ = io.Copy(to, from)
		to.Close()
	}
	go func() {
		for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
			far, err := net.Dial("tcp", to)
			if err != nil {
				near.Close()
				return
			}
			open <- near
			go pipe(near, far)
			go pipe(far, near)
		}
	}()
	return listener.Addr().String(), func() {
		for range len(open) {
			(<-open).Close()
		}
	}
}
