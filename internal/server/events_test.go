package server_test

import (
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
	"github.com/turnout/turnout/internal/store"
)

// shopFlow has timers of an hour, which never fire in a test, and of 1ms, which have always been due by the time it looks.
const shopFlow = `version: 1
threshold: 0.2
data: {name: {type: text, default: you}, total: number}
on:
  - {event: hurry, target: hurried}
  - {event: spin, target: spinning}
  - {event: close, target: closed}
states:
  welcome: {reply: "Hello {{name}}", entry: [{name: greet, with: {who: name}}], to: [order]}
  order:
    examples: [where is my parcel, track the parcel]
    states:
      looking:
        reply: Looking
        entry: [find]
        on: [{event: done.find, target: found}]
        after: [{delay: 1h, target: late}]
      found: {reply: "{{name}} paid {{total}}"}
  hurried: {reply: Hurrying, after: [{delay: 1ms, target: late}], on: [{event: done.find, target: found}]}
  late: {reply: Too late}
  spinning: {always: [{if: "name != ''", target: spun}]}
  spun: {always: [{if: "name != ''", target: spinning}]}
  closed: {reply: Bye, final: true}
`

func shop(oldNew ...string) map[string]string {
	return map[string]string{"shop.yaml": strings.NewReplacer(oldNew...).Replace(shopFlow)}
}

func (s *running) editShop(oldNew ...string) {
	s.t.Helper()
	if err := os.WriteFile(filepath.Join(s.Dir, "shop.yaml"), []byte(shop(oldNew...)["shop.yaml"]), 0o600); err != nil {
		s.t.Fatal(err)
	}
}

// enter starts Ada's conversation with the shop, sends the events, and returns its path.
func (s *running) enter(events ...string) string {
	s.t.Helper()
	var conv app.Conversation
	s.call("POST", "/api/flows/shop/conversations", `{"data": {"name": "Ada"}}`).is(http.StatusCreated).into(&conv)
	path := "/api/conversations/" + conv.ID
	for _, name := range events {
		s.signal(path, name).is(http.StatusOK)
	}
	return path
}

func (s *running) signal(conversation, name string, headers ...string) answer {
	s.t.Helper()
	return s.call("POST", conversation+"/events", flow.Event{Name: name}, headers...)
}

const paid = `{"name": "done.find", "data": {"total": 12}}`

func TestAnApplicationRunsTheActions(t *testing.T) {
	s, asApp := start(t, setup{Files: shop()}), []string{"Authorization", "Bearer " + appToken}
	var conv app.Conversation
	s.call("POST", "/api/flows/shop/conversations", `{"data": {"name": "Ada"}}`, asApp...).is(http.StatusCreated).into(&conv)
	if conv.Reply != "Hello Ada" || conv.Values["name"] != "Ada" || len(conv.Actions) != 1 || conv.Actions[0].Args["who"] != "Ada" || !conv.Due.IsZero() {
		t.Fatalf("started as %+v", conv)
	}
	path := "/api/conversations/" + conv.ID

	var asked, answered store.Turn
	s.say(path, "where is my parcel", asApp...).is(http.StatusOK).into(&asked)
	if got := s.dialogue(path); len(asked.Actions) != 1 || asked.Actions[0].Name != "find" || got.Due.Sub(asked.At).Hours() != 1 {
		t.Errorf("it calls %+v, and is due at %v", asked.Actions, got.Due)
	}
	s.call("POST", path+"/events", paid, asApp...).is(http.StatusOK).into(&answered)
	if answered.Reply != "Ada paid 12" || answered.Reason != flow.Signalled || answered.Number != 2 {
		t.Errorf("got %+v", answered)
	}
	if got := s.dialogue(path); !got.Due.IsZero() || got.Values["total"] != 12.0 || !cmp.Equal(got.Actions, conv.Actions) {
		t.Errorf("got %+v", got.Conversation)
	}
}

