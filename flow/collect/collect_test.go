package collect_test

import (
	"encoding/json"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"go.yaml.in/yaml/v4"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/flow/collect"
	"github.com/turnout/turnout/provider/local"
)

var now = time.Date(2027, time.March, 10, 15, 0, 0, 0, time.UTC)

type fixture struct {
	Fields   []collect.Field
	Answers  map[string]map[string]any
	Supplied map[string]map[string]any
	Cases    []example
}

type example struct {
	Say, Asked, After string
	Wants             []string
	Known, Values     map[string]any
	Picks             map[string]string
}

// load returns the shared fixture, with its answers among its cases and every number a float64.
func load(t *testing.T) fixture {
	t.Helper()
	data, err := os.ReadFile("testdata/messages.yaml")
	if err != nil {
		t.Fatal(err)
	}
	var f fixture
	var tree any
	if err = yaml.Unmarshal(data, &tree); err == nil {
		data, err = json.Marshal(tree)
	}
	if err == nil {
		err = json.Unmarshal(data, &f)
	}
	if err != nil {
		t.Fatal(err)
	}
	for name, answers := range f.Answers {
		for say, value := range answers {
			c := example{Say: say, Asked: name, Wants: []string{name}}
			if value != nil {
				c.Values = map[string]any{name: value}
			}
			f.Cases = append(f.Cases, c)
		}
	}
	return f
}

func (f fixture) field(name string) collect.Field {
	return f.Fields[slices.IndexFunc(f.Fields, func(field collect.Field) bool { return field.Name == name })]
}

func (f fixture) wants(c example) (wants []collect.Want) {
	for _, name := range c.Wants {
		wants = append(wants, collect.Want{Field: f.field(name), Asked: name == c.Asked, Known: c.Known[name]})
	}
	return wants
}

func (c example) answers(sure bool) (response turnout.Response) {
	for name, choice := range c.Picks {
		response.Answers = append(response.Answers, turnout.Answer{Question: "value_" + name, Choice: choice, Sure: sure})
	}
	return response
}

func TestRead(t *testing.T) {
	f := load(t)
	for _, c := range f.Cases {
		reading := collect.Read(c.Say, c.After, now, f.wants(c))
		var asked []string
		for _, q := range reading.Questions() {
			asked = append(asked, strings.TrimPrefix(q.ID, "value_"))
		}
		if want := slices.Sorted(maps.Keys(c.Picks)); !slices.Equal(asked, want) {
			t.Errorf("%q: the model is asked about %v, want %v", c.Say, asked, want)
		}
		if got := reading.Values(c.answers(true)); !maps.Equal(got, c.Values) {
			t.Errorf("%q gives %v, want %v", c.Say, got, c.Values)
		}
		if got := reading.Values(c.answers(false)); len(c.Picks) > 0 && len(got) > 0 {
			t.Errorf("%q gives %v when the model is unsure", c.Say, got)
		}
	}
}

func TestAPastedDocumentIsNotSearched(t *testing.T) {
	wants := []collect.Want{{Field: collect.Field{Name: "amount", Type: "money"}, Asked: true}}
	for _, message := range []string{strings.Repeat("word ", 500) + "$30", strings.Repeat("$30, ", 21)} {
		if got := collect.Read(message, "", now, wants).Values(turnout.Response{}); len(got) > 0 {
			t.Errorf("%.20q… gives %v", message, got)
		}
	}
}

func TestWithTheEmbeddedModel(t *testing.T) {
	model, err := local.Open(t.Context(), local.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer model.Close()
	f, stay, payment := load(t), []string{"arrival", "departure"}, []string{"payment"}
	for _, c := range []example{
		{Say: "we arrive on 5 April and depart on 9 April", Wants: stay, Values: map[string]any{"arrival": "2027-04-05", "departure": "2027-04-09"}},
		{Say: "we leave on 9 April", Wants: stay, Values: map[string]any{"departure": "2027-04-09"}},
		{Say: "actually, the postage was $5", Wants: []string{"amount"}, Known: map[string]any{"amount": 30.0}},
		{Say: "5 April", Wants: stay},
		{Say: "5 April, 9 April", Wants: stay},
		{Say: "my sister has a party on 5 April", Wants: stay},
		{Say: "the shoes cost $80, please refund me just $30", Wants: []string{"amount"}, Values: map[string]any{"amount": 30.0}},
		{Say: "I paid $80 and want $30 back", Wants: []string{"amount"}},
		{Say: "I have 2 questions", Wants: []string{"guests"}, Asked: "guests"},
		{Say: "2 rooms", Wants: []string{"guests"}, Asked: "guests"},
		{Say: "put it on my card", Wants: payment, Asked: "payment", Values: map[string]any{"payment": "credit card"}},
		{Say: "I'll wire it from my bank", Wants: payment, Asked: "payment", Values: map[string]any{"payment": "bank transfer"}},
		{Say: "the weather is lovely", Wants: payment, Asked: "payment"},
		{Say: "tiny", Wants: []string{"size"}, Asked: "size", Values: map[string]any{"size": "small"}},
	} {
		reading := collect.Read(c.Say, "", now, f.wants(c))
		record, err := turnout.Ask(t.Context(), model, turnout.Request{State: turnout.Text(c.Say), Questions: reading.Questions()})
		if err != nil {
			t.Errorf("%q: %v", c.Say, err)
		} else if got := reading.Values(record.Response); !maps.Equal(got, c.Values) {
			t.Errorf("%q gives %v, want %v: %+v", c.Say, got, c.Values, record.Answers)
		}
	}
}
