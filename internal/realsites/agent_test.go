package realsites

import (
	"fmt"
	"strings"
	"testing"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/agent/browser"
	"github.com/turnout/turnout/agent/steps"
	"github.com/turnout/turnout/provider/local"
)

// A rig is a browser and the embedded model.
type rig struct {
	browser *browser.Browser
	model   *local.Decider
	// requests counts those that the policy has made. Risk questions are the loop's.
	requests int
}

func newRig(t *testing.T) *rig {
	t.Helper()
	model, err := local.Open(t.Context(), local.Options{})
	must(t, err)
	t.Cleanup(func() { model.Close() })
	b, err := browser.Launch(t.Context(), browser.Options{})
	must(t, err)
	t.Cleanup(func() { b.Close() })
	return &rig{browser: b, model: model}
}

func (r *rig) open(t *testing.T, url string) *browser.Page {
	t.Helper()
	page, err := r.browser.Open(t.Context(), url, browser.PageOptions{})
	must(t, err)
	return page
}

// run follows a task's steps with the default options.
func (r *rig) run(t *testing.T, page *browser.Page, task agent.Task) agent.Result {
	t.Helper()
	count := func(e agent.Event) {
		if e.Decision != nil && e.Decision.Request.Questions[0].Kind == turnout.Choice {
			r.requests++
		}
	}
	result, err := agent.Run(t.Context(), page, steps.New(), task, agent.Options{Decider: r.model, OnEvent: count})
	must(t, err)
	return result
}

func trace(result agent.Result) string {
	var b strings.Builder
	for _, step := range result.Steps {
		fmt.Fprintf(&b, "  %s\n", step)
	}
	fmt.Fprintf(&b, "  %s at %s after %d ms, with the answer %.80q. %s", result.Status, result.View.URL, result.ElapsedMS, result.Answer, result.Reason)
	for _, candidate := range result.Candidates {
		fmt.Fprintf(&b, "\n    nearest: %s", candidate)
	}
	return b.String()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
