package reflex

import (
	"cmp"
	"encoding/json"
	"fmt"

	"github.com/turnout/turnout"
)

// This file holds all that the controller ever tells a model.

const (
	defaultMission = "Reach the goal without coming to harm."
	priorities     = "Each question is about one agent. Safety comes first, then any advice, then progress. Each option says what it would lead to."
	whichAction    = "What should this agent do now?"
)

func state(mission string) turnout.Content {
	return turnout.Text(cmp.Or(mission, defaultMission) + " " + priorities)
}

// question returns the question about an agent, and roughly its size. What the
// agent senses is in its own question, as the state is shown with all of them.
func question(a Agent, options []Option) (q turnout.Question, size int) {
	senses, _ := a.Observation.MarshalJSON() // content is always valid
	asked, _ := turnout.JSON(struct {
		Ask    string          `json:"ask"`
		Senses json.RawMessage `json:"senses"`
		Advice string          `json:"advice,omitempty"`
	}{whichAction, senses, a.Advice.words()})

	q = turnout.Question{ID: a.ID, Kind: turnout.Choice, Instructions: asked, Reasoned: true}
	size = len(asked.String())
	for _, o := range options {
		option := turnout.Option{ID: o.ID}
		if o.Verdict != "" {
			option.Description = turnout.Text(o.Verdict)
		}
		q.Options, size = append(q.Options, option), size+len(o.ID)+len(o.Verdict)
	}
	return q, size
}

// words returns the advice as the reflex is given it. The rationale is left
// out: it is free text, in which a planner could name an action.
func (a *Advice) words() string {
	if a == nil {
		return ""
	}
	pace := "keep up speed"
	if a.Mode == Cautious {
		pace = "go slowly"
	}
	text := fmt.Sprintf("%s, pass on the %s, keep a distance of %.0f", pace, a.Side, a.SafetyDistance)
	if a.Scan {
		text += ", scan what is unidentified"
	}
	return text
}
