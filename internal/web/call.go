package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"
)

const (
	maxBody   = 4 << 20
	largeBody = 64 << 10
)

// A call is one request, and what it holds until it is answered.
type call struct {
	w        http.ResponseWriter
	r        *http.Request
	ctx      context.Context
	releases []func()
}

func (c *call) end() {
	for _, release := range c.releases {
		release()
	}
}

// enter waits for a place in a lane, and keeps it until the call ends.
func (c *call) enter(l *lane) error {
	err := l.enter(c.ctx)
	if err == nil {
		c.releases = append(c.releases, l.leave)
	}
	return err
}

// stopAfter ends the call's context after a time. It sets no deadline,
// which the Solver would plan for, holding back its answers until then.
func (c *call) stopAfter(limit time.Duration) {
	ctx, cancel := context.WithCancel(c.ctx)
	timer := time.AfterFunc(limit, cancel)
	c.ctx, c.releases = ctx, append(c.releases, func() { timer.Stop(); cancel() })
}

// admitBody bounds the memory that the bodies of all requests take together.
func (s *Server) admitBody(c *call) error {
	switch length := c.r.ContentLength; {
	case length > maxBody:
		return tooLarge()
	case length > largeBody || length < 0:
		return c.enter(s.lanes.upload)
	}
	return nil
}

func tooLarge() error {
	return refusef(http.StatusRequestEntityTooLarge, "the request is larger than the limit of %d MiB", maxBody>>20)
}

// decode reads the body to its end, after which net/http notices a client that goes away.
func (c *call) decode(request any) error {
	decoder := json.NewDecoder(http.MaxBytesReader(c.w, c.r.Body, maxBody))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(request)
	if err == nil {
		if _, err = decoder.Token(); errors.Is(err, io.EOF) {
			return nil
		} else if err == nil {
			err = errors.New("more follows it")
		}
	}
	if errors.As(err, new(*http.MaxBytesError)) {
		return tooLarge()
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		field := wrong.Field[strings.LastIndexByte(wrong.Field, '.')+1:]
		return badRequestf("%q cannot be this JSON %.40s: see /openapi.yaml", field, wrong.Value)
	}
	return badRequestf("the body must be one JSON object, as in /openapi.yaml: %.200s", strings.TrimPrefix(err.Error(), "json: "))
}

// writeLine sends a line of the answer. If the client has gone, the request's context ends.
func (c *call) writeLine(line []byte) {
	_ = http.NewResponseController(c.w).SetWriteDeadline(time.Now().Add(networkTime))
	_, _ = c.w.Write(append(line, '\n'))
}

func (c *call) send(status int, object []byte) {
	c.w.Header().Set("Content-Type", "application/json")
	c.w.WriteHeader(status)
	c.writeLine(object)
}

func (c *call) sendValue(value any) error {
	object, err := json.Marshal(value)
	if err == nil {
		c.send(http.StatusOK, object)
	}
	return err
}

// A refusal is an error with its HTTP status.
type refusal struct {
	status int
	error
}

func refusef(status int, format string, args ...any) error {
	return refusal{status, fmt.Errorf(format, args...)}
}

func badRequestf(format string, args ...any) error {
	return refusef(http.StatusBadRequest, format, args...)
}

// beyondLimitf refuses a request that makes sense, but asks for more than the server gives.
func beyondLimitf(format string, args ...any) error {
	return refusef(http.StatusUnprocessableEntity, format, args...)
}

func (c *call) refuse(err error) {
	status := http.StatusInternalServerError
	if r, ok := errors.AsType[refusal](err); ok {
		status = r.status
	} else if c.ctx.Err() != nil {
		status, err = http.StatusServiceUnavailable, errors.New("the server stopped this request: it is shutting down, or the time limit has passed")
	}
	if status == http.StatusServiceUnavailable {
		c.w.Header().Set("Retry-After", "1")
	}
	object, _ := json.Marshal(map[string]string{"error": err.Error()}) // strings always can be
	c.send(status, object)
}
