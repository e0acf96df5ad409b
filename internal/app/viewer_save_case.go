package app

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/agent/qa"
	"github.com/turnout/turnout/internal/clip"
	"github.com/turnout/turnout/internal/fault"
	"github.com/turnout/turnout/internal/lazy"
	"github.com/turnout/turnout/internal/secret"
	"github.com/turnout/turnout/internal/store"
	"github.com/turnout/turnout/internal/workspace"
	"github.com/turnout/turnout/internal/yamlfile"
)

const (
	// maxSuggested is as many texts as a person cares to choose among.
	maxSuggested = 6
	// maxSuggestedLength leaves out paragraphs, which get reworded.
	maxSuggestedLength = 80
	// draftNameLength fits a report's table.
	draftNameLength = 60
)

var (
	// capitalName is stricter than any system, so that a password is not taken for a variable's name.
	capitalName = lazy.Compile(`^[A-Z_][A-Z0-9_]*$`)
	notInName   = lazy.Compile(`^\d+|[^A-Z0-9]+`)
)

// suggest returns checks that hold at the end of a run, and did not on its first page.
func suggest(first agent.View, o *Outcome) (checks qa.Checks) {
	fit := func(text string) bool { // in a suite, braces would name a fact
		return strings.TrimSpace(text) != "" && len(text) <= maxSuggestedLength && !strings.Contains(text, secret.Mask) && !strings.ContainsAny(text, "{}")
	}
	for _, line := range slices.Concat(o.View.Headings, strings.Split(o.View.Text, "\n")) {
		if len(checks.Text) < maxSuggested && fit(line) && o.View.Shows(line) && !first.Shows(line) && !slices.Contains(checks.Text, line) {
			checks.Text = append(checks.Text, line)
		}
	}
	if last, err := url.Parse(o.View.URL); err == nil && fit(last.Path) && !strings.Contains(first.URL, last.Path) {
		checks.URL = []string{last.Path}
	}
	for _, value := range o.Values {
		if fit(value.Text) {
			checks.Answer = append(checks.Answer, value.Text)
		}
	}
	return checks
}

// A CaseDraft is the case that a run would make, for a person to confirm.
type CaseDraft struct {
	Name    string       `json:"name"`
	Start   string       `json:"start"`
	Task    string       `json:"task"`
	Facts   []agent.Fact `json:"facts" nullable:"false"`
	Secrets []qa.Secret  `json:"secrets" nullable:"false"`
	// Expect are the run's own checks, and Suggested others that held at its end.
	Expect    qa.Checks `json:"expect"`
	Suggested qa.Checks `json:"suggested"`
	// Irreversible reports that the run took such a step.
	Irreversible bool `json:"irreversible"`
}

// finished returns a run that a case can be made of.
func (v *Viewer) finished(ctx context.Context, id string) (store.BrowserRun, error) {
	run, err := v.db.BrowserRun(ctx, id)
	if err == nil && (run.Spec == nil || run.Status == store.Running) {
		err = fault.Conflict("only a run that was started in the viewer, and has ended, can be saved as a case")
	}
	return run, err
}

// Draft proposes a case from a run.
func (v *Viewer) Draft(ctx context.Context, id string) (CaseDraft, error) {
	run, err := v.finished(ctx, id)
	if err != nil {
		return CaseDraft{}, err
	}
	spec := run.Spec
	draft := CaseDraft{
		Name: clip.To(clip.OneLine(spec.Task), draftNameLength), Start: spec.URL, Task: spec.Task,
		Facts: append([]agent.Fact{}, spec.Facts...), Secrets: []qa.Secret{}, Irreversible: run.Irreversible,
		Expect: qa.Checks{Text: spec.Expect.Text, URL: spec.Expect.URL, Answer: spec.Expect.Answer}, Suggested: run.Suggested,
	}
	without := func(all, known []string) []string {
		return slices.DeleteFunc(all, func(text string) bool { return slices.Contains(known, text) })
	}
	more := &draft.Suggested
	more.Text, more.URL, more.Answer = without(more.Text, spec.Expect.Text), without(more.URL, spec.Expect.URL), without(more.Answer, spec.Expect.Answer)
	for _, s := range spec.Secrets {
		draft.Secrets = append(draft.Secrets, qa.Secret{Name: s.Name, Env: "QA_" + notInName.ReplaceAllString(strings.ToUpper(s.Name), "_")})
	}
	return draft, nil
}

