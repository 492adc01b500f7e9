package web

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"maps"
	"net"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/taquin/taquin"
)

type object = map[string]any

// A site is a server on loopback. Every exchange with it is held against the OpenAPI file.
type site struct {
	*Server
	t    *testing.T
	url  string
	spec *openapi3.T
	stop func()
}

func newSite(t *testing.T, config Config) *site {
	t.Helper()
	return newCachingSite(t, config, "")
}

func newCachingSite(t *testing.T, config Config, cacheDir string) *site {
	t.Helper()
	text, err := files.ReadFile("page/openapi.yaml")
	must(t, err)
	spec, err := openapi3.NewLoader().LoadFromData(text)
	must(t, err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	solver := taquin.New(taquin.Config{Threads: 2, CacheDir: cacheDir})
	s := &site{Server: New(solver, config), t: t, url: "http://" + listener.Addr().String(), spec: spec}
	ctx, cancel := context.WithCancel(context.WithoutCancel(t.Context()))
	served := make(chan error)
	go func() { served <- s.Serve(ctx, listener) }()
	s.stop = sync.OnceFunc(func() {
		http.DefaultClient.CloseIdleConnections()
		cancel()
		must(t, <-served)
	})
	t.Cleanup(s.stop)
	return s
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func (s *site) open(path string, body io.Reader, headers ...string) *http.Response {
	s.t.Helper()
	request, err := http.NewRequest(http.MethodPost, s.url+path, body)
	must(s.t, err)
	for pair := range slices.Chunk(headers, 2) {
		request.Header.Set(pair[0], pair[1])
	}
	if host := request.Header.Get("Host"); host != "" {
		request.Host = host
	}
	response, err := http.DefaultClient.Do(request)
	must(s.t, err)
	s.t.Cleanup(func() { response.Body.Close() })
	return response
}

// lines reads the rest of a response, each line of which must suit the OpenAPI file.
func (s *site) lines(response *http.Response) (lines []object) {
	s.t.Helper()
	path := response.Request.URL.Path
	described := s.spec.Paths.Value(path).Post.Responses.Status(response.StatusCode)
	if described == nil {
		s.t.Fatalf("%s: status %d is not described", path, response.StatusCode)
	}
	for name := range described.Value.Headers {
		if response.Header.Get(name) == "" {
			s.t.Errorf("%s: no %s header", path, name)
		}
	}
	media := described.Value.Content[response.Header.Get("Content-Type")]
	if media == nil {
		s.t.Fatalf("%s: %q is not described", path, response.Header.Get("Content-Type"))
	}
	body, err := io.ReadAll(response.Body)
	must(s.t, err)
	for text := range bytes.Lines(body) {
		var line object
		must(s.t, json.Unmarshal(text, &line))
		must(s.t, media.Schema.Value.VisitJSON(line))
		lines = append(lines, line)
	}
	return lines
}

func (s *site) requestSchema(path string) *openapi3.MediaType {
	return s.spec.Paths.Value(path).Post.RequestBody.Value.Content["application/json"]
}

// ask sends a request that must suit the OpenAPI file and succeed, and returns the last line of the answer.
func (s *site) ask(path, body string) object {
	s.t.Helper()
	var request any
	must(s.t, json.Unmarshal([]byte(body), &request))
	must(s.t, s.requestSchema(path).Schema.Value.VisitJSON(request))
	response := s.open(path, strings.NewReader(body))
	lines := s.lines(response)
	if response.StatusCode != http.StatusOK {
		s.t.Fatalf("%s %.200s: %s %v", path, body, response.Status, lines)
	}
	return lines[len(lines)-1]
}

func (s *site) mustRefuse(response *http.Response, status int, words string) {
	s.t.Helper()
	message, _ := s.lines(response)[0]["error"].(string)
	if response.StatusCode != status || !strings.Contains(message, words) {
		s.t.Errorf("got %d %q, want %d with %q", response.StatusCode, message, status, words)
	}
}

func TestOpenAPIDescribesEveryEndpoint(t *testing.T) {
	s := newSite(t, Config{})
	must(t, s.spec.Validate(t.Context()))
	paths := slices.Sorted(maps.Keys(s.spec.Paths.Map()))
	if routes := slices.Sorted(maps.Keys(s.routes)); !slices.Equal(paths, routes) {
		t.Fatalf("the file has %v, the server %v", paths, routes)
	}
	fields := map[string]bool{}
	for _, path := range paths {
		for name := range s.requestSchema(path).Schema.Value.Properties {
			fields[name] = true
		}
	}
	for _, path := range paths {
		example, err := json.Marshal(s.requestSchema(path).Example)
		must(t, err)
		s.ask(path, string(example))
		for name := range fields {
			message, _ := s.lines(s.open(path, strings.NewReader("{"+strconv.Quote(name)+":null}")))[0]["error"].(string)
			if _, described := s.requestSchema(path).Schema.Value.Properties[name]; described == strings.Contains(message, "unknown field") {
				t.Errorf("%s: the file and the server disagree about %q", path, name)
			}
		}
	}
}
