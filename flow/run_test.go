package flow_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/internal/scripted"
)

const orders = `
data:
  vip: {type: bool, default: false}
  order: object
states:
  refund:
    to: [hours, {target: refunded, if: vip}]
    exit: [left]
    states:
      ask:
        collect:
          number: {type: pattern, pattern: 'B-\d+', ask: Which order?}
        reply: Got {{number}}.
        always: looking
      looking:
        reply: One moment.
        entry: [{name: find, with: {id: number, total: order.total}}]
        on:
          - {event: done.find, if: "order.total <= 50", target: refunded, do: [pay]}
          - {event: error, target: ask, forget: [number], reply: "No {{number}} here."}
        after:
          - {delay: 5s, reply: Still looking.}
          - {delay: 10s, target: human}
      back: {history: deep}
  hours: {when: Opening hours., reply: Nine to five., always: back}
  refunded: {when: A refund., final: true, reply: "{{order.total}} is on its way."}
  human: {final: true}
`

var noon = time.Date(2027, 3, 1, 12, 0, 0, 0, time.UTC)

// play takes a turn for each input: "!NAME DATA" is an event, "+5s" fires a timer
// that long after noon, and anything else is a message. The conversation is
// stored between turns.
func play(t *testing.T, f *flow.Flow, data map[string]any, inputs ...string) (conv flow.Conversation, turn flow.Turn, err error) {
	t.Helper()
	now := noon
	models := flow.Models{Decider: new(scripted.Decider), Now: func() time.Time { return now }}
	conv, turn, err = f.Begin(flow.Start{Data: data, Now: noon})
	for _, input := range inputs {
		text, _ := json.Marshal(conv)
		if conv = (flow.Conversation{}); err != nil || json.Unmarshal(text, &conv) != nil {
			t.Fatalf("before %q: %v", input, err)
		}
		switch name, payload, _ := strings.Cut(input[1:], " "); input[0] {
		case '!':
			event := flow.Event{Name: name}
			_ = json.Unmarshal([]byte(payload), &event.Data) // which may be absent
			conv, turn, err = f.Signal(t.Context(), models, conv, event)
		case '+':
			delay, _ := time.ParseDuration(name)
			now = noon.Add(delay)
			conv, turn, err = f.Tick(t.Context(), models, conv)
		default:
			conv, turn, err = f.Send(t.Context(), models, conv, input)
		}
	}
	return conv, turn, err
}

func TestAConversationWithABackEnd(t *testing.T) {
	const cheap = `!done.find {"order": {"total": 42.5}, "other": 1}`
	for _, tt := range []struct {
		inputs []string
		want   string // state, reason, reply and actions
	}{
		{nil, "[ask] started: Which order? []"},
		{[]string{"hm"}, "[ask] stayed: Which order? []"},
		{[]string{"it is B-77"}, "[looking] collected: Got B-77. One moment. [{2.1 find map[id:B-77 total:<nil>]}]"},
		{[]string{"hours"}, "[ask] moved: Nine to five. Which order? [{2.1 left map[]}]"},
		{[]string{"refunded"}, "[ask] stayed: Which order? []"}, // its guard is false
		{[]string{"B-77", cheap}, "[refunded] signalled: 42.5 is on its way. [{3.1 left map[]} {3.2 pay map[]}]"},
		{[]string{"B-77", `!done.find {"order": {"total": 51}}`}, "[looking] ignored:  []"},
		{[]string{"B-77", "!done.find"}, "[looking] ignored:  []"}, // a guard on something unknown is false
		{[]string{"B-77", "!error.find"}, "[ask] signalled: No B-77 here. Which order? []"},
		{[]string{"B-77", "+5s"}, "[looking] timed: Still looking. []"},
		{[]string{"B-77", "+1h", "+1h"}, "[human] timed:  [{4.1 left map[]}]"},
	} {
		_, turn, err := play(t, parse(t, orders), nil, tt.inputs...)
		if got := fmt.Sprintf("%v %s: %s %v", turn.State, turn.Reason, turn.Reply, turn.Actions); err != nil || got != tt.want {
			t.Errorf("%q: %v\n got %s\nwant %s", tt.inputs, err, got, tt.want)
		}
	}
}

