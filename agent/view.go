package agent

import (
	"cmp"
	"slices"

	"github.com/turnout/turnout/internal/clip"
)

// A View is one look at an environment: all of it, not only what fits on a screen.
type View struct {
	URL   string `json:"url"`
	Title string `json:"title"`
	// Headings are in order, and are part of Text too.
	Headings []string `json:"headings,omitempty"`
	// Text is the readable text, a line for each block and for each row of a
	// table, whose cells are joined by " | ".
	Text string `json:"text"`
	// OnScreen is the offset in Text of the first line that is on the screen.
	OnScreen int `json:"on_screen,omitempty"`
	// Dialog is the text of whatever demands an answer first: a modal, a native
	// dialog, a cookie banner. Controls that it blocks are left out.
	Dialog string `json:"dialog,omitempty"`
	// Errors are the faults that the page shows: error messages, fields marked
	// invalid, a failing HTTP status.
	Errors []string `json:"errors,omitempty"`
	// Loading is what on the screen says that content is still to come, such as the
	// words "Loading…". While it is set, what is not shown may not be absent.
	Loading string `json:"loading,omitempty"`
	// Wall is set if the site is turning automated visitors away.
	Wall *Wall `json:"wall,omitempty"`
	// Controls are in reading order.
	Controls []Control `json:"controls"`
}

// A Wall is a site's protection against bots. It is reported, never bypassed.
type Wall struct {
	Provider string `json:"provider"`
	// Kind is "challenge" or "block".
	Kind     string   `json:"kind"`
	Evidence []string `json:"evidence"`
	Guidance string   `json:"guidance"`
}

// The roles of controls that are not a page's own elements. Other roles are
// ARIA's, such as link, button, textbox and combobox, or [RoleClickable].
const (
	RolePage      = "page"      // the environment as a whole: it scrolls, goes back, waits and takes keys
	RoleWindow    = "window"    // another browser tab, to switch to or close
	RoleDialog    = "dialog"    // a native confirm or prompt, to accept or dismiss
	RoleClickable = "clickable" // something that reacts to a pointer without saying what it is
)

// A Control is something that can be acted on.
type Control struct {
	// ID ties an action to this very node with this meaning. It stays the same
	// from one view to the next, and is never given to another.
	ID   string `json:"id"`
	Role string `json:"role"`
	Name string `json:"name"`
	// Hint is what else describes it: a placeholder, a tooltip, a field's name in
	// the form, an icon's name, the colour and shape of something with no text.
	Hint string `json:"hint,omitempty"`
	// Context tells it from look-alikes: the text of its row, card or group.
	Context string `json:"context,omitempty"`
	// Section is the heading or landmark that it stands under.
	Section string `json:"section,omitempty"`
	// Verbs are what can be done to it, the most usual first. A disabled control has none.
	Verbs []Verb `json:"verbs"`

	// Type is a field's input type: email, date, password, range and so on.
	Type string `json:"type,omitempty"`
	// Value is what a field holds. For a password it is only "filled" or empty.
	Value string `json:"value,omitempty"`
	// Choices are what [Select] may choose.
	Choices []string `json:"choices,omitempty"`
	States  []State  `json:"states,omitempty"`

	// URL is where a link leads, or where the form that the control submits is sent.
	URL string `json:"url,omitempty"`
	// Form is the same for the controls of one form, and empty outside any.
	Form string `json:"form,omitempty"`
	// Submit is the name of the button that Enter in this field would press.
	Submit string `json:"submit,omitempty"`
	// Origin is that of the frame that holds a field, which a secret must match.
	Origin string `json:"origin,omitempty"`
}

// A State is something that is true of a control.
type State string

// The states of controls.
const (
	Checked   State = "checked" // or pressed
	Selected  State = "selected"
	Expanded  State = "expanded"
	Collapsed State = "collapsed"
	Focused   State = "focused"
	Required  State = "required"
	Invalid   State = "invalid"
	Disabled  State = "disabled"
	Offscreen State = "offscreen" // it would have to be scrolled to, which acting on it does
	InDialog  State = "in_dialog"
	Submits   State = "submits" // it sends its form
	Posts     State = "posts"   // its form changes something, rather than searches
	Danger    State = "danger"  // the page styles or marks it as destructive
	DropZone  State = "drop_zone"
	InHeader  State = "in_header" // of a table, as the box that ticks every row is
)

// Is reports whether the control is in the given state.
func (c Control) Is(state State) bool { return slices.Contains(c.States, state) }

// Can reports whether verb applies to the control.
func (c Control) Can(verb Verb) bool { return slices.Contains(c.Verbs, verb) }

// String names the control for a person or a model: button "Delete" in "Order 7".
func (c Control) String() string {
	if c.Role == RolePage {
		return "the page"
	}
	text := c.Role
	if name := cmp.Or(c.Name, c.Hint); name != "" {
		text += " " + clip.Quote(name, nameLength)
	}
	if c.Context != "" {
		text += " in " + clip.Quote(c.Context, contextLength)
	}
	return text
}

// Control returns the control with the given ID.
func (v View) Control(id string) (Control, bool) {
	return v.find(func(c Control) bool { return c.ID == id })
}

// Page returns the control that stands for the environment as a whole, if there is one.
func (v View) Page() (Control, bool) {
	return v.find(func(c Control) bool { return c.Role == RolePage })
}

func (v View) find(match func(Control) bool) (Control, bool) {
	if i := slices.IndexFunc(v.Controls, match); i >= 0 {
		return v.Controls[i], true
	}
	return Control{}, false
}

// Enough to tell things apart, and short enough to offer sixty in one request.
const (
	nameLength    = 70
	contextLength = 80
)
