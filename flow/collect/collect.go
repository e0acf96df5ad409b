// Package collect takes values from a user's message. Code cuts the candidates,
// and a model only picks among them.
package collect

import (
	"fmt"
	"time"

	"github.com/turnout/turnout"
)

// A Field is a value to collect, as a flow file states it.
type Field struct {
	Name string `json:"name" file:"key"`
	// Type is number, money, date, email, phone, pattern, text or choice.
	Type string `json:"type" file:"short"`
	// Ask is said while the value is missing.
	Ask string `json:"ask,omitempty"`
	// About says what the value is, where its name does not.
	About   string   `json:"about,omitempty"`
	Pattern string   `json:"pattern,omitempty"`
	Choices []string `json:"choices,omitempty" file:"inline"`
}

// Check says what is wrong with the field, if anything.
func (f Field) Check() error { return nil }

// Numeric reports whether the field's value is a float64 rather than a string.
func (f Field) Numeric() bool { return f.Type == "number" || f.Type == "money" }

// Show returns a value of the field as a reply says it.
func (f Field) Show(value any) string { return fmt.Sprint(value) }

// A Want is a field that a message may fill.
type Want struct {
	Field
	// Asked marks the field that the last reply asked for.
	Asked bool
	// Known is the value that it has, which the message may correct, or nil.
	Known any
}

// A Reading is what a message may hold.
type Reading struct{}

// Read cuts the candidates for each want from a message, which answers replyTo at the time now.
func Read(message, replyTo string, now time.Time, wants []Want) *Reading { return &Reading{} }

// Questions returns what a model must settle, which may be nothing. Their IDs start with "value_".
func (r *Reading) Questions() []turnout.Question { return nil }

// Values returns the values that the message gives, by name, once the questions are answered.
func (r *Reading) Values(answers turnout.Response) map[string]any { return nil }
