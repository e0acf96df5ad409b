//go:build linux

package main

import (
	"cmp"
	"compress/gzip"
	"errors"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/internal/app"
	"github.com/turnout/turnout/internal/store"
	"github.com/turnout/turnout/provider"
)

const backupFile = "backup.jsonl.gz"

var historyFeatures = []feature{{
	name: "history backup", usual: 1000, units: "conversations", prepare: withProvider(fillHistory),
	cli:  backUp,
	http: func(t *trial) error { return unzipped(t.get("/api/backup")).says(`"`+app.FromApp+`"`, t.size) },
}, {
	name: "history restore", usual: 1000, units: "conversations",
	prepare: func(t *trial) error {
		return cmp.Or(withProvider(fillHistory)(t), backUp(t), os.RemoveAll(filepath.Join(t.dir, ".turnout")))
	},
	cli: func(t *trial) error { return t.turnout("history", "restore", backupFile).has("conversations", t.size) },
	http: func(t *trial) error {
		return t.request(http.MethodPost, "/api/restore", "application/gzip", t.read(backupFile)).has("conversations", t.size)
	},
}}

func backUp(t *trial) error {
	return t.turnout("history", "backup", backupFile).has("conversations", t.size)
}

func unzipped(r reply) reply {
	unzipper, err := gzip.NewReader(strings.NewReader(r.text))
	if err := cmp.Or(r.err, err); err != nil {
		return reply{err: err}
	}
	text, err := io.ReadAll(unzipper)
	return reply{string(text), err}
}

// fillHistory stores conversations that each hold a copy of one real turn.
func fillHistory(t *trial, p *provider.Provider) (err error) {
	const writers = 512 // keep the store's commits full
	f, err := flow.Parse(flowFile, []byte(bot()))
	if err != nil {
		return err
	}
	after, turn, unsent := f.Send(t.ctx, flow.Models{Decider: p}, f.Start(), message(0))
	version, err := store.NewFlowVersion(f)
	if err := cmp.Or(unsent, err); err != nil {
		return err
	}
	db, err := app.OpenHistory(t.ctx, t.dir, "")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	var group errgroup.Group
	group.SetLimit(writers)
	for range t.size {
		group.Go(func() error {
			conv := store.Conversation{Flow: f.Name(), Source: app.FromApp, Snapshot: after}
			return db.AddConversation(t.ctx, &conv, version, store.Turn{Turn: turn, Before: f.Start()})
		})
	}
	return group.Wait()
}