func TestWhatChangesNothing(t *testing.T) {
	f := parse(t, orders)
	if conv, _, _ := play(t, f, nil, `!done.find {"order": {"total": 1}}`); conv.Values["order"] != nil {
		t.Error("an event that nothing took left its data")
	}
	if conv, _, _ := play(t, f, nil, "B-77", "!error"); len(conv.Timers) > 0 {
		t.Errorf("leaving a state left its timers: %v", conv.Timers)
	}
	if _, _, err := play(t, f, nil, "B-77", "+4s"); !errors.Is(err, flow.ErrNotDue) {
		t.Errorf("got %v, want ErrNotDue", err)
	}
	if _, _, err := play(t, f, nil, "B-77", `!done.find {"order": "text"}`); !errors.Is(err, flow.ErrBadEvent) {
		t.Errorf("got %v, want ErrBadEvent", err)
	}
	if _, _, err := f.Begin(flow.Start{Data: map[string]any{"vipp": true}}); err == nil || !strings.Contains(err.Error(), `did you mean "vip"?`) {
		t.Errorf("got %v", err)
	}
}

func TestAGuardDecidesWhatIsOffered(t *testing.T) {
	for vip, want := range map[bool][]string{false: {"hours", "stay"}, true: {"hours", "refunded", "stay"}} {
		_, turn, err := play(t, parse(t, orders), map[string]any{"vip": vip}, "hm")
		if err != nil || !slices.Equal(turn.Decision.Request.Questions[0].Outcomes(), want) {
			t.Errorf("vip %v: got %+v, %v", vip, turn.Probabilities, err)
		}
	}
}

func TestValuesAreCorrectedBeforeTheyAreAgreedTo(t *testing.T) {
	f := parse(t, `
states:
  start: {to: [refund]}
  refund:
    when: Money back.
    collect: {amount: {type: number, ask: How much?}}
    reply: "{{amount}}, is that right?"
    to: [{target: paid, when: They agree., if: amount == 30 || amount == 40}]
  paid: {final: true, reply: "Paid {{amount}}."}`)
	for inputs, want := range map[string]string{
		"refund":                                "How much?",
		"refund|30":                             "30, is that right?",
		"refund|30|paid":                        "Paid 30.",
		"refund|30|paid sorry, I meant 40":      "40, is that right?",
		"refund|30|paid sorry, I meant 40|paid": "Paid 40.",
		"refund the amount of 30":               "30, is that right?",
	} {
		if _, turn, err := play(t, f, nil, strings.Split(inputs, "|")...); err != nil || turn.Reply != want {
			t.Errorf("%s: got %q, %v; want %q", inputs, turn.Reply, err, want)
		}
	}
}

func TestRegionsAreQuestionsOfOneRequest(t *testing.T) {
	f := parse(t, `
states:
  form:
    parallel: true
    to: [quit]
    on: [{event: done.state.form, target: thanks}]
    states:
      size: {states: {no_size: {to: [large]}, large: {when: Large., final: true}}}
      milk: {states: {no_milk: {to: [oat]}, oat: {when: Oat., final: true}}}
  quit: {when: Stop., final: true}
  thanks: {final: true}`)
	_, turn, err := play(t, f, nil, "oat")
	if err != nil {
		t.Fatal(err)
	}
	var offered [][]string
	for _, q := range turn.Decision.Request.Questions {
		offered = append(offered, q.Outcomes())
	}
	if diff := cmp.Diff([][]string{{"large", "quit", "stay"}, {"oat", "stay"}}, offered); diff != "" || turn.Choice != "oat" || !slices.Equal(turn.State, []string{"no_size", "oat"}) {
		t.Errorf("got %+v\n%s", turn, diff)
	}
	if conv, _, _ := play(t, f, nil, "oat", "large"); !conv.Done || conv.State[0] != "thanks" {
		t.Errorf("got %+v", conv)
	}
	if found := f.Check(); len(found) > 0 {
		t.Errorf("got %v", found)
	}
}

