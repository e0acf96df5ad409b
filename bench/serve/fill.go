package main

import (
	"context"
	"errors"

	"golang.org/x/sync/errgroup"

	"github.com/turnout/turnout/internal/app"
	"github.com/turnout/turnout/internal/store"
)

const (
	// fillers keep the store's commits full.
	fillers = 512
	// reviewEvery is how rare a turn on the review list is.
	reviewEvery = 10
)

// fill stores conversations until it has added size in all. Each is a copy of
// one real turn, since asking the model every time would take minutes.
func (b *bench) fill(ctx context.Context, size int) (err error) {
	f := b.library.flow
	after, turn, err := f.Send(ctx, b.library.models, f.Start(), b.script.examples[0])
	if err != nil {
		return err
	}
	after.State, after.Done = turn.From, false // so that it can take another, whatever the flow
	version, err := store.NewFlowVersion(f)
	if err != nil {
		return err
	}
	db, err := app.OpenHistory(ctx, b.dir, *history)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()

	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(fillers)
	ids := make([]string, size-len(b.stored))
	for i := range ids {
		group.Go(func() error {
			conv := store.Conversation{Flow: flowName, Source: app.FromApp, Snapshot: after}
			err := db.AddConversation(ctx, &conv, version, store.Turn{Turn: turn, Key: store.NewID(), Review: i%reviewEvery == 0, Before: f.Start()})
			ids[i] = conv.ID
			return err
		})
	}
	err = group.Wait()
	b.stored = append(b.stored, ids...)
	return err
}
