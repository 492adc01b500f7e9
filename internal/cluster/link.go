package cluster

import (
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	retryEvery  = 250 * time.Millisecond
	pingEvery   = 10 * time.Second
	missedPings = 3
	replyWithin = 10 * time.Second
)

// A link is a connection to NATS that knows the names of one run. Its subjects are:
//
//	NAME.tasks.boards, NAME.tasks.ROUND        in the stream NAME-tasks, until a worker acknowledges them
//	NAME.results.boards, NAME.results.BOARD    in the stream NAME-results, which a restart reads again
//	NAME.workers, NAME.stop, NAME.coordinator  not stored
type link struct {
	*Config
	conn *nats.Conn
	js   jetstream.JetStream
}

const (
	wholeBoards = "boards"  // the last word of the subjects for whole boards
	workQueue   = "workers" // the consumer that all workers share
)

func (l *link) subject(word string) string        { return l.Name + "." + word }
func (l *link) taskSubject(about string) string   { return l.subject("tasks." + about) }
func (l *link) resultSubject(about string) string { return l.subject("results." + about) }
func (l *link) taskStream() string                { return l.Name + "-tasks" }
func (l *link) resultStream() string              { return l.Name + "-results" }

// dial waits for the server. The link mends itself when cut, and calls lost if the server turns it away.
func dial(ctx context.Context, config *Config, lost func(error), options ...nats.Option) (*link, error) {
	options = append(options,
		nats.Name("taquin-cluster"), nats.Token(config.Token), nats.Timeout(replyWithin),
		nats.MaxReconnects(-1), nats.ReconnectWait(2*retryEvery), nats.ReconnectBufSize(-1),
		nats.PingInterval(pingEvery), nats.MaxPingsOutstanding(missedPings),
		nats.NoCallbacksAfterClientClose(),
		nats.ErrorHandler(func(*nats.Conn, *nats.Subscription, error) {}), // each either mends itself or closes the connection
		nats.DisconnectErrHandler(func(*nats.Conn, error) { config.Say("lost the server; waiting for it") }),
		nats.ReconnectHandler(func(*nats.Conn) { config.Say("the server is back") }),
		nats.ClosedHandler(func(conn *nats.Conn) { lost(explainRefusal(conn.LastError())) }),
	)
	if config.CAFile != "" {
		options = append(options, nats.RootCAs(config.CAFile))
	}
	conn, err := nats.Connect(config.Server, options...)
	if unreachable(err) {
		config.sayf("waiting for %s (%v)", config.Server, err)
	}
	for unreachable(err) {
		if !sleep(ctx, retryEvery) {
			return nil, ctx.Err()
		}
		conn, err = nats.Connect(config.Server, options...)
	}
	if err != nil {
		return nil, explainRefusal(err)
	}
	js, err := jetstream.New(conn, jetstream.WithDefaultTimeout(replyWithin), jetstream.WithPublishAsyncTimeout(replyWithin), jetstream.WithPublishAsyncMaxPending(1<<16))
	if err != nil {
		conn.Close()
		return nil, err
	}
	return &link{config, conn, js}, nil
}

func unreachable(err error) bool {
	failed, ok := errors.AsType[*net.OpError](err)
	return errors.Is(err, nats.ErrNoServers) || ok && (failed.Op == "dial" || failed.Timeout())
}

func explainRefusal(err error) error {
	if errors.Is(err, nats.ErrAuthorization) {
		return setupErrorf("the server refused the connection: set TAQUIN_TOKEN to its secret")
	}
	return fmt.Errorf("cannot connect to the server: %w", err)
}

// store publishes messages, and returns once a stream has them all. It tries again until the server answers.
func (l *link) store(ctx context.Context, messages ...*nats.Msg) error {
	for window := range slices.Chunk(messages, 256) {
		for {
			err := l.storeOnce(ctx, window)
			if err == nil {
				break
			}
			if _, refused := errors.AsType[*jetstream.APIError](err); refused || errors.Is(err, nats.ErrMaxPayload) {
				return fmt.Errorf("the server cannot store a message: %w", err)
			}
			if !sleep(ctx, retryEvery) {
				return ctx.Err()
			}
		}
	}
	return nil
}

func (l *link) storeOnce(ctx context.Context, messages []*nats.Msg) (err error) {
	receipts := make([]jetstream.PubAckFuture, len(messages))
	for i, m := range messages {
		// A copy, because the client writes the address for the receipt into it.
		if receipts[i], err = l.js.PublishMsgAsync(&nats.Msg{Subject: m.Subject, Data: m.Data}); err != nil {
			return err
		}
	}
	for _, receipt := range receipts {
		select {
		case <-receipt.Ok():
		case err := <-receipt.Err():
			return err
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

// sleep reports whether ctx lasted.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