func TestBadDataAndLoopsChangeNothing(t *testing.T) {
	s := start(t, setup{Files: shop()})
	s.call("POST", "/api/flows/shop/conversations", `{"data": {"name": 7}}`).is(http.StatusBadRequest)
	path := s.enter()
	s.say(path, "where is my parcel").is(http.StatusOK)
	before := s.call("GET", path, nil).Body
	s.call("POST", path+"/events", `{"name": "done.find", "data": {"total": "twelve"}}`).is(http.StatusBadRequest)
	s.signal(path, "spin").is(http.StatusConflict)
	if after := s.call("GET", path, nil).Body; after != before {
		t.Errorf("it was\n%s\nand is\n%s", before, after)
	}
	s.signal(s.enter("close"), "hurry").is(http.StatusConflict)
}

func TestAnEventIsTakenOnce(t *testing.T) {
	s, key := start(t, setup{Files: shop()}), []string{"Idempotency-Key", "k"}
	path := s.enter()
	s.say(path, "where is my parcel", "Idempotency-Key", "m").is(http.StatusOK)
	answers := make([]answer, 8)
	var racing sync.WaitGroup
	for i := range answers {
		racing.Go(func() {
			answers[i] = s.call("POST", path+"/events", `{"name": "done.find", "data": {"total": 12, "undeclared": [{"a": 1}]}}`, key...)
		})
	}
	racing.Wait()
	for _, a := range answers {
		if a.is(http.StatusOK).Body != answers[0].Body {
			t.Errorf("got\n%s\nand\n%s", a.Body, answers[0].Body)
		}
	}
	s.call("POST", path+"/events", `{"name": "done.find", "data": {"total": 13}}`, key...).is(http.StatusBadRequest)
	s.signal(path, "close", key...).is(http.StatusBadRequest)
	s.say(path, "hello", key...).is(http.StatusBadRequest)
	s.signal(path, "close", "Idempotency-Key", "m").is(http.StatusBadRequest)
	for range 2 {
		s.call("POST", path+"/events", `{"name": "close", "data": {}}`, "Idempotency-Key", "last").is(http.StatusOK)
	}
	if got := s.dialogue(path); got.TurnCount != 3 {
		t.Errorf("%d turns", got.TurnCount)
	}
}

func TestOnlyMessagesAreReviewed(t *testing.T) {
	s := start(t, setup{Files: shop()})
	path := s.enter("unheard.of", "hurry")
	s.follow(path).until(3)
	s.say(path, "zzz").is(http.StatusOK)
	if got := pagesOf[store.Turn](s, "/api/review?flow=shop"); len(got) != 1 || got[0].Message != "zzz" {
		t.Errorf("got %+v", got)
	}
}

func TestAMoveKeepsTheValuesAndSetsTheTimers(t *testing.T) {
	s := start(t, setup{Files: shop()})
	path := s.enter()
	var conv app.Conversation
	s.call("POST", path+"/move", `{"state": "order"}`).is(http.StatusOK).into(&conv)
	if !slices.Equal(conv.State, []string{"looking"}) || conv.Due.IsZero() || conv.Values["name"] != "Ada" {
		t.Errorf("got %+v", conv)
	}
	s.call("POST", path+"/move", `{"state": "hurried"}`).is(http.StatusOK)
	if got := s.follow(path).until(1); got[0].Reply != "Too late" {
		t.Errorf("got %+v", got)
	}
}

func TestRerunRepeatsDataEventsAndTimers(t *testing.T) {
	s := start(t, setup{Files: shop()})
	path := s.enter()
	s.say(path, "where is my parcel").is(http.StatusOK)
	s.call("POST", path+"/events", paid).is(http.StatusOK)
	s.signal(path, "hurry").is(http.StatusOK)
	s.follow(path).until(4)
	s.call("POST", path+"/events", paid).is(http.StatusOK)

	rerun := func(path string, from int) (got app.Dialogue) {
		s.call("POST", path+"/rerun", map[string]int{"from": from}).is(http.StatusOK).into(&got)
		return got
	}
	want := repliesOf(s.dialogue(path))
	for from := 1; from <= len(want); from++ {
		again := rerun(path, from)
		if twice := rerun("/api/conversations/"+again.ID, 1); !slices.Equal(repliesOf(again), want) || !slices.Equal(repliesOf(twice), want) {
			t.Errorf("from %d: got %q and then %q, want %q", from, repliesOf(again), repliesOf(twice), want)
		}
	}

	s.editShop("1ms", "2h") // so the result now comes in time
	if got, want := repliesOf(rerun(path, 1)), []string{"Looking", "Ada paid 12", "Hurrying", "Ada paid 12"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
