package app

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/flow/suite"
	"github.com/turnout/turnout/provider"
)

// A FlowSpec names a flow file and what to override in it.
type FlowSpec struct {
	Path           string
	Threshold      *float64
	WrittenReplies bool
}

// Load reads the flow and applies the overrides.
func (s FlowSpec) Load() (*flow.Flow, error) {
	if t := s.Threshold; t != nil && !(*t >= 0 && *t <= 1) {
		return nil, fmt.Errorf("the threshold is %v; it must be from 0 to 1, such as %v", *t, flow.DefaultThreshold)
	}
	f, err := flow.Load(s.Path)
	if err != nil {
		return nil, err
	}
	if s.Threshold != nil {
		f = f.WithThreshold(*s.Threshold)
	}
	if s.WrittenReplies {
		f = f.WithWrittenReplies()
	}
	return f, nil
}

// modelsFor returns the models that f needs, so that a missing one is found before
// the first turn is paid for.
func modelsFor(f *flow.Flow, p *provider.Provider) (flow.Models, error) {
	if !f.Generates() {
		return flow.Models{Decider: p}, nil
	}
	writer, err := p.Writer()
	if err != nil {
		return flow.Models{}, fmt.Errorf("the flow generates its replies, but %w; or pass --written-replies", err)
	}
	return flow.Models{Decider: p, Writer: writer}, nil
}

// A Checkup is what can be said about a flow without a model.
type Checkup struct {
	Flow        string `json:"flow"`
	States      int    `json:"states"`
	Transitions int    `json:"transitions"`
	// Cases counts those beside the flow.
	Cases       int               `json:"cases"`
	Diagnostics []flow.Diagnostic `json:"diagnostics"`
}

// CheckFlow reads a flow, and the cases beside it if there are any, and diagnoses it.
func CheckFlow(path string) (Checkup, error) {
	f, err := flow.Load(path)
	if err != nil {
		return Checkup{}, err
	}
	cases, err := suite.Load(f, suite.Beside(path), suite.Columns{})
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Checkup{}, err
	}
	return Checkup{
		Flow:        f.Name(),
		States:      len(f.States()),
		Transitions: len(f.Transitions()),
		Cases:       len(cases),
		Diagnostics: append([]flow.Diagnostic{}, f.Check()...),
	}, nil
}
