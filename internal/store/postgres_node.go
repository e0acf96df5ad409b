package store

import (
	"context"
	"encoding/json"
	"log/slog"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/turnout/turnout/internal/wait"
)

const (
	// notesBacklog is a few seconds of the busiest node's notes.
	notesBacklog = 8192
	// notesPause gathers a busy node's notes into one statement, too briefly to be seen.
	notesPause = 10 * time.Millisecond
	// A connection that has been quiet for pingEvery must answer within it.
	pingEvery = 2 * time.Second
	// absenceGrace is more than a node takes to notice a lost connection and make another.
	absenceGrace = 10 * time.Second

	// enrol has the server drop, within 20 s, the connection of a machine that has vanished.
	enrol = `SET tcp_keepalives_idle = 5; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3;
		SET tcp_user_timeout = 20000; LISTEN turnout`
)

// join keeps a connection that listens for notes, and holds an advisory lock in the node's name.
func (p *postgres) join(ctx context.Context, node string, hear func(Note)) (leave func(), err error) {
	conn, err := p.attend(ctx, node)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	var running sync.WaitGroup
	running.Go(func() { p.sendNotes(ctx, node) })
	running.Go(func() {
		for {
			lost := listen(ctx, conn, node, hear)
			_ = conn.Close(ctx) // it is broken, or no longer wanted
			if ctx.Err() != nil {
				return
			}
			slog.WarnContext(ctx, "the database is out of reach; trying again", "error", lost)
			p.pool.Reset()
			if Persist(ctx, func() (err error) { conn, err = p.attend(ctx, node); return err }) != nil {
				return
			}
			slog.InfoContext(ctx, "the database is back")
			hear(Note{Topic: Missed})
		}
	})
	return func() {
		cancel()
		running.Wait()
	}, nil
}

func (p *postgres) attend(ctx context.Context, node string) (*pgx.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, writeTimeout)
	defer cancel()
	conn, err := pgx.ConnectConfig(ctx, p.pool.Config().ConnConfig)
	if err != nil {
		return nil, unavailable(err)
	}
	if _, err = conn.Exec(ctx, enrol); err == nil {
		_, err = conn.Exec(ctx, `SELECT pg_advisory_lock(`+lockKey+`)`, node)
	}
	if err != nil {
		_ = conn.Close(ctx) // err says more
		return nil, unavailable(err)
	}
	return conn, nil
}

// listen passes on the notes that are for a node, until the connection or ctx ends.
func listen(ctx context.Context, conn *pgx.Conn, node string, hear func(Note)) error {
	for {
		quiet, cancel := context.WithTimeout(ctx, pingEvery)
		heard, err := conn.WaitForNotification(quiet)
		cancel()
		var note Note
		if err != nil {
			prompt, cancel := context.WithTimeout(ctx, pingEvery)
			err = conn.Ping(prompt)
			if cancel(); err != nil {
				return err
			}
		} else if json.Unmarshal([]byte(heard.Payload), &note) == nil && note.From != node && (note.To == "" || note.To == node) {
			hear(note)
		}
	}
}

func (p *postgres) tell(note Note) {
	select {
	case p.notes <- note:
	default:
		p.dropped.Store(true)
	}
}

// sendNotes is apart from the writes that the notes tell of, because PostgreSQL
// commits the transactions that notify one at a time.
func (p *postgres) sendNotes(ctx context.Context, node string) {
	for more := true; more; {
		var notes []Note
		select {
		case note := <-p.notes:
			notes, more = append(notes, note), wait.For(ctx, notesPause)
		case <-ctx.Done():
			more = false
		}
		for range len(p.notes) {
			notes = append(notes, <-p.notes)
		}
		if p.dropped.Swap(false) {
			notes = append(notes, Note{Topic: Missed, From: node})
		}
		if len(notes) > 0 && p.notify(ctx, notes) != nil && wait.For(ctx, persistPause) {
			p.tell(Note{Topic: Missed, From: node})
		}
	}
}

// notify outlasts ctx, so that a node's last notes are sent as it leaves.
func (p *postgres) notify(ctx context.Context, notes []Note) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), connectTimeout)
	defer cancel()
	list, err := json.Marshal(notes)
	if err == nil {
		_, err = p.pool.Exec(ctx, `SELECT pg_notify('turnout', note::text) FROM json_array_elements($1) note`, list)
	}
	return err
}

func (p *postgres) present(ctx context.Context, node string) (held bool, err error) {
	err = p.sql.QueryRowContext(ctx, `SELECT NOT pg_try_advisory_xact_lock_shared(`+lockKey+`)`, node).Scan(&held)
	return held, err
}

func (*postgres) grace() time.Duration { return absenceGrace }