// A NewCase is what a person adds to a run to make it a case.
type NewCase struct {
	Suite  string    `json:"suite" doc:"A suite's file, which is made if it is missing."`
	Name   string    `json:"name"`
	Tags   []string  `json:"tags,omitempty"`
	Expect qa.Checks `json:"expect"`
	// Secrets name a variable for each of the run's.
	Secrets           []qa.Secret `json:"secrets,omitempty"`
	AllowIrreversible bool        `json:"allow_irreversible,omitempty"`
}

// SaveCase adds a run to a suite as a case, and returns the name of the suite's file.
func (v *Viewer) SaveCase(ctx context.Context, id string, wish NewCase) (string, error) {
	run, err := v.finished(ctx, id)
	if err != nil {
		return "", err
	}
	c, err := caseOf(*run.Spec, wish)
	if err != nil {
		return "", fault.Invalid(err)
	}
	file := workspace.SuiteFile(wish.Suite)
	return file, v.folder.EditSuite(file, func(text []byte) ([]byte, error) {
		text, err := v.withCase(file, text, c)
		return text, fault.Invalid(err)
	})
}

func caseOf(spec store.BrowserSpec, wish NewCase) (qa.Case, error) {
	c := qa.Case{
		Name: strings.TrimSpace(wish.Name), Tags: wish.Tags,
		Settings: qa.Settings{MaxSteps: spec.MaxSteps, Thresholds: spec.Thresholds},
		Script:   qa.Script{Start: spec.URL, Task: spec.Task, Expect: wish.Expect},
	}
	if wish.AllowIrreversible {
		c.Irreversible = agent.Allow
	}
	if spec.MaxSeconds > 0 {
		c.Timeout = time.Duration(spec.MaxSeconds * float64(time.Second)).String()
	}
	for _, fact := range spec.Facts {
		c.Facts = append(c.Facts, qa.Fact{Name: fact.Name, Value: fact.Value})
	}
	for _, s := range spec.Secrets {
		i := slices.IndexFunc(wish.Secrets, func(named qa.Secret) bool { return named.Name == s.Name })
		if i < 0 || !capitalName.MatchString(wish.Secrets[i].Env) {
			return c, fmt.Errorf("the secret %q needs the name of an environment variable, in capitals such as SHOP_PASSWORD, and not the value", s.Name)
		}
		c.Secrets = append(c.Secrets, qa.Secret{Name: s.Name, Env: wish.Secrets[i].Env, Origin: s.Origin})
	}
	return c, nil
}

// withCase returns a suite's text with one more case. A case on the suite's own
// site starts from the base URL, so that it can be run against another copy.
func (v *Viewer) withCase(file string, text []byte, c qa.Case) (_ []byte, err error) {
	origin := agent.Origin(c.Start)
	rest, plain := strings.CutPrefix(c.Start, origin)
	suite := &qa.Suite{Version: qa.Version, BaseURL: origin, Path: file}
	onDemo := origin == v.demo.address()
	if onDemo {
		suite.Name, suite.BaseURL = demoSuite().Name+": "+suiteStem(file), demoSuite().BaseURL
	}
	isNew := len(bytes.TrimSpace(text)) == 0
	if !isNew {
		if suite, err = qa.Parse(file, text); err != nil {
			return nil, err
		}
	}
	if plain && (strings.TrimSuffix(suite.BaseURL, "/") == origin || onDemo && isDemo(suite)) {
		c.Start = "/" + strings.TrimPrefix(rest, "/")
	} else {
		for i, s := range c.Secrets {
			c.Secrets[i].Origin = cmp.Or(s.Origin, origin)
		}
	}
	suite.Cases = []qa.Case{c}
	if err := checkVariables(suite); err != nil {
		return nil, err
	}
	if !isNew {
		return qa.Append(file, text, c)
	}
	if text, err = yamlfile.Encode(file, *suite); err == nil {
		_, err = qa.Parse(file, text)
	}
	return text, err
}
