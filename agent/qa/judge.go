package qa

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/agent/browser"
	"github.com/turnout/turnout/internal/lazy"
)

var (
	serverError = lazy.Compile(`^(?:a request failed with )?HTTP 5\d\d`)
	// stepNumber counts from the last check, which is not how a suite's reader would.
	stepNumber = lazy.Compile(`step \d+ of \d+, `)
	errorPage  = lazy.Compile(`^HTTP 4\d\d`)
)

// judge says whether a leg passed. It looks at the last view itself, whatever the run has made of it.
func (p *play) judge(l leg, result agent.Result) error {
	s := p.sight(result.View, nil)
	var complaints []string
	if reached := result.Success || strings.HasPrefix(result.Reason, "expected "); reached {
		complaints = p.complaints(l, s)
	} else if result.Status == agent.Timeout {
		complaints = []string{fmt.Sprintf("the case was not done within %s", duration(p.settings.Timeout, agent.DefaultMaxTime))}
	} else {
		complaints = []string{stepNumber.ReplaceAllString(result.Reason, "") + nearest(result.Candidates)}
	}
	if fault := p.serverFault(); fault != "" {
		complaints = []string{fault}
	}
	if i := slices.IndexFunc(s.Errors, errorPage.MatchString); i >= 0 && !l.expect.seePage() && len(complaints) == 0 {
		complaints = []string{fmt.Sprintf(`it ended on an error page, %s; if that is right, expect it under "error"`, s.Errors[i])}
	}
	if len(complaints) == 0 && !result.Success {
		complaints = []string{result.Reason}
	}
	if len(complaints) > 0 {
		return failure{errors.New(strings.Join(complaints, "; "))}
	}
	return nil
}

// serverFault describes the first server error that no check expects, if there was one.
func (p *play) serverFault() string {
	if i := slices.IndexFunc(p.errors, func(e string) bool { return serverError.MatchString(e) && !p.expects(e) }); i >= 0 {
		return "the server failed: " + p.errors[i]
	}
	return ""
}

func nearest(candidates []string) string {
	if len(candidates) == 0 {
		return ""
	}
	return " (nearest: " + strings.Join(candidates, "; ") + ")"
}

func (p *play) complaints(l leg, s sight) (complaints []string) {
	verdict := func(name string, met bool, complaint func() string) {
		if met {
			p.Trace = append(p.Trace, "✓ "+name)
		} else {
			p.Trace, complaints = append(p.Trace, "✗ "+name), append(complaints, complaint())
		}
	}
	for _, c := range l.expect.list() {
		verdict(c.name(s), c.met(s), func() string { return c.complaint(s) })
	}
	if l.expect.NoConsoleErrors {
		verdict("no console errors", len(p.console) == 0, func() string { return "expected no console errors, but there were: " + listed(p.console) })
	}
	return complaints
}

// expects reports whether one of the case's checks names an error.
func (p *play) expects(text string) bool {
	seen := p.sight(agent.View{Errors: []string{text}}, nil)
	return slices.ContainsFunc(p.legs, func(l leg) bool {
		return slices.ContainsFunc(Checks{Error: l.expect.Error}.list(), func(c check) bool { return c.met(seen) })
	})
}

// readConsole keeps the console's errors. Those that did not fit may have been some.
func (p *play) readConsole() {
	const enough = 20
	events, dropped := p.page.Console()
	for _, e := range events {
		if e.Type != browser.ConsoleWarning && len(p.console) < enough {
			p.console = append(p.console, e.Text)
		}
	}
	if dropped > 0 && len(p.console) == 0 {
		p.console = append(p.console, fmt.Sprintf("%d messages, too many to read", dropped))
	}
}