func TestAChartThatCannotRunIsRefusedWithItsPlace(t *testing.T) {
	for text, want := range map[string]string{
		"states:\n a: {to: b}\n b: {always: c}\n c: {always: b}":                   "f.yaml:4: c->b (always) is part of an endless loop",
		"states:\n a:\n  always: [{if: 'true', target: a}]":                        "f.yaml:3: a->a (always) is part of an endless loop",
		"data: {sum: number}\nstates:\n a:\n  always: [{if: sun > 1, target: a}]":  `f.yaml:4: in "sun > 1", "sun" is not collected or declared; did you mean "sum"?`,
		"data: {sum: number}\nstates:\n a:\n  always: [{if: sum, target: a}]":      `f.yaml:4: "sum" is not true or false`,
		"data: {sum: number}\nstates:\n a:\n  reply: '{{sum'":                      `f.yaml:4: a "{{" is not closed`,
		"states:\n a:\n  on: [{event: x, target: b}]":                              `f.yaml:3: state "b" is not defined`,
		"states:\n a:\n  on: [{target: a}]":                                        `f.yaml:3: every transition under "on" needs an "event"`,
		"states:\n a:\n  after: [{delay: 5, target: a}]":                           `f.yaml:3: "5" is not a delay`,
		"states:\n a:\n  to: [{target: a, also: b}]\n b:":                          `f.yaml:3: "a" and "b" cannot both be entered`,
		"states:\n a:\n  initial: b\n  states: {c: }\n b:":                         `f.yaml:3: "a" cannot start in "b"`,
		"states:\n a:\n  states:\n   a:":                                           `f.yaml:4: state "a" is defined twice`,
		"data: {sum: number}\nstates:\n a:\n  collect: {sum: email}":               `f.yaml:4: "sum" is text here and a number elsewhere`,
		"states:\n a:\n  states: {b: , h: {history: deep, initial: h}}":            `f.yaml:3: "h" cannot start in "h"`,
		"states:\n a: {on: [{event: x, target: a}], entry: [{raise: x, name: y}]}": `f.yaml:2: an action has either`,
	} {
		if _, err := flow.Parse("f.yaml", []byte(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q:\n got %v\nwant %s", text, err, want)
		}
	}
	f := parse(t, "data: {spin: bool}\nstates:\n a:\n  on: [{event: go, target: a}]\n  always: [{if: spin, target: a}]")
	if conv, _, err := play(t, f, nil, `!go {"spin": true}`); !errors.Is(err, flow.ErrLoop) || conv.Values != nil {
		t.Errorf("got %v and %+v", err, conv)
	}
}

func TestAConversationMovesToAnotherVersion(t *testing.T) {
	conv, _, _ := play(t, parse(t, orders), nil, "B-77")
	edited := parse(t, strings.Replace(orders, "delay: 5s", "delay: 6s", 1))
	if kept, err := edited.Adopt(conv, "", noon); err != nil || len(kept.Timers) != 2 || kept.Timers[0].Delay != "6s" || kept.Values["number"] != "B-77" {
		t.Errorf("got %+v, %v", kept, err)
	}
	other := parse(t, shop)
	if _, err := other.Adopt(conv, "", noon); err == nil {
		t.Error("it was adopted into a state that the flow lacks")
	}
	if moved, err := other.Adopt(conv, "delivery", noon); err != nil || moved.State[0] != "delivery" || moved.Values != nil || moved.Timers != nil {
		t.Errorf("got %+v, %v", moved, err)
	}
}

func TestASuppliedValueMustBeOneThatCouldBeCollected(t *testing.T) {
	f := parse(t, `
states:
  a:
    collect: {day: date, size: {type: choice, choices: [small]}}
    on: [{event: told, target: b}]
  b:
    collect: {size: {type: choice, choices: [large]}}`)
	for _, size := range []string{"small", "large"} {
		if conv, _, err := play(t, f, map[string]any{"size": strings.ToUpper(size)}); err != nil || conv.Values["size"] != size {
			t.Errorf("got %v, %v; want %s", conv.Values, err, size)
		}
	}
	if _, _, err := play(t, f, map[string]any{"day": "banana"}); !errors.Is(err, flow.ErrBadEvent) || !strings.Contains(err.Error(), "2027-03-14") {
		t.Errorf("at the start, got %v", err)
	}
	if _, _, err := play(t, f, nil, `!told {"size": "huge"}`); !errors.Is(err, flow.ErrBadEvent) {
		t.Errorf("with an event, got %v", err)
	}
}

func TestAMessageNeedsADecider(t *testing.T) {
	f := parse(t, orders)
	if _, _, err := f.Send(t.Context(), flow.Models{}, f.Start(), "hm"); err == nil || !strings.Contains(err.Error(), "Decider") {
		t.Errorf("got %v", err)
	}
}
