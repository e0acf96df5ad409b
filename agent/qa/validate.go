package qa

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/internal/lazy"
	"github.com/turnout/turnout/internal/spell"
)

// A blame returns an error about the part of a suite that at points to.
type blame func(at any, format string, args ...any) error

// unplaced is the blame for a suite that has no file to point into.
func unplaced(_ any, format string, args ...any) error { return fmt.Errorf(format, args...) }

// The limits are far past what people write. Each case starts from a copy of the
// suite's facts, and looks through them for every placeholder.
const (
	maxCases  = 50_000
	maxRoles  = 1000
	maxValues = 500 // facts and secrets, in each of a suite, a role and a case
	maxSteps  = 1000
)

var variableName = lazy.Compile(`^[A-Za-z_]\w*$`)

// validate returns the first mistake in a suite.
func (s *Suite) validate(blame blame) error {
	switch {
	case len(s.Cases) == 0:
		return blame(&s.Cases, `the suite is empty; add a case under "cases"`)
	case len(s.Cases) > maxCases:
		return blame(&s.Cases[maxCases], "the suite has more than %d cases; split it", maxCases)
	case len(s.Roles) > maxRoles:
		return blame(&s.Roles[maxRoles], "the suite has more than %d roles; split it", maxRoles)
	}
	err := s.Settings.validate(blame)
	var roles []string
	for i := range s.Roles {
		role := &s.Roles[i]
		roles = append(roles, role.Name)
		err = cmp.Or(err, validateValues(role.Facts, role.Secrets, blame), role.validate(role, role.Name, blame))
	}
	lines := map[string]int{}
	for i := range s.Cases {
		c := &s.Cases[i]
		switch first, taken := lines[fileName(c.Name)]; {
		case err != nil:
			return err
		case taken:
			return blame(c, "the case on line %d has the name %q too, or nearly; rename one", first, c.Name)
		case c.Role != "" && !slices.Contains(roles, c.Role):
			return blame(&c.Role, "there is no role %q; %s", c.Role, spell.Advice(c.Role, roles))
		}
		lines[fileName(c.Name)], err = c.Line, c.validate(blame)
	}
	return err
}

func (c *Case) validate(blame blame) error {
	if isBlank(c.Name) {
		return blame(c, `a case needs a "name"`)
	}
	return cmp.Or(c.Settings.validate(blame), c.Script.validate(c, c.Name, blame))
}

func (s *Settings) validate(blame blame) error {
	switch {
	case !slices.Contains([]agent.Permission{"", agent.Refuse, agent.Ask, agent.Allow}, s.Irreversible):
		return blame(&s.Irreversible, `"irreversible" is %q; use refuse, ask or allow`, s.Irreversible)
	case s.MaxSteps < 0:
		return blame(&s.MaxSteps, `"max_steps" must be above 0`)
	}
	if err := s.Thresholds.Check(); err != nil {
		return blame(&s.Thresholds, "%v", err)
	}
	for _, text := range []*string{&s.Wait, &s.Timeout} {
		if d, err := time.ParseDuration(*text); *text != "" && (err != nil || d <= 0) {
			return blame(text, "%q is not a length of time; write it like 500ms, 5s or 2m", *text)
		}
	}
	if i := slices.IndexFunc(s.Files, func(name string) bool { return !filepath.IsLocal(name) }); i >= 0 {
		return blame(&s.Files, "%q is outside the suite's folder; put the file in it", s.Files[i])
	}
	err := validateValues(s.Facts, s.Secrets, blame)
	for _, requests := range [][]Request{s.Setup, s.Cleanup} {
		for i := range requests {
			err = cmp.Or(err, requests[i].validate(blame))
		}
	}
	return err
}

// validateValues quotes no variable's name, where someone may have put the secret itself.
func validateValues(facts []Fact, secrets []Secret, blame blame) error {
	if len(facts)+len(secrets) > maxValues {
		const mistake = "more than %d facts and secrets stand here; give each case only those that it needs"
		if len(facts) > 0 {
			return blame(&facts[0], mistake, maxValues)
		}
		return blame(&secrets[0], mistake, maxValues)
	}
	for i, f := range facts {
		if f.Env != "" && !variableName.MatchString(f.Env) {
			return blame(&facts[i], `"env" of the fact %q must be the name of an environment variable`, f.Name)
		}
	}
	for i, s := range secrets {
		if !variableName.MatchString(s.Env) {
			return blame(&secrets[i], "the secret %q needs the name of an environment variable, not the value", s.Name)
		}
	}
	return nil
}

func (r *Request) validate(blame blame) error {
	switch method, _ := r.split(); {
	case !slices.Contains([]string{"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"}, method):
		return blame(r, "a request must send a method and an address, such as POST /api/reset")
	case r.JSON != nil && r.Form != nil:
		return blame(r, `a request has one body; keep "json" or "form"`)
	}
	return nil
}

func (s *Script) validate(owner any, name string, blame blame) error {
	if s.Task != "" && len(s.Steps) > 0 {
		return blame(&s.Task, `%q has both "task" and "steps"; keep one`, name)
	}
	if len(s.Steps) > maxSteps {
		return blame(&s.Steps[maxSteps], "%q has more than %d steps; split it into cases of one group", name, maxSteps)
	}
	err, checked := s.Expect.validate(blame), !s.Expect.isZero()
	for i := range s.Steps {
		step := &s.Steps[i]
		if isBlank(step.Do) && step.Expect.isZero() {
			return blame(step, "this step is empty; say what to do or to expect")
		}
		err, checked = cmp.Or(err, step.Expect.validate(blame)), checked || !step.Expect.isZero()
	}
	if !checked {
		return blame(owner, `%q has no check, and so could not fail; add one under "expect"`, name)
	}
	return err
}

func (c *Checks) validate(blame blame) error {
	for _, texts := range []*[]string{&c.Text, &c.NoText, &c.URL, &c.Answer, &c.Error} {
		if slices.ContainsFunc(*texts, isBlank) {
			return blame(texts, "this check is empty, and so would prove nothing")
		}
	}
	for i, control := range c.Controls {
		switch _, known := states[control.state()]; {
		case isBlank(control.Name):
			return blame(&c.Controls[i], "this check names no control")
		case !known:
			return blame(&c.Controls[i], `%q is not a state; %s To check what a field holds, write {value: …}`,
				control.Is, strings.TrimSuffix(spell.Advice(control.Is, slices.Sorted(maps.Keys(states))), "?")+".")
		case control.state() == absent && control.Value != nil:
			return blame(&c.Controls[i], "%q cannot be absent and have a value", control.Name)
		}
	}
	return nil
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }
