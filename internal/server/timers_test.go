package server_test

import (
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/internal/app"
	"github.com/turnout/turnout/internal/store"
)

// firesOnce checks a conversation whose first turn was to hurry.
func (s *running) firesOnce(conversation string, delay time.Duration) {
	s.t.Helper()
	turns := s.follow(conversation).until(2)
	if timed := turns[1]; timed.Reason != flow.Timed || timed.Reply != "Too late" || timed.At.Sub(turns[0].At) < delay {
		s.t.Errorf("got %+v", turns)
	}
	if got := s.dialogue(conversation); got.TurnCount != 2 || !got.Due.IsZero() {
		s.t.Errorf("got %+v", got.Conversation)
	}
}

// history opens the server's history, as another process would.
func (s *running) history() *store.DB {
	s.t.Helper()
	db, err := store.Open(s.t.Context(), app.DefaultHistory(s.Dir))
	if err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() { _ = db.Close() })
	return db
}

// alarm returns the history's only alarm.
func alarm(t *testing.T, db *store.DB) store.Alarm {
	t.Helper()
	alarms, err := db.Alarms(t.Context(), 2)
	if err != nil || len(alarms) != 1 {
		t.Fatal(alarms, err)
	}
	return alarms[0]
}

// waitInShop leaves a stopped server's history with a conversation whose timer
// of an hour has just run out, and returns its path.
func waitInShop(t *testing.T, oldNew ...string) (s *running, conversation string) {
	t.Helper()
	s = start(t, setup{Files: shop(append(oldNew, "1ms", "1h")...)})
	conversation = s.enter("hurry")
	s.Stop()
	db := s.history()
	conv, err := db.Conversation(t.Context(), alarm(t, db).Conversation)
	if err != nil {
		t.Fatal(err)
	}
	conv.Snapshot.Timers[0].Due = time.Now()
	if _, err := db.MoveConversation(t.Context(), conv, store.FlowVersion{Digest: conv.FlowVersion}, conv.Snapshot); err != nil {
		t.Fatal(err)
	}
	return s, conversation
}

func TestTimersFireOnceWithTwoServers(t *testing.T) {
	s := start(t, setup{Files: shop("1ms", "200ms")})
	s.say(s.enter(), "where is my parcel").is(http.StatusOK) // a later alarm, which must not be slept until
	paths := make([]string, 80)                              // more than fire at once
	for i := range paths {
		paths[i] = s.enter("hurry")
	}
	other := start(t, setup{Dir: s.Dir})
	for _, path := range paths {
		for deadline := time.Now().Add(patience); other.dialogue(path).TurnCount < 2 && time.Now().Before(deadline); {
			time.Sleep(10 * time.Millisecond)
		}
		s.firesOnce(path, 200*time.Millisecond)
	}
}

func TestATimerOutlastsARestart(t *testing.T) {
	stopped, path := waitInShop(t)
	for range 2 {
		s := start(t, setup{Dir: stopped.Dir})
		s.firesOnce(path, 0)
		s.Stop()
	}
}

func TestADueTimerComesBeforeAnEventOrAMessage(t *testing.T) {
	for reason, send := range map[flow.Reason]func(*running, string) answer{
		flow.Ignored: func(s *running, path string) answer { return s.call("POST", path+"/events", paid) },
		flow.Stayed:  func(s *running, path string) answer { return s.say(path, "zzz") },
	} {
		stopped, path := waitInShop(t)
		db := stopped.history()
		if err := db.Snooze(t.Context(), alarm(t, db), time.Now().Add(time.Hour)); err != nil { // so that only the request can fire it
			t.Fatal(err)
		}
		var turn store.Turn
		send(start(t, setup{Dir: stopped.Dir}), path).is(http.StatusOK).into(&turn)
		if turn.Number != 3 || turn.Reason != reason || !slices.Equal(turn.From, []string{"late"}) {
			t.Errorf("got %+v", turn)
		}
	}
}

func TestAFailedTimerIsPutOffAndTriedAgain(t *testing.T) {
	stopped, path := waitInShop(t, "1ms, target: late", "1h, target: spinning")
	db := stopped.history()
	last := alarm(t, db)
	s := start(t, setup{Dir: stopped.Dir})
	for tries, deadline := 0, time.Now().Add(patience); tries < 2; time.Sleep(10 * time.Millisecond) {
		if next := alarm(t, db); next != last {
			if next.At.Sub(last.At) < time.Second {
				t.Errorf("put off from %v only to %v", last.At, next.At)
			}
			last, tries = next, tries+1
		}
		if time.Now().After(deadline) {
			t.Fatalf("tried %d times", tries)
		}
	}
	s.signal(path, "close").is(http.StatusConflict)
	s.call("POST", path+"/move", `{"state": "welcome"}`).is(http.StatusOK)
	s.signal(path, "close").is(http.StatusOK)
}
