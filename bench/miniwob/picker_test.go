package main

import (
	"context"
	"encoding/json"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/agent"
)

// A picker stands in for a perfect model. It sees what a model would, the
// request, and can only pick among the options in it.
type picker struct {
	// Args are the instruction's parts, as the script's pattern captured them.
	Args []string
	// Text is the page's text and Options the actions on offer, in the latest request.
	Text    string
	Options []string

	yield  func(want) bool
	resume func() (want, bool)
	want   want
	acted  bool
	over   bool // the episode has ended, so the rest of the script is idle
	stuck  string
}

// A want is patterns for the option to pick and, if it needs one, its value.
type want struct{ action, value *regexp.Regexp }

func newPicker(args []string, script func(*picker)) (p *picker, stop func()) {
	p = &picker{Args: args, acted: true}
	p.resume, stop = iter.Pull(func(yield func(want) bool) {
		p.yield = yield
		script(p)
	})
	return p, stop
}

// Pick picks the option that matches, and returns at the next step's request.
func (p *picker) Pick(action string) { p.PickWith(action, ".") }

func (p *picker) PickWith(action, value string) {
	p.over = p.over || !p.yield(want{regexp.MustCompile(action), regexp.MustCompile(value)})
}

func (p *picker) Click(name string)       { p.Pick(`^click \w+ ` + exactly(name)) }
func (p *picker) Type(text, field string) { p.PickWith(`^type into `+field, `(^|: )`+exactly(text)) }
func (p *picker) Copy(text string)        { p.PickWith(`^copy`, `^`+exactly(text)) }
func (p *picker) Submit()                 { p.Click("Submit") }

// Find returns what the pattern's group captures in the page's text, or else in an option.
func (p *picker) Find(pattern string) string {
	if match := regexp.MustCompile("(?m)" + pattern).FindStringSubmatch(p.Text + "\n" + strings.Join(p.Options, "\n")); match != nil {
		return match[1]
	}
	return ""
}

func exactly(text string) string { return "“" + regexp.QuoteMeta(text) + "”" }

func (p *picker) onEvent(e agent.Event) { p.acted = p.acted || e.Kind == agent.EventVerify }

func (p *picker) Decide(_ context.Context, req turnout.Request) (turnout.Response, error) {
	if first := req.Questions[0]; first.ID == "action" && p.acted {
		var state struct{ Page struct{ Text string } }
		if err := json.Unmarshal([]byte(req.State.String()), &state); err != nil {
			return turnout.Response{}, err
		}
		p.Text, p.Options, p.acted = state.Page.Text, descriptions(first), false
		p.want, _ = p.resume()
	}
	var resp turnout.Response
	for _, q := range req.Questions {
		answer := turnout.Answer{Question: q.ID}
		for _, outcome := range q.Outcomes() {
			answer.Probabilities = append(answer.Probabilities, turnout.Probability{Outcome: outcome})
		}
		answer.Probabilities[p.choose(q)].P = 1
		resp.Answers = append(resp.Answers, answer)
	}
	return resp, nil
}

// choose returns the index of the wanted option, else of a group to look in, else
// the last, which means no or none.
func (p *picker) choose(q turnout.Question) int {
	pattern := p.want.value
	if strings.HasPrefix(q.ID, "action") {
		pattern = p.want.action
	}
	if q.Kind == turnout.Choice && pattern != nil {
		if i := slices.IndexFunc(descriptions(q), pattern.MatchString); i >= 0 {
			return i
		}
		p.stuck = fmt.Sprintf("nothing matches %s among:\n%s", pattern, strings.Join(descriptions(q), "\n"))
		if i := slices.Index(q.Outcomes(), "more_1"); i >= 0 {
			return i
		}
	}
	return len(q.Outcomes()) - 1
}

func descriptions(q turnout.Question) []string {
	texts := make([]string, len(q.Options))
	for i, option := range q.Options {
		texts[i] = option.Description.String()
	}
	return texts
}
