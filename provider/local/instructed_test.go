package local

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/provider/systemone"
)

// instruct asks one question, given in the decision API's form.
func instruct(t *testing.T, d *Decider, state, question string) turnout.Answer {
	t.Helper()
	var req systemone.Request
	must(t, json.Unmarshal([]byte(strings.ReplaceAll(`{"state":`+state+`,"questions":{"q":`+question+`}}`, "~", "`")), &req))
	record, err := turnout.Ask(t.Context(), d, turnout.Request{State: req.State, Questions: req.Questions})
	must(t, err)
	return record.Answer("q")
}

func TestInstructedQuestions(t *testing.T) {
	const (
		refund = `{"type":"noul","instructions":"Is this about a refund?"}`
		ticket = `{"old":"I want a refund","new":{"notes":["Where is my parcel?"]}}`
		topics = `"criteria":{"refund":null,"parcel_tracking":null,"other":null}}`
		mood   = `{"type":"score","criteria":["Very negative","Neutral","Very positive"]}`
	)
	padding := strings.Repeat("We spent the whole summer by the lake with our cousins. ", 40)
	d := open(t, t.TempDir())
	for _, tc := range []struct{ state, question, want string }{
		{`"Please refund my order"`, refund, "true"},
		{`"What time do you open?"`, refund, "false"},
		{`"` + padding + `Please refund my order."`, refund, "true"},
		{`"I don't want a refund"`, `{"type":"noul","instructions":"Is the customer asking for a refund?"}`, "false"},
		{`"What time do you open?"`, `{"type":"noul","criteria":{"true":"The message is about a refund","false":"Not about a refund"}}`, "false"},
		{`"this is awful, I hate it"`, `{"type":"noul","criteria":{"true":{"examples":["I hate this"]},"false":{"examples":["I love this"]}}}`, "true"},
		{ticket, `{"type":"choice","instructions":"What is ~old~ about?",` + topics, "refund"},
		{ticket, `{"type":"choice","instructions":{"question":"What is ~new.notes[0]~ about?"},` + topics, "parcel_tracking"},
		{`"who painted the Mona Lisa"`, `{"type":"choice",` + topics, "other"},
		{`[{"role":"user","content":"Refund me"},{"role":"assistant","content":"Done."},{"role":"user","content":"Track my parcel"}]`,
			`{"type":"choice","instructions":"What is the last message about?",` + topics, "parcel_tracking"},
		{`"where is my parcel"`, `{"type":"choice","criteria":{"a":"Desk\nExamples: [\"refund me\"]","b":{"examples":["my parcel is late"]}}}`, "b"},
		{`"refund me"`, `{"type":"choice","criteria":{"a":{"covers":"parcels","not_for":"refund me"},"b":"Refunds"}}`, "b"},
		{`"где же посылка"`, `{"type":"choice","criteria":{"a":{"examples":["верните деньги"]},"b":{"examples":["где моя посылка"]}}}`, "b"},
		{`"Wonderful, I love it!"`, mood, "2"},
		{`"Awful. The worst thing I ever bought."`, mood, "0"},
	} {
		if a := instruct(t, d, tc.state, tc.question); a.Choice != tc.want {
			t.Errorf("%.60s, %s: got %v %s, want %s", tc.state, tc.question, a.Probabilities, a.Abstained, tc.want)
		}
	}
	if a := instruct(t, d, `"Alice lost to Bob"`, `{"type":"choice","instructions":"Name the winner.","criteria":{"Alice":null,"Bob":null}}`); a.Confidence > 0 {
		t.Errorf("with both labels in the text: %v", a.Probabilities)
	}

	for _, tc := range []struct{ state, question, advice string }{
		{`"Refund me now"`, `{"type":"noul","instructions":"Is it urgent?"}`, "examples"},
		{`"Refund me now"`, `{"type":"noul","instructions":"Is this not about a refund?"}`, "examples"},
		{`"Refund me now"`, `{"type":"noul","criteria":{"true":"It is valid","false":"It is not valid"}}`, "examples"},
		{`"Refund my $80"`, `{"type":"noul","instructions":"Is this about a refund over $50?"}`, "in code"},
		{`"Two cats and a dog"`, `{"type":"choice","instructions":"How many pets?","criteria":{"few":null,"many":null}}`, "in code"},
		{`"I paid $80"`, `{"type":"choice","criteria":{"a":"An order under $100","b":"An order over $100"}}`, "in code"},
		{`"It is due in two days"`, `{"type":"choice","criteria":{"Monday":null,"Friday":null}}`, "in words"},
		{`"Lovely"`, `{"type":"score","criteria":["1 star","2 stars","3 stars"]}`, "describe each level"},
		{`"Lovely"`, `{"type":"score","instructions":"How urgent?","criteria":["Low","Medium","High"]}`, "describe each level"},
		{`"The server is down"`, `{"type":"score","criteria":["A routine question","A fault with a workaround","An outage"]}`, "every level examples"},
		{`"It cost 40 dollars"`, `{"type":"choice","criteria":{"manager":"Large orders over $500","clerk":"Anything else"}}`, "in code"},
		{`"I am leaving Paris"`, `{"type":"choice","instructions":"Where is she going?","criteria":{"Paris":null,"Rome":null}}`, "pick a fact"},
		{`"Refund me"`, `{"type":"choice","instructions":"Which topic is not raised?",` + topics, "rule out"},
		{`"我要退款"`, refund, "language"},
		{`{"total":80,"note":"refund"}`, `{"type":"noul","instructions":"Is ~total~ about a refund?"}`, "no words"},
		{`"` + strings.Repeat(padding, 5) + `"`, refund, "at most 8 KB"},
	} {
		if a := instruct(t, d, tc.state, tc.question); !strings.Contains(a.Abstained, tc.advice) {
			t.Errorf("%.60s, %s: got %v %q, want advice with %q", tc.state, tc.question, a.Probabilities, a.Abstained, tc.advice)
		}
	}
}
