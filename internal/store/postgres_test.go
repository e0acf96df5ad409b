package store

import (
	"errors"
	"strings"
	"sync"
	"testing"

	"github.com/turnout/turnout/internal/fault"
	"github.com/turnout/turnout/internal/pgtest"
)

func TestProcessesThatStartTogetherAllOpenAndWrite(t *testing.T) {
	onBoth(t, func(t *testing.T) {
		place := newPlace(t)
		var starting sync.WaitGroup
		for range 4 {
			starting.Go(func() { talk(t, openAt(t, place), "a") })
		}
		starting.Wait()
		if db := openAt(t, place); rowsIn(db, "turns") != 4 || rowsIn(db, "flow_versions") != 1 || rowsIn(db, "option_sets") != 1 {
			t.Errorf("got %+v", must(db.Size(t.Context())))
		}
	})
}

func TestTextThatPostgreSQLRefusesIsNoFailure(t *testing.T) {
	onBoth(t, func(t *testing.T) {
		db := openEmpty(t)
		for _, text := range []string{"a\x00b", "a\xffb"} {
			if _, err := db.Conversation(t.Context(), text); !errors.Is(err, fault.ErrNotFound) {
				t.Errorf("%q as an ID: %v", text, err)
			}
			must(db.Conversations(t.Context(), text, text, Paging{Cursor: text}))
			if c := talk(t, db, text); c.FirstMessage != "a\uFFFDb" {
				t.Errorf("%q became %q", text, c.FirstMessage)
			}
		}
	})
}

func TestNoErrorHoldsThePassword(t *testing.T) {
	t.Parallel()
	good := pgtest.Database(t)
	for place, want := range map[string]string{
		strings.Replace(good, pgtest.Password, pgtest.Password+"x", 1):        "password authentication failed",
		strings.Replace(good, "/test_", "/missing_", 1):                       "does not exist",
		strings.Replace(good, pgtest.Password, "%"+pgtest.Password, 1):        "%-escapes",
		strings.Replace(good, "postgres://", "mysql://", 1):                   "postgres://",
		good + "&password=" + pgtest.Password + "&connect_timeout=soon":       "options",
		strings.Replace(good, "turnout-pg-", "turnout-no-such-directory-", 1): "no such file",
	} {
		if _, err := Open(t.Context(), place); err == nil || strings.Contains(err.Error(), pgtest.Password) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", place, err)
		}
	}
}
