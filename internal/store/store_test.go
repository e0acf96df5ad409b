package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/internal/pgtest"
	"github.com/turnout/turnout/internal/scripted"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func openAt(t *testing.T, path string) *DB {
	t.Helper()
	db := must(Open(t.Context(), path))
	t.Cleanup(func() { _ = db.Close() })
	return db
}

func openEmpty(t *testing.T) *DB {
	t.Helper()
	return openAt(t, newPlace(t))
}

// onBoth runs a test once on each database, which newPlace tells by the test's name.
func onBoth(t *testing.T, test func(*testing.T)) {
	t.Helper()
	t.Parallel()
	t.Run("SQLite", test)
	t.Run("PostgreSQL", test)
}

func onPostgres(t *testing.T) bool { return strings.HasSuffix(t.Name(), "/PostgreSQL") }

func newPlace(t *testing.T) string {
	t.Helper()
	if onPostgres(t) {
		return pgtest.Database(t)
	}
	return filepath.Join(t.TempDir(), "history.db")
}

var desk = must(flow.Parse("desk.yaml", []byte(`
to: [a, b]
states:
  start: {reply: Hello}
  a: {when: "<About> a", examples: [one, two], reply: A}
  b: {when: About b, reply: B}
`)))

// talk stores a conversation with desk.
func talk(t *testing.T, db *DB, messages ...string) Conversation {
	t.Helper()
	c := Conversation{Flow: "desk", Source: "app", Snapshot: desk.Start()}
	if err := db.AddConversation(t.Context(), &c, must(NewFlowVersion(desk))); err != nil {
		t.Fatal(err)
	}
	for _, message := range messages {
		must(say(t, db, c, message))
		c = must(db.Conversation(t.Context(), c.ID))
	}
	return c
}

func say(t *testing.T, db *DB, c Conversation, message string) (Turn, error) {
	t.Helper()
	after, turn, err := desk.Send(t.Context(), flow.Models{Decider: new(scripted.Decider)}, c.Snapshot, message)
	if err != nil {
		t.Fatal(err)
	}
	return db.AppendTurn(t.Context(), c, Turn{Turn: turn, Review: !turn.Moved}, after)
}

func one[T any](pool *sql.DB, query string) (v T) {
	must(0, pool.QueryRowContext(context.Background(), query).Scan(&v))
	return v
}

func rowsIn(db *DB, table string) int { return one[int](db.Reader, `SELECT count(*) FROM `+table) }

func TestTheFileIsPrivateAndFlushed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new folder", "100% #1.db")
	db := openAt(t, path)
	talk(t, db, "a")
	for _, file := range []string{path, path + "-wal", path + "-shm"} {
		if mode := must(os.Stat(file)).Mode(); mode.Perm()&0o077 != 0 && runtime.GOOS != "windows" {
			t.Errorf("%s has mode %v", file, mode)
		}
	}
	if mode, level := one[string](db.Writer, `PRAGMA journal_mode`), one[int](db.Writer, `PRAGMA synchronous`); mode != "wal" || level != 2 {
		t.Errorf("journal_mode is %s and synchronous %d", mode, level)
	}
}

func TestOpenRefusesWhatItCannotRead(t *testing.T) {
	newer, text := filepath.Join(t.TempDir(), "newer.db"), filepath.Join(t.TempDir(), "notes.txt")
	must(openAt(t, newer).Writer.ExecContext(t.Context(), `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, true)`))
	must(0, os.WriteFile(text, []byte(strings.Repeat("my notes\n", 100)), 0o600))
	for path, want := range map[string]string{newer: "upgrade Turnout", text: "not a database"} {
		if _, err := Open(t.Context(), path); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), path) {
			t.Errorf("%s: got %v", path, err)
		}
	}
}

func TestADecisionComesBackWholeAndItsOptionsAreStoredOnce(t *testing.T) {
	onBoth(t, func(t *testing.T) {
		db := openEmpty(t)
		for _, message := range []string{"a", "b 0.5", "abstain", "none \x00 <b>é</b>"} {
			c := talk(t, db)
			taken := must(say(t, db, c, message))
			taken.Review = false
			if diff := cmp.Diff(taken, must(db.Turn(t.Context(), c.ID, 1)), cmp.Comparer(func(a, b turnout.Content) bool { return a == b })); diff != "" {
				t.Errorf("%q: %s", message, diff)
			}
		}
		if sets, versions := rowsIn(db, "option_sets"), rowsIn(db, "flow_versions"); sets != 1 || versions != 1 {
			t.Errorf("%d sets of options and %d versions", sets, versions)
		}
	})
}

func TestOfTwoProcessesRacingOneIsRefused(t *testing.T) {
	onBoth(t, func(t *testing.T) {
		path := newPlace(t)
		first, second := openAt(t, path), openAt(t, path)
		c := talk(t, first)
		must(say(t, first, c, "a"))
		if _, err := say(t, second, c, "b"); !errors.Is(err, ErrChanged) {
			t.Errorf("a turn on a stale conversation: %v", err)
		}
		if _, err := second.MoveConversation(t.Context(), c, must(NewFlowVersion(desk)), c.Snapshot); !errors.Is(err, ErrChanged) {
			t.Errorf("a move of a stale conversation: %v", err)
		}
		if got := must(second.Conversation(t.Context(), c.ID)); got.Snapshot.Reply() != "A" || rowsIn(second, "turns") != 1 {
			t.Errorf("got %+v", got)
		}
	})
}

func TestAFailedWriteSparesItsGroup(t *testing.T) {
	db, failure := openEmpty(t), errors.New("failed")
	group := make([]pendingWrite, 9)
	for i := range group {
		group[i] = pendingWrite{result: make(chan error, 1), change: func(ctx context.Context, tx *sql.Tx) error {
			_, err := tx.ExecContext(ctx, `INSERT INTO flow_versions VALUES ($1, '')`, fmt.Sprint(i))
			if i%4 == 0 {
				return failure
			}
			return err
		}}
	}
	db.engine.(*sqlite).settle(group)
	for i, w := range group {
		if err := <-w.result; errors.Is(err, failure) != (i%4 == 0) {
			t.Errorf("write %d: %v", i, err)
		}
	}
	if got := one[string](db.Reader, `SELECT group_concat(digest ORDER BY digest) FROM flow_versions`); got != "1,2,3,5,6,7" {
		t.Errorf("stored %s", got)
	}
}

func TestIDsSortByAge(t *testing.T) {
	earlier := NewID()
	time.Sleep(20 * time.Millisecond) // longer than a tick of any clock
	if later := NewID(); later <= earlier || len(later) != 32 || later[13:] == earlier[13:] {
		t.Errorf("%s, then %s", earlier, later)
	}
}
