// Package web is the page and the HTTP API: a thin front over the Solver.
package web

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"io/fs"
	"net"
	"net/http"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/taquin/taquin"
)

//go:embed page
var files embed.FS

// DefaultMaxTime is what a zero [Config.MaxTime] stands for.
const DefaultMaxTime = 5 * time.Minute

// DefaultLabMemory is what a zero [Config.LabMemory] stands for.
const DefaultLabMemory = 512 << 20

const (
	maxConnections = 1024
	ballast        = 48 << 20
	// networkTime is how long a client may take to send a request, or to accept one write.
	networkTime = 10 * time.Second
	// graceTime is how long a shutdown waits for the last answers to be sent.
	graceTime = 5 * time.Second
)

// Config sets what a [Server] allows.
type Config struct {
	// Hosts are the names that the server answers to, besides localhost and IP addresses.
	Hosts []string
	// MaxTime is the most time for one search.
	MaxTime time.Duration
	// LabMemory is the most bytes that the lab's searches hold together, beside the Solver's own.
	LabMemory int64
}

// A Server answers requests with one Solver.
type Server struct {
	config  Config
	solver  *taquin.Solver
	lanes   lanes
	origins http.CrossOriginProtection
	page    http.Handler
	routes  map[string]endpoint
}

// An endpoint answers a call, or else returns the error to answer with.
type endpoint func(*call) error

// New returns a Server.
func New(solver *taquin.Solver, config Config) *Server {
	config.MaxTime = cmp.Or(config.MaxTime, DefaultMaxTime)
	config.LabMemory = cmp.Or(config.LabMemory, DefaultLabMemory)
	page, _ := fs.Sub(files, "page") // the name is valid
	s := &Server{config: config, solver: solver, lanes: newLanes(solver.Threads()), page: http.FileServerFS(page)}
	s.routes = map[string]endpoint{
		"/api/solve":        s.solve,
		"/api/solve/stream": s.solveStream,
		"/api/check":        s.check,
		"/api/shuffle":      s.shuffle,
		"/api/lab":          s.lab,
		"/api/read":         s.read,
		"/api/convert":      s.convert,
	}
	return s
}

// ServeHTTP implements [http.Handler].
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	c := &call{w: w, r: r, ctx: r.Context()}
	defer c.end()
	if err := s.route(c); err != nil {
		c.refuse(err)
	}
}

func (s *Server) route(c *call) error {
	header := c.w.Header()
	header.Set("X-Content-Type-Options", "nosniff")
	if err := s.checkSite(c.r); err != nil {
		return err
	}
	endpoint, known := s.routes[c.r.URL.Path]
	switch {
	case known && c.r.Method == http.MethodPost:
		if err := s.admitBody(c); err != nil {
			return err
		}
		return endpoint(c)
	case known:
		header.Set("Allow", http.MethodPost)
		return refusef(http.StatusMethodNotAllowed, "send this endpoint a POST with a JSON body")
	case c.r.Method != http.MethodGet && c.r.Method != http.MethodHead:
		return refusef(http.StatusNotFound, "there is no such endpoint: see /openapi.yaml")
	}
	header.Set("Content-Security-Policy", "default-src 'self'; img-src 'self' blob:; frame-ancestors 'none'; base-uri 'none'; form-action 'none'")
	header.Set("Cache-Control", "no-cache")
	if kind := contentType(c.r.URL.Path); kind != "" {
		header.Set("Content-Type", kind)
	}
	s.page.ServeHTTP(c.w, c.r)
	return nil
}

// Serve answers requests until ctx ends. Then searches stop, and their clients get the best answer so far.
// Meanwhile it tunes the runtime of the whole process.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	// When searches hold all of Go's processors, it notices a request only every 10 ms
	// or more. With some to spare, the operating system wakes a thread at once.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(max(runtime.GOMAXPROCS(0), s.lanes.searches()+1)))
	// Tables lie outside the heap, which is then so small that collecting it would take half of the
	// time. This untouched block spaces collections out; a higher GOGC would swell a large heap too.
	defer runtime.KeepAlive(make([]byte, ballast))

	var open atomic.Int64
	server := &http.Server{
		Handler:        s,
		BaseContext:    func(net.Listener) context.Context { return ctx },
		ReadTimeout:    networkTime,
		WriteTimeout:   networkTime, // each answer renews it
		IdleTimeout:    time.Minute,
		MaxHeaderBytes: 32 << 10,
		ConnState: func(conn net.Conn, state http.ConnState) {
			if state == http.StateClosed {
				open.Add(-1)
			} else if state == http.StateNew && open.Add(1) > maxConnections {
				conn.Close()
			}
		},
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return errors.Join(err, server.Close())
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), graceTime)
	defer cancel()
	if server.Shutdown(grace) != nil {
		return server.Close()
	}
	return nil
}
