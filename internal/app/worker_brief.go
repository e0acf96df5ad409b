package app

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/flow/suite"
	"github.com/turnout/turnout/provider"
	"github.com/turnout/turnout/reflex/lab"
)

// briefVersion is the version of all that passes between submitters and workers.
const briefVersion = 1

// A brief is what the tasks of a batch share. One of Flow, QA and Lab is set.
type brief struct {
	Version int `json:"version"`
	// Decider and Writer, if set, are the models that a worker must have. They are
	// only ever compared with its own: nothing that a job says is opened.
	Decider *deciderName `json:"decider,omitempty"`
	Writer  string       `json:"writer,omitempty"`

	Flow *flowBrief `json:"flow,omitempty"`
	QA   bool       `json:"qa,omitempty"`
	Lab  *labBrief  `json:"lab,omitempty"`
}

type flowBrief struct {
	Definition flow.Definition `json:"definition"`
	ExplainAll bool            `json:"explain_all,omitempty"`
}

// A playedCase is the result of a flow's task.
type playedCase struct {
	suite.Result
	// Status is set if a model's host was at fault, and is 0 if that did not answer.
	Status *int `json:"status,omitempty"`
}

type labBrief struct {
	Setups     []lab.Setup   `json:"setups"`
	Deadline   time.Duration `json:"deadline_ns,omitempty"`
	MaxCostUSD float64       `json:"max_cost_usd"`
}

// A flownPart is the result of a sweep's task.
type flownPart struct {
	lab.Flown
	Models lab.Models `json:"models"`
}

// A deciderName says who decides.
type deciderName struct {
	Provider string `json:"provider"`
	// Chosen is what --model said. Model is what that came to, as far as can be
	// told without a key or loading the embedded model.
	Chosen   string `json:"chosen,omitempty"`
	Model    string `json:"model,omitempty"`
	HandOver string `json:"hand_over,omitempty"`
}

func nameDecider(p *provider.Provider, cfg provider.Config) *deciderName {
	name := &deciderName{Provider: p.Name(), Chosen: cfg.Model, Model: p.Model()}
	if point := p.HandOver(); point != nil && strings.Contains(name.Provider, ",") {
		name.HandOver = fmt.Sprint(*point)
	}
	return name
}

// serves reports whether a worker's decider is the one that was asked for.
func (own deciderName) serves(asked deciderName) bool {
	sameModel := asked.Model == own.Model || asked.Chosen == own.Model || asked.Chosen == own.Chosen && strings.HasSuffix(own.Model, asked.Model)
	return asked.Provider == own.Provider && asked.HandOver == own.HandOver && sameModel
}

func (own deciderName) String() string {
	text := "--provider " + own.Provider
	if model := cmp.Or(own.Chosen, own.Model); model != "" {
		text += " --model " + model
	}
	if own.HandOver != "" {
		text += " --hand-over " + own.HandOver
	}
	return text
}

func nameWriter(p *provider.Provider) string {
	host, model := p.WriterName()
	return strings.TrimSpace(host + " " + model)
}

// check fails unless a worker with p can play the batch as it was asked for.
func (b brief) check(p *provider.Provider, cfg provider.Config) error {
	switch decider, writer := nameDecider(p, cfg), nameWriter(p); {
	case b.Version != briefVersion:
		return fmt.Errorf("the job is of version %d, and the worker reads %d; run the same Turnout on both", b.Version, briefVersion)
	case b.Decider != nil && !decider.serves(*b.Decider):
		return fmt.Errorf("this run asks for %s, but the worker has %s; give both the same", b.Decider, decider)
	case b.Writer != "" && b.Writer != writer:
		return fmt.Errorf("this run's text model is %s, but the worker's is %s; set up the same on both", b.Writer, cmp.Or(writer, "not set up"))
	}
	return nil
}
