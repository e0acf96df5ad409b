package lab

import (
	"cmp"
	"fmt"
	"math"
	"strings"
)

// Models names the models that a sweep was given, if any.
type Models struct {
	Provider string `json:"provider,omitempty"`
	Model    string `json:"model,omitempty"`
	// PlannerModel is the text model of the llm planner.
	PlannerModel string `json:"planner_model,omitempty"`
}

// Credit says who really flew.
type Credit struct {
	// FlownBy is "code", or the model with the share of the decisions that it made.
	FlownBy string `json:"flown_by"`
	// Caveats tell of all that code did in a model's name.
	Caveats []string `json:"caveats,omitempty"`
	// Failed reports that a model was asked and never answered, so that the figures say nothing of it.
	Failed bool `json:"failed,omitempty"`
}

// Credit returns who is to thank for a set-up's outcome.
func (m Models) Credit(setup Setup, o Outcome) Credit {
	c := Credit{FlownBy: "code"}
	if setup.Pilot == Model {
		c = m.pilotCredit(o)
	}
	if o.PlanFaults > 0 {
		c.Failed = c.Failed || o.Plans == 0
		c.Caveats = append(c.Caveats, fmt.Sprintf("The planner failed %d of %d times, first because: %s", o.PlanFaults, o.PlanFaults+o.Plans, o.PlanFault))
	}
	return c
}

func (m Models) pilotCredit(o Outcome) Credit {
	// The share is rounded down, so that 100% means every one.
	share := math.Floor(1000*float64(o.ByModel)/float64(max(o.Decisions, 1))) / 10
	c := Credit{FlownBy: fmt.Sprintf("%g%% by %s", share, cmp.Or(strings.TrimSpace(m.Provider+" "+m.Model), "the model"))}
	if o.ByModel == 0 {
		c.FlownBy, c.Failed = "code: the model made no decision", o.Fault != ""
	}
	if o.Takeovers > 0 {
		c.Caveats = append(c.Caveats, fmt.Sprintf("The rules pilot took over %d of %d decisions, first because: %s", o.Takeovers, o.Decisions, o.Fault))
	}
	if o.Vetoes+o.Narrowed > 0 {
		c.Caveats = append(c.Caveats, fmt.Sprintf("The shield replaced %d choices, and withheld unsafe actions from the model in %d of %d decisions", o.Vetoes, o.Narrowed, o.Decisions))
	}
	return c
}
