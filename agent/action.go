package agent

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/turnout/turnout/internal/clip"
)

// A Verb is a kind of action.
type Verb string

// The verbs. Those that need an [Action.Value] say what it is.
const (
	Click       Verb = "click"
	DoubleClick Verb = "double_click"
	RightClick  Verb = "right_click"
	Hover       Verb = "hover"
	// Type replaces what a field holds with the value, and never submits. It also
	// sets dates, colours and sliders.
	Type Verb = "type"
	// Select chooses the value among the control's choices. Where several may be
	// chosen, it adds to them.
	Select Verb = "select"
	// Tick and Untick leave a checkbox, radio button or switch on or off.
	Tick   Verb = "check"
	Untick Verb = "uncheck"
	// Press sends the key that the value names: Enter, Escape, Control+a.
	Press Verb = "press"
	// Drag drops the target on [Action.Onto], or else moves it in the direction
	// that the value names: up, down, left or right.
	Drag Verb = "drag"
	// Scroll moves the page or a region up, down, left, right, to the top or to the bottom.
	Scroll Verb = "scroll"
	// Upload hands over the file whose path is the value.
	Upload Verb = "upload"
	// Read takes in a whole table or list, scrolling for more while more comes.
	Read Verb = "read"
	// Accept and Dismiss answer a native dialog; the value is a prompt's answer.
	Accept  Verb = "accept"
	Dismiss Verb = "dismiss"
	// Switch and Close apply to a window.
	Switch Verb = "switch"
	Close  Verb = "close"
	Back   Verb = "back"
	// Go opens the address that is the value.
	Go Verb = "go"
	// Wait returns when something changes, or after about a second.
	Wait Verb = "wait"
	// Copy keeps the value, which must be text in the view, as a [Value] of the
	// run. The loop does it itself, so it has no target and reaches no [Env].
	Copy Verb = "copy"
)

// An Action is one thing to do.
type Action struct {
	Verb   Verb    `json:"verb"`
	Target Control `json:"target,omitzero"`
	Value  string  `json:"value,omitempty"`
	// Name is the name of the fact that Value came from, or what a copied value is called.
	Name string `json:"name,omitempty"`
	// From is the line that a copied value was chosen in.
	From string `json:"from,omitempty"`
	// Secret names the secret to type. A policy leaves Value empty; the loop sets
	// it for the [Env] alone, which must then keep it out of all that it returns.
	Secret string `json:"secret,omitempty"`
	// Onto is where a [Drag] ends.
	Onto Control `json:"onto,omitzero"`
}

// String describes the action for a person or a model: type “Ada” into textbox “Name”.
func (a Action) String() string {
	verb, value := strings.ReplaceAll(string(a.Verb), "_", "-"), ""
	switch {
	case a.Secret != "":
		value = " the secret " + clip.Quote(a.Secret, nameLength)
	case a.Verb == Upload && a.Value != "": // by name, as its folder differs from one machine to the next
		value = " " + clip.Quote(filepath.Base(a.Value), nameLength)
	case a.Value != "":
		value = " " + clip.Quote(a.Value, nameLength)
	}
	switch a.Verb {
	case Type, Upload:
		return fmt.Sprintf("%s%s into %s", verb, value, a.Target)
	case Select, Press:
		return fmt.Sprintf("%s%s in %s", verb, value, a.Target)
	case Scroll, Drag:
		if a.Onto.ID != "" {
			return fmt.Sprintf("drag %s onto %s", a.Target, a.Onto)
		}
		return strings.TrimSpace(fmt.Sprintf("%s %s %s", verb, a.Target, a.Value))
	case Go:
		return "go to" + value
	case Switch:
		return fmt.Sprintf("switch to %s", a.Target)
	case Back:
		return "go back"
	case Wait, Copy:
		return verb + value
	}
	return fmt.Sprintf("%s %s", verb, a.Target)
}

// meaning identifies the action across reloads, which change every ID.
func (a Action) meaning() string { return a.String() + " " + a.Target.Section + " " + a.Target.URL }
