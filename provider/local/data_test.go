package local

import (
	"encoding/csv"
	"os"
	"slices"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/internal/hub"
	"github.com/turnout/turnout/internal/testenv"
)

const stay = "stay"

// A message is a text and the option that it should pick, or stay.
type message struct{ text, label string }

func readMessages(t testing.TB, set, name string) []message {
	t.Helper()
	file, err := os.Open(testenv.Data(t, "intents", set, name+".csv"))
	must(t, err)
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	must(t, err)
	var messages []message
	for _, r := range rows[1:] {
		if r[1] == "" {
			r[1] = stay
		}
		messages = append(messages, message{r[0], r[1]})
	}
	return messages
}

func byLabel(messages []message) (labels []string, texts map[string][]string) {
	texts = map[string][]string{}
	for _, m := range messages {
		if texts[m.label] == nil {
			labels = append(labels, m.label)
		}
		texts[m.label] = append(texts[m.label], m.text)
	}
	return labels, texts
}

func optionsFrom(messages []message) []turnout.Option {
	var options []turnout.Option
	labels, texts := byLabel(messages)
	for _, label := range labels {
		options = append(options, turnout.Option{ID: label, Examples: turnout.NewExamples(texts[label]...)})
	}
	return options
}

// describedSet is testdata/described.yaml.
type describedSet struct {
	Flows [][]struct {
		ID, When           string
		Keywords, Messages []string
	}
	Misfits []string
}

func readDescribed(t testing.TB) (set describedSet) {
	t.Helper()
	data, err := os.ReadFile("testdata/described.yaml")
	must(t, err)
	must(t, yaml.Unmarshal(data, &set))
	return set
}

func described(id, when string, examples ...string) turnout.Option {
	return turnout.Option{ID: id, Description: turnout.Text(when), Examples: turnout.NewExamples(examples...)}
}

// turn returns the question that a flow would ask.
func turn(options []turnout.Option, replyTo, subject string) turnout.Question {
	return turnout.Question{
		ID: "next", Kind: turnout.Choice, Subject: subject, ReplyTo: replyTo, None: stay, Threshold: 0.7,
		Options: append(slices.Clip(options), described(stay, "No other option fits the message.")),
	}
}

func ask(t testing.TB, d *Decider, q turnout.Question) turnout.Answer {
	t.Helper()
	record, err := turnout.Ask(t.Context(), d, turnout.Request{Questions: []turnout.Question{q}})
	if err != nil {
		t.Error(err)
	}
	return record.Answer(q.ID)
}

// destination returns where a flow would go on an answer.
func destination(a turnout.Answer, threshold float64) string {
	if a.Confidence < threshold {
		return stay
	}
	return a.Choice
}

// open returns the default model, keeping its lessons in dir.
func open(t testing.TB, dir string) *Decider {
	t.Helper()
	d, err := Open(t.Context(), Options{})
	must(t, err)
	t.Cleanup(func() { must(t, d.Close()) })
	d.disk = openDisk(dir, d.model)
	return d
}

func defaultFolder(t testing.TB) string {
	t.Helper()
	dir, err := hub.Fetch(t.Context(), hub.Default, hub.Options{})
	must(t, err)
	return dir
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
