package server_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/internal/app"
	"github.com/turnout/turnout/internal/fakehost"
	"github.com/turnout/turnout/internal/store"
	"github.com/turnout/turnout/provider"
)

const deskFlow = `version: 1
threshold: 0.2
to: [refund, parcel, bye]
states:
  welcome: {reply: Hello}
  refund: {reply: Refunding, examples: [I want a refund, refund my money]}
  parcel: {reply: Tracking, examples: [where is my parcel, track the parcel]}
  bye: {reply: Bye, final: true, examples: [goodbye then, goodbye]}
`

func startDesk(t *testing.T) *running {
	t.Helper()
	return start(t, setup{Files: map[string]string{"desk.yaml": deskFlow}})
}

func (s *running) editDesk(oldNew ...string) {
	s.t.Helper()
	if err := os.WriteFile(filepath.Join(s.Dir, "desk.yaml"), []byte(strings.NewReplacer(oldNew...).Replace(deskFlow)), 0o600); err != nil {
		s.t.Fatal(err)
	}
}

// converse starts a conversation, sends the messages, and returns its path.
func (s *running) converse(messages ...string) string {
	s.t.Helper()
	var conv app.Conversation
	s.call("POST", "/api/flows/desk/conversations", nil).is(http.StatusCreated).into(&conv)
	path := "/api/conversations/" + conv.ID
	for _, message := range messages {
		s.say(path, message).is(http.StatusOK)
	}
	return path
}

func (s *running) say(conversation, text string, headers ...string) answer {
	s.t.Helper()
	return s.call("POST", conversation+"/messages", map[string]string{"text": text}, headers...)
}

func (s *running) dialogue(conversation string) (got app.Dialogue) {
	s.t.Helper()
	s.call("GET", conversation, nil).is(http.StatusOK).into(&got)
	return got
}

func repliesOf(t app.Dialogue) (replies []string) {
	for _, turn := range t.Turns {
		replies = append(replies, turn.Reply)
	}
	return replies
}

func TestAnApplicationHoldsAConversation(t *testing.T) {
	s, asApp := startDesk(t), []string{"Authorization", "Bearer " + appToken}
	var conv app.Conversation
	s.call("POST", "/api/flows/desk/conversations", nil, asApp...).is(http.StatusCreated).into(&conv)
	if conv.Reply != "Hello" || conv.State[0] != "welcome" || !conv.Current || conv.Source != "app" {
		t.Fatalf("started as %+v", conv)
	}
	path := "/api/conversations/" + conv.ID
	if body := s.say(path, "I want a refund", asApp...).is(http.StatusOK).Body; strings.Contains(body, `"decision"`) {
		t.Errorf("a decision that was not asked for: %s", body)
	}
	live := s.call("POST", path+"/messages?decision=true", `{"text": "goodbye"}`, asApp...).is(http.StatusOK).Body
	if stored := s.call("GET", path+"/turns/2", nil).is(http.StatusOK).Body; stored != live || !strings.Contains(live, `"options"`) {
		t.Errorf("the turn was\n%s\nand is stored as\n%s", live, stored)
	}
	s.say(path, "one more thing").is(http.StatusConflict)
	if got := s.dialogue(path); !got.Done || got.FirstMessage != "I want a refund" || !slices.Equal(repliesOf(got), []string{"Refunding", "Bye"}) {
		t.Errorf("got %+v", got)
	}

	s.call("GET", path, nil, asApp...).is(http.StatusOK)
	s.call("POST", "/api/flows/desk/conversations", `{"provider": "lexical"}`, asApp...).is(http.StatusForbidden)
	for _, route := range []string{"GET /api/conversations", "DELETE " + path, "GET " + path + "/flow", "GET /api/review", "GET /api/backup", "POST /api/restore", "POST /api/prune"} {
		method, address, _ := strings.Cut(route, " ")
		s.call(method, address, nil, asApp...).is(http.StatusForbidden)
	}
	s.call("DELETE", path, nil).is(http.StatusNoContent)
	s.call("GET", path, nil).is(http.StatusNotFound)
	s.call("GET", path+"/turns/1", nil).is(http.StatusNotFound)
}

