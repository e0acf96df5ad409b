package collect_test

import (
	"encoding/json"
	"slices"
	"testing"
	"time"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/flow/collect"
)

// A value is of its field's type, and can be stored with the conversation.
func FuzzRead(f *testing.F) {
	for _, message := range []string{"it was $1,200.50, not 12", "next Friday or 31/12/2027", "two hundred and five", "in two weeks, not Friday the 13th", "ada@example.com, +44 20 7946 0958", "Actually B-77 in large"} {
		f.Add(message)
	}
	fields := []collect.Field{
		{Name: "count", Type: "number"}, {Name: "amount", Type: "money"}, {Name: "day", Type: "date"},
		{Name: "email", Type: "email"}, {Name: "phone", Type: "phone"}, {Name: "note", Type: "text"},
		{Name: "order", Type: "pattern", Pattern: `B-\d+`}, {Name: "size", Type: "choice", Choices: []string{"small", "large"}},
	}
	now := time.Date(2027, 1, 2, 12, 0, 0, 0, time.UTC)
	f.Fuzz(func(t *testing.T, message string) {
		for _, field := range fields {
			value, found := collect.Read(message, "", now, []collect.Want{{Field: field, Asked: true}}).Values(turnout.Response{})[field.Name]
			if !found {
				continue
			}
			_, err := json.Marshal(value)
			text, isText := value.(string)
			if field.Type == "date" {
				_, err = time.Parse(time.DateOnly, text)
			}
			if err != nil || isText == field.Numeric() || field.Type == "choice" && !slices.Contains(field.Choices, text) {
				t.Fatalf("the %s in %q is %#v: %v", field.Type, message, value, err)
			}
		}
	})
}
