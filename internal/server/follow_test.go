package server_test

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/turnout/turnout/internal/store"
)

// patience is how long a test waits for what should come at once.
const patience = time.Minute

// A follower reads a conversation's stream with the application's token.
type follower struct {
	t     *testing.T
	lines *bufio.Scanner
}

func (s *running) follow(conversation string, lastEventID ...string) follower {
	s.t.Helper()
	ctx, cancel := context.WithTimeout(s.t.Context(), patience)
	s.t.Cleanup(cancel)
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, s.URL+conversation+"/stream", nil)
	if err != nil {
		s.t.Fatal(err)
	}
	req.Header = http.Header{"Authorization": {"Bearer " + appToken}, "Last-Event-Id": lastEventID}
	resp, err := http.DefaultClient.Do(req) //nolint:bodyclose // closed as the test ends
	if err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() { _ = resp.Body.Close() })
	if resp.Header.Get("Content-Type") != "text/event-stream" {
		s.t.Fatalf("got %s, with %v", resp.Status, resp.Header)
	}
	return follower{s.t, bufio.NewScanner(resp.Body)}
}

// until returns the turns that arrive, up to the one with the given number.
func (f follower) until(number int) (turns []store.Turn) {
	f.t.Helper()
	for head := ""; f.lines.Scan(); {
		data, isData := strings.CutPrefix(f.lines.Text(), "data: ")
		if !isData {
			head += f.lines.Text() + "\n"
			continue
		}
		var turn store.Turn
		if err := json.Unmarshal([]byte(data), &turn); err != nil || !strings.HasSuffix(head, fmt.Sprintf("event: turn\nid: %d\n", turn.Number)) {
			f.t.Fatalf("%v: %s%s", err, head, data)
		}
		if turns = append(turns, turn); turn.Number == number {
			return turns
		}
	}
	f.t.Fatalf("the stream ended before turn %d: %v", number, f.lines.Err())
	return nil
}

func (f follower) ends() {
	f.t.Helper()
	for f.lines.Scan() {
		if strings.HasPrefix(f.lines.Text(), "data:") {
			f.t.Errorf("got %s", f.lines.Text())
		}
	}
	if err := f.lines.Err(); err != nil {
		f.t.Error(err)
	}
}

func TestAStreamMissesNothing(t *testing.T) {
	const turns = 120 // more than are read at once
	s := start(t, setup{Files: shop()})
	path := s.enter("ping")
	live := s.follow(path)
	var midway follower
	for n := 2; n < turns; n++ {
		s.signal(path, "ping").is(http.StatusOK)
		if n == 50 {
			midway = s.follow(path, "7")
		}
	}
	s.signal(path, "close").is(http.StatusOK)

	for first, f := range map[int]follower{1: live, 8: midway, 3: s.follow(path, "2")} {
		for i, turn := range f.until(turns) {
			if turn.Number != first+i {
				t.Fatalf("got turn %d for %d", turn.Number, first+i)
			}
		}
		f.ends()
	}
	if body := s.call("GET", path+"/stream?after=119", nil).is(http.StatusOK).Body; strings.Count(body, "event: turn") != 1 {
		t.Error(body)
	}
	s.call("GET", path+"/stream?after=1", nil, "Last-Event-ID", "120").is(http.StatusNoContent)
	s.call("GET", path+"/stream", nil, "Authorization", "").is(http.StatusUnauthorized)
}

func TestAStreamEndsWithItsConversationOrItsServer(t *testing.T) {
	s := start(t, setup{Files: shop()})
	path := s.enter()
	deleted, other := s.follow(path), s.follow(s.enter())
	s.call("DELETE", path, nil).is(http.StatusNoContent)
	deleted.ends()
	s.Stop()
	other.ends()
}
