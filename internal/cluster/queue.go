package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"github.com/nats-io/nuid"
)

// A queue is the coordinator's end of the two streams.
type queue struct {
	*link
	patience       time.Duration
	tasks, results jetstream.Stream
	shrunk         chan struct{} // signalled when a task reports

	mu   sync.Mutex
	open map[string]*nats.Msg // the tasks that have not reported, by ID
	done int
}

// openQueue makes the streams, or takes them over from an earlier run, whose tasks it drops.
func openQueue(ctx context.Context, l *link, patience time.Duration, replicas int) (*queue, error) {
	if _, err := l.conn.Request(l.subject("coordinator"), nil, time.Second); err == nil {
		return nil, setupErrorf("another coordinator named %q is using this server: give each its own --name", l.Name)
	}
	q := &queue{link: l, patience: patience, shrunk: make(chan struct{}, 1), open: map[string]*nats.Msg{}}
	stream := func(name, subjects string, retention jetstream.RetentionPolicy) (jetstream.Stream, error) {
		if old, err := l.js.Stream(ctx, name); err == nil && old.CachedInfo().Config.Metadata["format"] != format {
			return nil, setupErrorf("the server's stream %s is not in this version's format: use another --name", name)
		} else if err != nil && !errors.Is(err, jetstream.ErrStreamNotFound) {
			return nil, fmt.Errorf("the server's JetStream: %w", err)
		}
		return l.js.CreateOrUpdateStream(ctx, jetstream.StreamConfig{
			Name: name, Subjects: []string{subjects}, Retention: retention, Replicas: replicas,
			Storage: jetstream.FileStorage, Discard: jetstream.DiscardNew, Metadata: map[string]string{"format": format},
		})
	}
	var err error
	if q.results, err = stream(l.resultStream(), l.resultSubject("*"), jetstream.LimitsPolicy); err != nil {
		return nil, err
	}
	if q.tasks, err = stream(l.taskStream(), l.taskSubject("*"), jetstream.WorkQueuePolicy); err != nil {
		return nil, err
	}
	if err := q.tasks.Purge(ctx); err != nil {
		return nil, err
	}
	_, err = q.tasks.CreateOrUpdateConsumer(ctx, jetstream.ConsumerConfig{
		Durable: workQueue, AckPolicy: jetstream.AckExplicitPolicy, AckWait: patience,
		// At a limit here a task would only be set aside. Workers apply maxAttempts, and store the failure as a result.
		MaxDeliver:    -1,
		MaxAckPending: -1, MaxWaiting: 1 << 20, // one of either for each thread
	})
	if err != nil {
		return nil, err
	}
	_, err = l.conn.Subscribe(l.subject("coordinator"), func(m *nats.Msg) { _ = m.Respond([]byte(l.version())) })
	return q, err
}

// read passes each result to take, one at a time. It returns once it has passed those of earlier runs.
func (q *queue) read(ctx context.Context, take func(r *result, earlier bool), fail func(error)) (jetstream.ConsumeContext, error) {
	stored := q.results.CachedInfo().State
	consumer, err := q.results.OrderedConsumer(ctx, jetstream.OrderedConsumerConfig{})
	if err != nil {
		return nil, err
	}
	caughtUp, catchUp := context.WithCancel(ctx)
	defer catchUp()
	reading, err := consumer.Consume(func(m jetstream.Msg) {
		var r result
		meta, err := m.Metadata()
		if err := errors.Join(err, json.Unmarshal(m.Data(), &r)); err != nil {
			fail(fmt.Errorf("a message in the stream %s is not a result: %w", q.resultStream(), err))
			return
		}
		take(&r, meta.Sequence.Stream <= stored.LastSeq)
		if meta.NumPending == 0 || meta.Sequence.Stream >= stored.LastSeq {
			catchUp()
		}
	}, jetstream.PullMaxBytes(8<<20))
	if err == nil && stored.Msgs > 0 {
		<-caughtUp.Done()
	}
	return reading, err
}

// send publishes tasks.
func (q *queue) send(ctx context.Context, about string, tasks ...task) error {
	messages := make([]*nats.Msg, len(tasks))
	for i, t := range tasks {
		t.ID, t.Version, t.Patience = nuid.Next(), q.version(), q.patience
		messages[i] = &nats.Msg{Subject: q.taskSubject(about), Data: encode(t)}
		q.mu.Lock()
		q.open[t.ID] = messages[i]
		q.mu.Unlock()
	}
	return q.store(ctx, messages...)
}

// finish counts a task as done, and reports whether it was open.
func (q *queue) finish(id string) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	_, open := q.open[id]
	if open {
		delete(q.open, id)
		q.done++
		select {
		case q.shrunk <- struct{}{}:
		default:
		}
	}
	return open
}

// count returns the tasks that are done, and those together with the open ones.
func (q *queue) count() (done, all int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.done, q.done + len(q.open)
}

// withdraw drops the tasks about something, and stops those that are running. If that fails, they only waste time.
func (q *queue) withdraw(about string) {
	subject := q.taskSubject(about)
	q.mu.Lock()
	for id, m := range q.open {
		if m.Subject == subject {
			delete(q.open, id)
		}
	}
	q.mu.Unlock()
	purge(q.tasks, subject)
	_ = q.conn.Publish(q.subject("stop"), []byte(about))
}

// purge tidies a stream, even after the run has been interrupted.
func purge(stream jetstream.Stream, subject string) {
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
	defer cancel()
	_ = stream.Purge(ctx, jetstream.WithPurgeSubject(subject))
}

// mend sends the open tasks again if the stream stays empty without them reporting.
// That happens only if the server has lost data, as in a power cut.
func (q *queue) mend(ctx context.Context) error {
	for lastDone, lastAll := -1, -1; sleep(ctx, q.patience); {
		done, all := q.count()
		stream, err := q.js.Stream(ctx, q.taskStream())
		switch {
		case errors.Is(err, jetstream.ErrStreamNotFound):
			return fmt.Errorf("the server has lost the stream %s: run the command again", q.taskStream())
		case err != nil || done == all || stream.CachedInfo().State.Msgs > 0:
			lastDone = -1
		case done != lastDone || all != lastAll:
			lastDone, lastAll = done, all
		default:
			q.mu.Lock()
			lost := slices.Collect(maps.Values(q.open))
			q.mu.Unlock()
			q.Say("the server has lost some tasks; sending them again")
			if err := q.store(ctx, lost...); err != nil {
				return err
			}
		}
	}
	return nil
}
