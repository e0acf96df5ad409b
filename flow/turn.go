package flow

import (
	"fmt"
	"math"
	"strings"

	"github.com/turnout/turnout"
)

// A Turn is one message, event or timer, and what came of it.
type Turn struct {
	Message string `json:"message"`
	// Event is set, and Message empty, on a turn that the application caused.
	Event *Event `json:"event,omitempty"`
	// From and State are the active leaf states before and after.
	From   []string `json:"from"`
	State  []string `json:"state"`
	Moved  bool     `json:"moved"`
	Reason Reason   `json:"reason"`
	// Transition names the way taken, if any: "welcome->refund", "*->human" for
	// one from anywhere, or "*->human (hand-off)".
	Transition string `json:"transition,omitempty"`
	// Transitions names that and all that followed, and Entered every state that was entered.
	Transitions []string `json:"transitions,omitempty"`
	Entered     []string `json:"entered,omitempty"`
	Reply       string   `json:"reply"`
	Done        bool     `json:"done"`

	// Actions are for the application to carry out, in order.
	Actions []Call `json:"actions,omitempty"`
	// Values holds all that is known after the turn, and Collected names what its message gave.
	Values    map[string]any `json:"values,omitempty"`
	Collected []string       `json:"collected,omitempty"`

	// Choice is the model's pick, whether or not the flow followed it.
	Choice        string               `json:"choice"`
	Confidence    float64              `json:"confidence"`
	Threshold     float64              `json:"threshold"`
	Probabilities turnout.Distribution `json:"probabilities"`
	Provider      string               `json:"provider"`
	Model         string               `json:"model"`
	// ReplyModel is the model that wrote the reply, if one did.
	ReplyModel string `json:"reply_model,omitempty"`

	// LatencyMS and Usage cover the decision and the reply together.
	LatencyMS float64       `json:"latency_ms"`
	Usage     turnout.Usage `json:"usage"`
	// Decision is the exact question and answer. It is nil if there was nowhere
	// to go, and so nothing to ask.
	Decision *turnout.Record `json:"decision,omitempty"`
}

// A Call is an action that a turn asks of the application.
type Call struct {
	// ID is unique in the conversation, so that a repeat can be recognised.
	ID   string `json:"id"`
	Name string `json:"name"`
	// Args has null for an argument that needs something unknown.
	Args map[string]any `json:"args"`
}

// A Reason says why a turn ended where it did.
type Reason string

// The reasons for a turn's outcome.
const (
	Moved     Reason = "moved"      // the model picked a destination, confidently enough
	Stayed    Reason = "stayed"     // no destination fitted
	Unsure    Reason = "unsure"     // the model picked a destination, below the threshold
	Abstained Reason = "abstained"  // the model would not judge the question
	HandedOff Reason = "handed_off" // this was one stay too many
	Collected Reason = "collected"  // the message gave a value
	Started   Reason = "started"    // the conversation began
	Signalled Reason = "signalled"  // a transition took the event
	Timed     Reason = "timed"      // a delay passed
	Ignored   Reason = "ignored"    // no transition took the event or the timer
)

// Summary says in one line where the turn went and why.
func (t Turn) Summary() string {
	from, to := strings.Join(t.From, " + "), strings.Join(t.State, " + ")
	way := "stayed in " + to
	if t.Moved {
		way = from + " → " + to
	}
	switch t.Reason {
	case Started:
		return "started in " + to
	case Collected:
		return way + ", having collected " + strings.Join(t.Collected, " and ")
	case Signalled:
		return way + " on " + t.Event.Name
	case Timed:
		return way + " after a delay"
	case Ignored:
		return way + ": nothing here takes it"
	case Moved:
		return fmt.Sprintf("%s → %s, confidence %.2f", from, to, t.Confidence)
	case HandedOff:
		return fmt.Sprintf("%s → %s, handed off after too many stays", from, to)
	case Unsure:
		return fmt.Sprintf("stayed in %s: %s had confidence %.2f, below the threshold of %v", to, t.Choice, math.Floor(t.Confidence*100)/100, t.Threshold)
	case Abstained:
		return fmt.Sprintf("stayed in %s: the model could not judge the message", to)
	}
	return fmt.Sprintf("stayed in %s: no destination fits", to)
}
