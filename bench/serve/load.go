package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/turnout/turnout/flow"
)

const (
	clients = 64
	// conversationLength is the most turns before a client starts anew, which is timed too.
	conversationLength = 5
	// samples is how many times a lone client makes each request.
	samples = 300
)

// A script makes messages of a flow's examples. No two are alike, so that the
// model's memory of recent texts helps neither side.
type script struct {
	examples []string
	said     atomic.Int64
}

func newScript(f *flow.Flow) (*script, error) {
	s := new(script)
	for _, state := range f.Definition().States {
		s.examples = append(s.examples, state.Examples...)
	}
	if len(s.examples) == 0 {
		return nil, errors.New("the flow has no examples to send")
	}
	return s, nil
}

func (s *script) next() string {
	return fmt.Sprint(s.examples[rand.IntN(len(s.examples))], " ", 10_000+s.said.Add(1))
}

// A side starts conversations.
type side interface {
	start(ctx context.Context) (sender, error)
}

// A sender takes a conversation's next turn, and reports whether that ended it.
type sender func(message string) (done bool, err error)

type library struct {
	flow   *flow.Flow
	models flow.Models
}

func (l library) start(ctx context.Context) (sender, error) {
	conv := l.flow.Start()
	return func(message string) (done bool, err error) {
		conv, _, err = l.flow.Send(ctx, l.models, conv, message)
		return conv.Done, err
	}, nil
}

// load keeps every client talking for a round. It returns the turns a second,
// and how long each took.
func load(ctx context.Context, to side, s *script) (float64, []time.Duration, error) {
	group, ctx := errgroup.WithContext(ctx)
	times, began := make([][]time.Duration, clients), time.Now()
	for i := range clients {
		group.Go(func() error {
			for time.Since(began) < *span {
				send, err := to.start(ctx)
				for n, done := 0, false; n < conversationLength && !done && err == nil; n++ {
					sent := time.Now()
					done, err = send(s.next())
					times[i] = append(times[i], time.Since(sent))
				}
				if err != nil {
					return err
				}
			}
			return nil
		})
	}
	err := group.Wait()
	all := slices.Concat(times...)
	return float64(len(all)) / time.Since(began).Seconds(), all, err
}

// A latency is how long one kind of request took.
type latency struct {
	name  string
	times []time.Duration
}

// latencies times a lone client, on conversations from all over what was stored since the last time.
func (b *bench) latencies(ctx context.Context, srv *server) ([]latency, error) {
	get := func(path string) error { return srv.call(ctx, "GET", path, nil, new(struct{})) }
	var all []latency
	for _, request := range []struct {
		name string
		make func(id string) error
	}{
		{"A turn", func(id string) error { _, err := srv.sender(ctx, id)(b.script.next()); return err }},
		{"Reading a conversation", func(id string) error { return get("/api/conversations/" + id) }},
		{"A page of conversations", func(id string) error { return get("/api/conversations?flow=" + flowName + "&cursor=" + id) }},
		{"The review list", func(string) error { return get("/api/review?flow=" + flowName) }},
	} {
		l := latency{name: request.name}
		for _, i := range rand.Perm(len(b.stored) - b.measured)[:samples] {
			began := time.Now()
			if err := request.make(b.stored[b.measured+i]); err != nil {
				return nil, err
			}
			l.times = append(l.times, time.Since(began))
		}
		all = append(all, l)
	}
	b.measured = len(b.stored)
	return all, nil
}
