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

func TestAServerThatIsNamedByNoURLBecomesNoFile(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, place := range []string{
		"host=127.0.0.1 user=bot password=hunter2",
		"Server=127.0.0.1;Password=hunter2",
		"postgres:/bot:hunter2@127.0.0.1/bot",
		"bot:hunter2@127.0.0.1/bot",
		"127.0.0.1:5432/bot",
	} {
		if _, err := Open(t.Context(), place); err == nil || strings.Contains(err.Error(), "hunter2") || !strings.Contains(err.Error(), "postgres://user@") {
			t.Errorf("%s: got %v", place, err)
		}
	}
	for _, path := range []string{"history.db", `C:\Users\a@b\history.db`, "C:2027/history.db", "postgres/history.db", "./host=a/12:30/history.db", "bot@2027-01-02T12:30.db"} {
		if IsURL(path) {
			t.Errorf("%s is taken for a server", path)
		}
	}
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
