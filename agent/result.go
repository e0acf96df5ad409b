package agent

import (
	"fmt"
	"strings"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/internal/sheet"
)

// A Status says how a run ended.
type Status string

// The ways in which a run ends. Only the first two are success.
const (
	Done         Status = "done"          // the policy had nothing left to do
	GoalAchieved Status = "goal_achieved" // the model or the checks saw the goal met
	Stuck        Status = "stuck"         // no way forward, or a check does not hold
	Blocked      Status = "blocked"       // by the gate, or by a bot wall
	MaxSteps     Status = "max_steps"
	Timeout      Status = "timeout"
	MaxCost      Status = "max_cost"
	Errored      Status = "error" // the environment or the model failed
)

// A Result is how a run went. It holds no secret.
type Result struct {
	Success bool   `json:"success"`
	Status  Status `json:"status"`
	// Reason says why a run did not succeed.
	Reason string `json:"reason,omitempty"`
	// Candidates are the nearest things to one that could not be found.
	Candidates []string `json:"candidates,omitempty"`
	// Unmet names the checks that did not hold.
	Unmet []string `json:"unmet,omitempty"`
	// Refused is the action that the gate stopped. Nothing of it was sent.
	Refused *Risk `json:"refused,omitempty"`

	// Answer is the text of Values, joined by "; ".
	Answer string   `json:"answer"`
	Values []Value  `json:"values"`
	Files  []string `json:"downloads,omitempty"`
	Steps  []Step   `json:"steps"`

	// Provider and Model are those that decided, joined by commas if several did.
	Provider  string        `json:"provider"`
	Model     string        `json:"model"`
	Usage     turnout.Usage `json:"usage"`
	ElapsedMS int64         `json:"elapsed_ms"`

	// View is the last that was observed.
	View View `json:"-"`
}

// A Step is one action and what came of it. The actions of one proposal share a number.
type Step struct {
	// Number counts from 1.
	Number int    `json:"step"`
	AtMS   int64  `json:"t_ms"`
	URL    string `json:"url"`
	Action Action `json:"action"`
	Judgement
	Effect
	// Irreversible reports that the gate judged it so. Skipped reports that a
	// person then declined it, so that it was not sent.
	Irreversible bool `json:"irreversible,omitempty"`
	Skipped      bool `json:"skipped,omitempty"`
	// Mistake is why the step was later judged wrong, and Undone whether it was taken back.
	Mistake string `json:"mistake,omitempty"`
	Undone  bool   `json:"undone,omitempty"`
}

// Worked reports whether the action was done, had an effect, and stands.
func (s Step) Worked() bool {
	return s.Problem == "" && s.Mistake == "" && !s.Skipped && (s.Verified || s.Changed)
}

// Outcome says in a few words what came of the action.
func (s Step) Outcome() string {
	var outcome string
	switch {
	case s.Skipped:
		outcome = "declined, and not sent"
	case s.Problem != "":
		outcome = "failed: " + s.Problem
	case s.Verified:
		outcome = "done"
	case s.Changed:
		outcome = "the page changed"
	default:
		outcome = "nothing changed"
	}
	parts := append([]string{outcome}, s.Notes...)
	switch {
	case s.Undone && s.Mistake != "":
		parts = append(parts, "undone, as "+s.Mistake)
	case s.Undone:
		parts = append(parts, "undone")
	case s.Mistake != "":
		parts = append(parts, s.Mistake+", and it could not be undone")
	}
	return strings.Join(parts, "; ")
}

func (s Step) String() string { return fmt.Sprintf("%s: %s", s.Action, s.Outcome()) }

// A Value is something that was read from a page.
type Value struct {
	Name string `json:"name"`
	// Text is the value; for a table, the table as CSV.
	Text  string `json:"text"`
	Table *Table `json:"table,omitempty"`
	// URL and Context say where it was read: the page, and the line or the table.
	URL     string `json:"url"`
	Context string `json:"context"`
}

// CSV returns the table as CSV. A cell that a spreadsheet would run as a formula
// gets a leading apostrophe.
func (t Table) CSV() string { return sheet.CSV(append([][]string{t.Columns}, t.Rows...)) }
