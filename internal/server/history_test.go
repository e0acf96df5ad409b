package server_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/turnout/turnout/internal/store"
)

func TestABackupCarriesConversationsToAnotherServer(t *testing.T) {
	from, to := startDesk(t), start(t, setup{})
	path := from.converse()
	first := from.say(path, "I want a refund", "Idempotency-Key", "k").is(http.StatusOK)
	backup := from.call("GET", "/api/backup", nil).is(http.StatusOK)
	if got := backup.Header.Get("Content-Disposition"); !strings.HasPrefix(got, "attachment") {
		t.Errorf("Content-Disposition: %s", got)
	}

	to.call("POST", "/api/restore", "not a backup").is(http.StatusBadRequest)
	var restored store.Restored
	to.call("POST", "/api/restore", backup.Body, "Content-Type", "application/gzip").is(http.StatusOK).into(&restored)
	if restored.Conversations != 1 {
		t.Errorf("restored %+v", restored)
	}
	if again := to.say(path, "I want a refund", "Idempotency-Key", "k"); again.Body != first.Body {
		t.Errorf("got\n%s\nwant\n%s", again.Body, first.Body)
	}
	to.say(path, "where is my parcel").is(http.StatusOK)
	if got := to.dialogue(path); got.TurnCount != 2 || got.Reply != "Tracking" {
		t.Errorf("with no flow file: %+v", got)
	}
}

func TestPruning(t *testing.T) {
	s := startDesk(t)
	s.converse("I want a refund")
	s.call("POST", "/api/prune", `{}`).is(http.StatusBadRequest)
	s.call("POST", "/api/prune", `{"older_than_days": -1}`).is(http.StatusBadRequest)
	for _, c := range []struct {
		body          string
		counted, left int
	}{
		{`{"older_than_days": 1}`, 0, 1},
		{`{"older_than_days": 0, "dry_run": true}`, 1, 1},
		{`{"older_than_days": 0}`, 1, 0},
	} {
		var counted store.Counts
		var size store.Size
		s.call("POST", "/api/prune", c.body).is(http.StatusOK).into(&counted)
		s.call("GET", "/api/storage", nil).is(http.StatusOK).into(&size)
		if counted.Conversations != c.counted || size.Conversations != c.left || size.Turns != c.left || size.Bytes == 0 {
			t.Errorf("%s counted %+v and left %+v", c.body, counted, size)
		}
	}
	s.converse("I want a refund") // the flow's version was pruned, and is stored again
}
