package reflex

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/turnout/turnout"
)

// The limits of one call, far past any fleet that a model could fly in real time.
const (
	MaxAgents  = 256
	MaxOptions = 64
	maxIDBytes = 80
)

// An Agent is one thing to steer, as it stands now.
type Agent struct {
	ID string `json:"id"`
	// Observation is what the agent senses. Models judge words better than numbers.
	Observation turnout.Content `json:"observation"`
	Options     []Option        `json:"options"`
	// Fallback is code's own choice. It is used if there is no model, or the model fails.
	Fallback Choice `json:"fallback"`
	// Advice, if set, is shown to the model.
	Advice *Advice `json:"advice,omitempty"`
}

// An Option is something that an agent may do next.
type Option struct {
	ID string `json:"id"`
	// Verdict says in a few words what it would lead to.
	Verdict string `json:"verdict,omitempty"`
	// Unsafe keeps it from being done while any other is safe.
	Unsafe bool `json:"unsafe,omitempty"`
	// Danger orders the options where nothing else does. Less is better.
	Danger float64 `json:"danger,omitempty"`
	// Examples are observations for which it is the right pick. If every option
	// has some, and the observation is text, the embedded model can pick too.
	Examples turnout.Examples `json:"examples,omitzero"`
}

// A Choice is an option, and how close the call was.
type Choice struct {
	Option string `json:"option"`
	// Confidence runs from 0, a toss-up, to 1.
	Confidence float64 `json:"confidence"`
	// Probabilities, if set, also say what to do instead, should Option be vetoed.
	Probabilities turnout.Distribution `json:"probabilities,omitempty"`
}

// A Chooser is who made a pick.
type Chooser string

// The choosers.
const (
	ByModel    Chooser = "model"
	ByCode     Chooser = "code"     // the fallback, as there is no model or nothing to choose
	ByTakeover Chooser = "takeover" // the fallback, as the model failed
	ByShield   Chooser = "shield"   // in place of an unsafe choice, or as it left one option only
)

// A Pick is what an agent is to do.
type Pick struct {
	Agent string `json:"agent"`
	// Choice has the option to take. Its confidence is that of whoever chose first.
	Choice
	By Chooser `json:"by"`
	// Vetoed is the option that the shield would not let through, and Late
	// reports that it had been safe when it was chosen.
	Vetoed string `json:"vetoed,omitempty"`
	Late   bool   `json:"late,omitempty"`
	// Withheld are the unsafe options that the model was not offered.
	Withheld []string `json:"withheld,omitempty"`
	// TookOver reports that the model failed, whether or not the fallback was then vetoed.
	TookOver bool `json:"took_over,omitempty"`
}

func has(options []Option, id string) bool {
	return slices.ContainsFunc(options, func(o Option) bool { return o.ID == id })
}

func check(agents []Agent) error {
	if len(agents) == 0 || len(agents) > MaxAgents {
		return fmt.Errorf("%w: there are %d agents; send from 1 to %d", turnout.ErrBadRequest, len(agents), MaxAgents)
	}
	taken := make(map[string]bool, len(agents))
	for i, a := range agents {
		if mistake := a.mistake(taken); mistake != "" {
			return fmt.Errorf("%w: agent %.80q: %s", turnout.ErrBadRequest, cmp.Or(a.ID, fmt.Sprint(i+1)), mistake)
		}
		taken[a.ID] = true
	}
	return nil
}

func (a Agent) mistake(taken map[string]bool) string {
	switch {
	case a.ID == "" || len(a.ID) > maxIDBytes || taken[a.ID]:
		return fmt.Sprintf("it needs an id of its own, of %d bytes at most", maxIDBytes)
	case len(a.Options) == 0 || len(a.Options) > MaxOptions:
		return fmt.Sprintf("it has %d options; give from 1 to %d", len(a.Options), MaxOptions)
	case !has(a.Options, a.Fallback.Option):
		return fmt.Sprintf("its fallback, %.80q, is not one of its options", a.Fallback.Option)
	case !(a.Fallback.Confidence >= 0 && a.Fallback.Confidence <= 1):
		return fmt.Sprintf("its fallback's confidence is %v; it must be from 0 to 1", a.Fallback.Confidence)
	case a.Advice != nil && a.Advice.Agent != a.ID:
		return fmt.Sprintf("its advice is for %.80q", a.Advice.Agent)
	case a.Advice != nil && a.Advice.Check() != nil:
		return fmt.Sprint("in its advice, ", a.Advice.Check())
	}
	for i, o := range a.Options {
		if o.ID == "" || len(o.ID) > maxIDBytes || has(a.Options[:i], o.ID) {
			return fmt.Sprintf("each option needs an id of its own, of %d bytes at most", maxIDBytes)
		}
	}
	return ""
}
