package flow_test

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/internal/scripted"
)

const shop = `
name: Shop
instructions: Be careful.
threshold: 0.7
to: [human, delivery]
stay: {handoff: {after: 3, target: human}, examples: [nice weather]}
states:
  welcome: {reply: Hello., to: [refund]}
  refund:
    when: Money back.
    examples: [charged twice]
    reply: How much?
    stay: {reply: Give me an amount.}
    to:
      - {target: done, when: They name an amount.}
      - {target: delivery, examples: [never came]}
      - refund
  delivery: {when: A parcel., examples: [where is it], reply: Looking., to: [done]}
  done: {when: All is well., examples: [thanks], reply: Bye., final: true}
  human: {when: A person., final: true}
`

func parse(t testing.TB, text string) *flow.Flow {
	t.Helper()
	f, err := flow.Parse("shop.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return f
}

// talk sends the messages to a new conversation and returns it with its last turn.
func talk(t *testing.T, f *flow.Flow, models flow.Models, messages ...string) (conv flow.Conversation, turn flow.Turn) {
	t.Helper()
	conv = f.Start()
	for _, message := range messages {
		var err error
		if conv, turn, err = f.Send(t.Context(), models, conv, message); err != nil {
			t.Fatal(err)
		}
	}
	return conv, turn
}

func obedient() flow.Models { return flow.Models{Decider: new(scripted.Decider)} }

func TestATurn(t *testing.T) {
	type outcome struct {
		State, Transition, Reply string
		Reason                   flow.Reason
	}
	tests := []struct {
		name     string
		messages []string
		want     outcome
	}{
		{"moves", []string{"refund"}, outcome{"refund", "welcome->refund", "How much?", flow.Moved}},
		{"moves at the threshold", []string{"refund 0.7"}, outcome{"refund", "welcome->refund", "How much?", flow.Moved}},
		{"stays below it", []string{"refund 0.699"}, outcome{"welcome", "", "Hello.", flow.Unsure}},
		{"cannot skip ahead", []string{"done"}, outcome{"welcome", "", "Hello.", flow.Stayed}},
		{"stays if the model abstains", []string{"abstain"}, outcome{"welcome", "", "Hello.", flow.Abstained}},
		{"has a reply for staying", []string{"refund", "hm"}, outcome{"refund", "", "Give me an amount.", flow.Stayed}},
		{"moves from anywhere", []string{"refund", "human"}, outcome{"human", "*->human", "", flow.Moved}},
		{"re-enters a state that lists itself", []string{"refund", "refund"}, outcome{"refund", "refund->refund", "How much?", flow.Moved}},
		{"hands off on the third stay", []string{"hm", "refund 0.1", "hm"}, outcome{"human", "*->human (hand-off)", "", flow.HandedOff}},
		{"counts stays afresh after a move", []string{"hm", "hm", "delivery", "hm", "hm"}, outcome{"delivery", "", "Looking.", flow.Stayed}},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			conv, turn := talk(t, parse(t, shop), obedient(), tt.messages...)
			if diff := cmp.Diff(tt.want, outcome{turn.State[0], turn.Transition, turn.Reply, turn.Reason}); diff != "" {
				t.Error(diff)
			}
			if turn.Moved != (tt.want.Transition != "") || !slices.Equal(conv.State, turn.State) || conv.Reply() != turn.Reply {
				t.Errorf("the turn %+v and the conversation %+v disagree", turn, conv)
			}
		})
	}
}

func TestWhatTheModelIsOffered(t *testing.T) {
	offered := func(messages ...string) (options []string) {
		_, turn := talk(t, parse(t, shop), obedient(), messages...)
		q := turn.Decision.Request.Questions[0]
		for _, o := range q.Options {
			if o.ID == q.None {
				o.Description = turnout.Text("")
			}
			options = append(options, o.ID+"|"+o.Description.String()+"|"+strings.Join(o.Examples.Texts(), ","))
		}
		return options
	}
	want := []string{
		"done|They name an amount.|",                // the transition's criteria replace the state's
		"delivery|A parcel.|never came,where is it", // examples alone add, and hide the way from anywhere
		"refund|Money back.|charged twice",
		"human|A person.|",
		"stay||nice weather",
	}
	if diff := cmp.Diff(want, offered("refund", "hm")); diff != "" {
		t.Error(diff)
	}
	want = []string{"done|All is well.|thanks", "human|A person.|", "stay||nice weather,where is it,A parcel."}
	if diff := cmp.Diff(want, offered("delivery", "hm")); diff != "" {
		t.Errorf("more about the current state should count as staying:\n%s", diff)
	}
}

func TestTheQuestionCarriesTheConversation(t *testing.T) {
	_, turn := talk(t, parse(t, shop), obedient(), "refund", "  twenty  ")
	req := turn.Decision.Request
	want := `{"flow":"Shop","current_state":{"id":"refund","description":"Money back."},"conversation":[` +
		`{"role":"assistant","content":"Hello."},{"role":"user","content":"refund"},` +
		`{"role":"assistant","content":"How much?"},{"role":"user","content":"twenty"}]}`
	if diff := cmp.Diff(want, req.State.String()); diff != "" {
		t.Error(diff)
	}
	if q := req.Questions[0]; q.Subject != "twenty" || q.ReplyTo != "How much?" || !strings.Contains(q.Instructions.String(), "Be careful.") {
		t.Errorf("got %+v", q)
	}
}

