package mcp

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/agent/vote"
	"github.com/turnout/turnout/internal/app"
	"github.com/turnout/turnout/internal/clip"
)

// A reply costs its caller a few hundred tokens; there are tools for the rest.
const (
	shownLines    = 12
	lineLength    = 160
	shownOptions  = 15
	listedOptions = 50 // when options are what was asked for
	shownFaults   = 3
	valueLength   = 2000
)

// A reply is a short text for a model.
type reply struct{ strings.Builder }

func (r *reply) line(format string, args ...any) { fmt.Fprintf(r, format+"\n", args...) }

func (r *reply) result() *sdk.CallToolResult { return textResult(strings.TrimSpace(r.String())) }

// describeOutcome says what was done, and how the page differs from before.
func describeOutcome(before agent.View, o *app.Outcome, find string) *sdk.CallToolResult {
	var r reply
	for _, step := range o.Steps {
		if step.Executed != nil {
			r.line("%s: %s", step.Detail, step.Outcome)
		}
	}
	switch {
	case o.Approval != "":
		r.line("Held, as it may be irreversible: %s", o.Refused)
		r.line("If the user wants exactly that, call browser_approve with approval %q. No later step was taken.", o.Approval)
	case !o.Success:
		r.line("Not done: %s", o.Reason)
	}
	if len(o.Candidates) > 0 {
		r.line("Nearest: %s", strings.Join(o.Candidates, "; "))
	}
	for _, value := range o.Values {
		r.line("Read: %s", clip.To(value.Text, valueLength))
	}
	for _, file := range o.Downloads {
		r.line("Downloaded %s", file)
	}
	for _, event := range o.Console[:min(len(o.Console), shownFaults)] {
		r.line("%s: %s", event.Type, clip.To(event.Text, lineLength))
	}
	switch o.View.URL {
	case "": // it was never seen again
	case before.URL:
		r.change(before, o.View)
	default:
		r.page(o.View, find)
	}
	result := r.result()
	result.IsError = !o.Success && o.Approval == ""
	return result
}

// place says where a view is, and what demands attention there.
func (r *reply) place(view agent.View) {
	r.line("Page: %s (%s)", clip.To(view.Title, lineLength), clip.To(view.URL, valueLength))
	r.alarms(view)
}

func (r *reply) alarms(view agent.View) {
	if view.Wall != nil {
		r.line("Blocked by %s. %s", view.Wall.Provider, view.Wall.Guidance)
	}
	if view.Dialog != "" {
		r.line("Dialog: %s", clip.To(view.Dialog, 2*lineLength))
	}
	for _, fault := range view.Errors[:min(len(view.Errors), shownFaults)] {
		r.line("Error shown: %s", clip.To(fault, lineLength))
	}
}

// page introduces a view that the caller has not seen.
func (r *reply) page(view agent.View, find string) {
	r.place(view)
	r.lines("| ", linesOf(view.Text[min(view.OnScreen, len(view.Text)):]))
	choices := app.Choices(view, find)
	// What can be done to any page goes without saying.
	r.firstOptions("Options:", slices.DeleteFunc(choices, func(o vote.Option) bool { return o.Action.Target.Role == agent.RolePage }))
}

// change lists the lines that came and went, and the options that are new.
func (r *reply) change(before, after agent.View) {
	r.alarms(after)
	was, is := linesOf(before.Text), linesOf(after.Text)
	r.lines("+ ", without(is, was))
	r.lines("- ", without(was, is))
	known := make(map[string]bool, len(before.Controls))
	for _, c := range before.Controls {
		known[c.ID] = len(c.Verbs) > 0
	}
	after.Controls = slices.DeleteFunc(slices.Clone(after.Controls), func(c agent.Control) bool { return known[c.ID] || c.Role == agent.RolePage })
	r.firstOptions("New options:", app.Choices(after, ""))
}

// lines marks each, so that a page's words cannot pass for ours.
func (r *reply) lines(mark string, lines []string) {
	for _, line := range lines[:min(len(lines), shownLines)] {
		r.line("%s%s", mark, clip.To(line, lineLength))
	}
	if more := len(lines) - shownLines; more > 0 {
		r.line("%s… %d more lines; see browser_read", mark, more)
	}
}

// options lists most options, and returns how many it left out.
func (r *reply) options(heading string, options []vote.Option, most int) (more int) {
	if len(options) > 0 {
		r.line("%s", heading)
	}
	for _, option := range options[:min(len(options), most)] {
		r.line("%s: %s", option.ID, option.Description)
	}
	return max(len(options)-most, 0)
}

func (r *reply) firstOptions(heading string, options []vote.Option) {
	if more := r.options(heading, options, shownOptions); more > 0 {
		r.line("… %d more; see browser_options", more)
	}
}

func excerptResult(page *app.Page, offset int) *sdk.CallToolResult {
	if !page.Truncated {
		return textResult(page.Content)
	}
	next := offset + utf8.RuneCountInString(page.Content)
	return textResult(fmt.Sprintf("%s\n… %d more characters, from offset %d", page.Content, page.TrueLength-next, next))
}

func linesOf(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == '\n' })
}

// without returns the lines that are left when each of others cancels one like it.
func without(lines, others []string) (left []string) {
	counts := make(map[string]int, len(others))
	for _, line := range others {
		counts[line]++
	}
	for _, line := range lines {
		if counts[line]--; counts[line] < 0 {
			left = append(left, line)
		}
	}
	return left
}
