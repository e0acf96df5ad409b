package collect_test

import (
	"strings"
	"testing"

	"github.com/turnout/turnout/flow/collect"
)

func TestCheck(t *testing.T) {
	for _, field := range load(t).Fields {
		if err := field.Check(); err != nil {
			t.Errorf("%s: %v", field.Name, err)
		}
	}
	for want, field := range map[string]collect.Field{
		"is not one of":            {Type: "colour"},
		"`pattern` go together":    {Type: "pattern"},
		"`choices` go together":    {Type: "text", Choices: []string{"a"}},
		"listed twice":             {Type: "choice", Choices: []string{"Red", "red"}},
		"not a regular expression": {Type: "pattern", Pattern: "("},
		"matches empty text":       {Type: "pattern", Pattern: `\d*`},
	} {
		if err := field.Check(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", field, err, want)
		}
	}
}

func TestShow(t *testing.T) {
	for want, n := range map[string]float64{"30": 30, "30.50": 30.5, "0.125": 0.125, "25000000": 25e6} {
		if got := (collect.Field{Type: "money"}).Show(n); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAccept(t *testing.T) {
	f := load(t)
	for name, values := range f.Supplied {
		for given, want := range values {
			if got, err := f.field(name).Accept(given); got != want || (err == nil) == (want == nil) {
				t.Errorf("%s %q: got %v, %v; want %v", name, given, got, err, want)
			}
		}
	}
}