func TestConversationsRefuseBadRequests(t *testing.T) {
	s := startDesk(t)
	path := s.converse()
	for _, c := range []struct {
		method, path, body string
		status             int
		says               string
	}{
		{"POST", "/api/flows/nothing/conversations", "", 404, "no flow"},
		{"POST", "/api/flows/desk/conversations", `{"source": "elsewhere"}`, 400, "source"},
		{"POST", "/api/flows/desk/conversations", `{"provider": "nobody"}`, 400, "nobody"},
		{"POST", "/api/conversations/nothing/messages", `{"text": "hi"}`, 404, "no conversation"},
		{"POST", path + "/messages", `{"text": " "}`, 400, "blank"},
		{"POST", path + "/messages", `{"text": "` + strings.Repeat("a", flow.MaxMessageBytes+1) + `"}`, 400, "longer"},
		{"POST", path + "/events", `{"name": "paid", "data": [7]}`, 400, "data"},
		{"GET", path + "/stream?after=1", "", 400, "no turn 1"},
		{"GET", "/api/conversations/nothing/stream", "", 404, "no conversation"},
		{"POST", path + "/rerun", `{"from": 1}`, 400, "no turn 1"},
		{"POST", path + "/move", `{"state": "refnud"}`, 400, "did you mean"},
		{"POST", path + "/turns/1/dismiss", "", 404, "no turn 1"},
		{"GET", "/api/review?cursor=x", "", 400, "not a cursor"},
	} {
		if got := s.call(c.method, c.path, c.body); got.Status != c.status || !strings.Contains(got.Body, c.says) {
			t.Errorf("%s %s: %d %.200s", c.method, c.path, got.Status, got.Body)
		}
	}
	if got := s.dialogue(path); got.TurnCount != 0 || got.Turns == nil {
		t.Errorf("got %+v", got)
	}
}

func TestARetryGetsTheFirstAnswer(t *testing.T) {
	s := startDesk(t)
	path := s.converse()
	answers := make([]answer, 8)
	var racing sync.WaitGroup
	for i := range answers {
		racing.Go(func() { answers[i] = s.say(path, "goodbye", "Idempotency-Key", "k") })
	}
	racing.Wait()
	for _, a := range answers {
		if a.is(http.StatusOK).Body != answers[0].Body {
			t.Errorf("got\n%s\nand\n%s", a.Body, answers[0].Body)
		}
	}
	s.say(path, "I want a refund", "Idempotency-Key", "k").is(http.StatusBadRequest)
	if got := s.dialogue(path); got.TurnCount != 1 {
		t.Errorf("%d turns", got.TurnCount)
	}
	s.say(s.converse(), "I want a refund", "Idempotency-Key", "k").is(http.StatusOK)
}

func TestRacingMessagesAreOrdered(t *testing.T) {
	s := startDesk(t)
	path := s.converse()
	var racing sync.WaitGroup
	for i := range 20 {
		racing.Go(func() { s.say(path, fmt.Sprint([]string{"refund my money ", "track the parcel "}[i%2], i)) })
	}
	racing.Wait()
	state, heard := []string{"welcome"}, map[string]bool{}
	for i, turn := range s.dialogue(path).Turns {
		if turn.Number != i+1 || !slices.Equal(turn.From, state) {
			t.Errorf("turn %d began in %v, after %v", turn.Number, turn.From, state)
		}
		state, heard[turn.Message] = turn.State, true
	}
	if len(heard) != 20 {
		t.Errorf("%d messages of 20 were heard", len(heard))
	}
}

func TestAFailedTurnChangesNothing(t *testing.T) {
	host := fakehost.New(t)
	s := start(t, setup{Files: map[string]string{"desk.yaml": deskFlow}, Provider: provider.Config{Provider: "jev", Getenv: host.Getenv}})
	path := s.converse("hello")
	before := s.call("GET", path, nil).Body
	host.Fail(fakehost.Fault{Status: http.StatusUnauthorized})
	s.say(path, "again", "Idempotency-Key", "k").is(http.StatusBadGateway)
	if after := s.call("GET", path, nil).Body; after != before {
		t.Errorf("it was\n%s\nand is\n%s", before, after)
	}
	s.say(path, "again", "Idempotency-Key", "k").is(http.StatusOK)
}