func TestAStateMayBeCalledStay(t *testing.T) {
	f := parse(t, "states: {start: {to: [stay]}, stay: {when: A hotel stay.}}")
	if _, turn := talk(t, f, obedient(), "stay"); !turn.Moved {
		t.Errorf("it did not move: %s", turn.Summary())
	}
	if _, turn := talk(t, f, obedient(), "hm"); turn.Moved {
		t.Errorf("it moved: %s", turn.Summary())
	}
}

func TestADeadEndAsksNoModel(t *testing.T) {
	if _, turn := talk(t, parse(t, "states: {only: {reply: Hi}}"), flow.Models{}, "hello"); turn.Reason != flow.Stayed || turn.Reply != "Hi" {
		t.Errorf("got %+v", turn)
	}
}

func TestAFailedTurnChangesNothing(t *testing.T) {
	f := parse(t, shop+"generate: {}")
	models := obedient()
	models.Writer = turnout.WriterFunc(func(context.Context, turnout.Prompt) (turnout.Draft, error) {
		return turnout.Draft{Text: " "}, nil
	})
	for message, want := range map[string]error{
		"garble": turnout.ErrBadAnswer,
		"refund": turnout.ErrBadAnswer, // the move is good, but its reply is blank
		"\t\n":   flow.ErrBadMessage,
		strings.Repeat("x", flow.MaxMessageBytes+1): flow.ErrBadMessage,
	} {
		after, _, err := f.Send(t.Context(), models, f.Start(), message)
		if !errors.Is(err, want) || !cmp.Equal(after, f.Start()) {
			t.Errorf("%.10q: got %v and %+v", message, err, after)
		}
	}
	ended, _ := talk(t, f.WithWrittenReplies(), obedient(), "human")
	if _, _, err := f.Send(t.Context(), models, ended, "hello?"); !errors.Is(err, flow.ErrEnded) {
		t.Errorf("got %v, want ErrEnded", err)
	}
}

func TestGeneratedReplies(t *testing.T) {
	var prompt turnout.Prompt
	models := obedient()
	models.Writer = turnout.WriterFunc(func(_ context.Context, p turnout.Prompt) (turnout.Draft, error) {
		prompt = p
		return turnout.Draft{Text: "What was the amount?", Model: "writer-1", Usage: turnout.Usage{Calls: 1}}, nil
	})
	conv, turn := talk(t, parse(t, shop+"generate: {model: small, instructions: Be brief.}"), models, "refund")
	if conv.Reply() != "What was the amount?" || turn.ReplyModel != "writer-1" || turn.Usage.Calls != 2 {
		t.Errorf("got %+v", turn)
	}
	for _, part := range []string{"Be brief.", "Be careful.", "Money back.", "How much?"} {
		if !strings.Contains(prompt.Instructions, part) {
			t.Errorf("the writer was not told %q", part)
		}
	}
	if prompt.Model != "small" || len(prompt.Messages) != 2 {
		t.Errorf("got %+v", prompt)
	}
}

func TestALongConversationStaysSmall(t *testing.T) {
	f := parse(t, "states: {a: {reply: A, to: b}, b: {reply: B, to: a}}")
	conv, _ := talk(t, f, obedient(), slices.Repeat([]string{"b", "a"}, 500)...)
	if conv.Turns != 1000 || len(conv.Messages) != 100 {
		t.Errorf("%d turns left %d messages", conv.Turns, len(conv.Messages))
	}
	conv, _ = talk(t, f, obedient(), slices.Repeat([]string{strings.Repeat("x", 30<<10)}, 10)...)
	if text, _ := json.Marshal(conv); len(text) > 70<<10 {
		t.Errorf("ten long messages left %d bytes", len(text))
	}
}

// A conversation that is stored between turns, and continued in another way on
// the side, goes exactly as one that is not.
func TestAConversationIsAPlainValue(t *testing.T) {
	f := parse(t, shop)
	rapid.Check(t, func(t *rapid.T) {
		kept, stored := f.Start(), f.Start()
		for _, message := range rapid.SliceOf(rapid.SampledFrom([]string{"refund", "delivery", "done 0.5", "hm", "fail"})).Draw(t, "messages") {
			before := kept
			kept, _, _ = f.Send(t.Context(), obedient(), before, message)
			_, _, _ = f.Send(t.Context(), obedient(), before, "a fork")

			text, _ := json.Marshal(stored)
			var loaded flow.Conversation
			if err := json.Unmarshal(text, &loaded); err != nil {
				t.Fatal(err)
			}
			stored, _, _ = f.Send(t.Context(), obedient(), loaded, message)
			if diff := cmp.Diff(kept, stored); diff != "" {
				t.Fatal(diff)
			}
		}
	})
}
