package cluster_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/internal/app"
	"github.com/turnout/turnout/internal/store"
)

// deskFlow sets a timer when it is asked for a refund.
const deskFlow = `
states:
  welcome: {to: [parcel, refund]}
  parcel: {when: A delivery., examples: [where is my parcel, track my parcel], to: [refund]}
  refund: {when: Money back., examples: [I want a refund, refund my money], after: [{delay: 200ms, target: late}]}
  late: {reply: Sorry for the wait., to: [parcel]}
`

const (
	clients            = 16
	conversationLength = 10
)

// Traffic is applications that hold conversations through a load balancer.
type traffic struct {
	*cluster
	servers []server

	next, answered          atomic.Int64
	noAnswers, unavailables atomic.Int64

	mu    sync.Mutex
	heard map[string][]store.Turn // by conversation, the answers to its messages
}

// post sends a request to each server in turn, until one answers it.
func (tr *traffic) post(path, key, body string, into any) {
	for deadline := time.Now().Add(patience); tr.t.Context().Err() == nil; {
		s := tr.servers[int(tr.next.Add(1))%len(tr.servers)]
		switch err := s.call(tr.t.Context(), "POST", path, key, strings.NewReader(body), into); {
		case err == nil:
			return
		case time.Now().After(deadline), !errors.Is(err, errNoAnswer) && !errors.Is(err, errUnavailable):
			tr.t.Error(err)
			return
		case errors.Is(err, errUnavailable):
			tr.unavailables.Add(1)
			time.Sleep(20 * time.Millisecond)
		default:
			tr.noAnswers.Add(1)
		}
	}
}

// converse holds a conversation, of which one message sets the timer. Every third
// is sent twice at once, as by a client that has lost patience.
func (tr *traffic) converse(refundAt int) {
	var conv app.Conversation
	tr.post("/api/flows/desk/conversations", "", "{}", &conv)
	for i := 0; i < conversationLength && !tr.t.Failed(); i++ {
		text := fmt.Sprint("where is my parcel ", i)
		if i == refundAt {
			text = "refund my money"
		}
		send := func(into *store.Turn) {
			tr.post("/api/conversations/"+conv.ID+"/messages", fmt.Sprint("key-", i), fmt.Sprintf(`{"text": %q}`, text), into)
		}
		var turn, again store.Turn
		var twin sync.WaitGroup
		if i%3 == 0 {
			twin.Go(func() { send(&again) })
		}
		send(&turn)
		if twin.Wait(); turn.Message != text || i%3 == 0 && !sameTurn(turn, again) {
			tr.t.Errorf("%q was answered with %+v and %+v", text, turn, again)
		}
		tr.remember(turn)
	}
}

func (tr *traffic) remember(turn store.Turn) {
	tr.mu.Lock()
	defer tr.mu.Unlock()
	tr.heard[turn.Conversation] = append(tr.heard[turn.Conversation], turn)
	tr.answered.Add(1)
}

// send has the given number of messages answered in the background.
func (tr *traffic) send(messages int) (wait func()) {
	var talking sync.WaitGroup
	var begun atomic.Int64
	for range clients {
		talking.Go(func() {
			for n := int(begun.Add(1)); n*conversationLength <= messages; n = int(begun.Add(1)) {
				tr.converse(n % conversationLength)
			}
		})
	}
	tr.t.Cleanup(talking.Wait)
	return talking.Wait
}

func sameTurn(a, b store.Turn) bool {
	return a.Number == b.Number && a.Message == b.Message && a.At.Equal(b.At) && slices.Equal(a.State, b.State)
}

// audit checks that each conversation holds the turns that were answered, one
// that its timer took, and no other; and that no other conversation has a turn.
func (tr *traffic) audit(s server) {
	t, total := tr.t, 0
	for id, heard := range tr.heard {
		var stored app.Dialogue
		tr.await("the timer of "+id+" fired", func() bool {
			stored = app.Dialogue{}
			return s.call(t.Context(), "GET", "/api/conversations/"+id, "", nil, &stored) == nil && stored.Due.IsZero()
		})
		state := []string{"welcome"}
		for i, turn := range stored.Turns {
			if turn.Number != i+1 || !slices.Equal(turn.From, state) {
				t.Errorf("%s: turn %d does not follow from the one before: %+v", id, i+1, turn)
			}
			state = turn.State
		}
		messages := slices.DeleteFunc(slices.Clone(stored.Turns), func(turn store.Turn) bool { return turn.Reason == flow.Timed })
		if timers := len(stored.Turns) - len(messages); timers != 1 || !slices.EqualFunc(messages, heard, sameTurn) {
			t.Errorf("%s: its timer fired %d times, and %d answered messages were stored as %+v", id, timers, len(heard), messages)
		}
		total += len(stored.Turns)
	}
	var size store.Size
	if err := s.call(t.Context(), "GET", "/api/storage", "", nil, &size); err != nil || size.Turns != total {
		t.Errorf("the history has %d turns, want %d: %v", size.Turns, total, err)
	}
	t.Logf("%d messages and %d timers, with %d retries after no answer and %d after a 503",
		tr.answered.Load(), len(tr.heard), tr.noAnswers.Load(), tr.unavailables.Load())
}