func TestAConversationKeepsItsFlowUntilMoved(t *testing.T) {
	s := startDesk(t)
	kept, stranded := s.converse(), s.converse("I want a refund")
	s.editDesk("Tracking", "Looking it up", "[refund,", "[money,", "refund:", "money:")

	s.say(kept, "where is my parcel").is(http.StatusOK)
	if got := s.dialogue(kept); got.Current || got.Reply != "Tracking" || !strings.Contains(s.call("GET", kept+"/flow", nil).Body, "Tracking") {
		t.Errorf("before the move: %+v", got)
	}
	s.call("POST", kept+"/move", nil).is(http.StatusOK)
	s.say(kept, "track the parcel").is(http.StatusOK)
	if got := s.dialogue(kept); !got.Current || got.Reply != "Looking it up" {
		t.Errorf("after the move: %+v", got)
	}

	s.call("POST", stranded+"/move", `{}`).is(http.StatusConflict)
	s.call("POST", stranded+"/move", `{"state": "money"}`).is(http.StatusOK)
	if got := s.dialogue(stranded); got.State[0] != "money" {
		t.Errorf("moved to %v", got.State)
	}

	s.editDesk("0.2", "0.25")
	path := s.converse()
	s.editDesk("0.2", "0.3")
	if s.dialogue(path).Current {
		t.Error("a new threshold made no new version")
	}
	if err := os.Remove(filepath.Join(s.Dir, "desk.yaml")); err != nil {
		t.Fatal(err)
	}
	s.say(path, "I want a refund").is(http.StatusOK)
}

func TestRerunKeepsTheEarlierTurns(t *testing.T) {
	s := startDesk(t)
	path := s.converse("I want a refund", "where is my parcel", "refund my money")
	original := s.dialogue(path)
	for _, c := range []struct {
		from  int
		edits []string
		want  []string
	}{
		{2, []string{"Refunding", "Paying", "Tracking", "Looking"}, []string{"Refunding", "Looking", "Paying"}},
		{1, []string{"Refunding", "Paying back"}, []string{"Paying back", "Tracking", "Paying back"}},
		{2, []string{"Tracking", "Ended, final: true"}, []string{"Refunding", "Ended"}},
	} {
		s.editDesk(c.edits...)
		var got app.Dialogue
		s.call("POST", path+"/rerun", map[string]int{"from": c.from}).is(http.StatusOK).into(&got)
		if got.ID == original.ID || got.Source != "studio" || !got.Current || !slices.Equal(repliesOf(got), c.want) {
			t.Errorf("from %d: got %v in %+v", c.from, repliesOf(got), got.Conversation)
		}
		s.call("GET", "/api/conversations/"+got.ID+"/turns/1", nil).is(http.StatusOK)
	}
	if diff := cmp.Diff(original.Turns, s.dialogue(path).Turns); diff != "" {
		t.Error(diff)
	}
}

// pagesOf follows a list to its end, two items at a time.
func pagesOf[T any](s *running, query string) (items []T) {
	s.t.Helper()
	for cursor := ""; ; {
		var page store.Page[T]
		s.call("GET", query+"&limit=2&cursor="+cursor, nil).is(http.StatusOK).into(&page)
		if items, cursor = append(items, page.Items...), page.Next; cursor == "" {
			return items
		}
	}
}

func TestListsAndReview(t *testing.T) {
	s := startDesk(t)
	var last string
	for i := range 5 {
		last = s.converse(fmt.Sprint("zzz", i), "I want a refund")
	}
	s.call("POST", "/api/flows/desk/conversations", `{"source": "studio"}`).is(http.StatusCreated)
	s.call("POST", last+"/turns/1/dismiss", nil).is(http.StatusNoContent)

	var listed, toReview []string
	for _, conv := range pagesOf[app.Conversation](s, "/api/conversations?flow=desk&source=app") {
		listed = append(listed, conv.FirstMessage)
	}
	for _, turn := range pagesOf[store.Turn](s, "/api/review?flow=desk") {
		toReview = append(toReview, turn.Message)
	}
	if want := []string{"zzz4", "zzz3", "zzz2", "zzz1", "zzz0"}; !slices.Equal(listed, want) || !slices.Equal(toReview, want[1:]) {
		t.Errorf("listed %v, and %v to review", listed, toReview)
	}
	if body := s.call("GET", "/api/review?flow=other", nil).Body; !strings.Contains(body, `"items":[]`) {
		t.Error(body)
	}
}
