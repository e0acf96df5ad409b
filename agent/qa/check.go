package qa

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/internal/clip"
	"github.com/turnout/turnout/internal/rank"
)

// quotedLine is enough of a page's line to see how it differs.
const quotedLine = 160

// A check is one thing that must hold, about texts that may name values.
type check struct {
	// format completes "expected …", with a verb for each text.
	format string
	texts  []string
	holds  func(s sight, texts []string) bool
	// instead says what there is, when the check does not hold.
	instead func(s sight, texts []string) string
}

// A sight is what checks are judged on.
type sight struct {
	agent.View
	facts values
	read  []agent.Value
}

// filled returns the check's texts with values in place of their names.
func (c check) filled(s sight) ([]string, error) {
	known, texts := s.facts.withRead(s.read), make([]string, len(c.texts))
	for i, text := range c.texts {
		var err error
		if texts[i], err = known.expand(text, nil); err != nil {
			return c.texts, err
		}
	}
	if isBlank(texts[0]) {
		return c.texts, fmt.Errorf("%s is empty, and so would prove nothing", c.texts[0])
	}
	return texts, nil
}

func (c check) met(s sight) bool {
	texts, err := c.filled(s)
	return err == nil && c.holds(s, texts)
}

func (c check) name(s sight) string {
	texts, _ := c.filled(s)
	args := make([]any, len(texts))
	for i, text := range texts {
		args[i] = clip.Quote(text, quotedLine)
	}
	return fmt.Sprintf(c.format, args...)
}

// complaint says how a check does not hold.
func (c check) complaint(s sight) string {
	texts, err := c.filled(s)
	if err != nil {
		return fmt.Sprintf("expected %s, but %v", c.name(s), err)
	}
	return fmt.Sprintf("expected %s, but %s", c.name(s), c.instead(s, texts))
}

func (c Checks) isZero() bool { return len(c.list()) == 0 && !c.NoConsoleErrors }

// seePage reports whether the checks could tell a right page from an error page.
func (c Checks) seePage() bool {
	return len(c.Text)+len(c.Error) > 0 || slices.ContainsFunc(c.Controls, func(c ControlCheck) bool { return c.state() != absent })
}

// list returns the checks that can be waited for, which is all but the console's.
func (c Checks) list() []check {
	var all []check
	each := func(texts []string, format string, holds func(sight, string) bool, instead func(sight, string) string) {
		for _, text := range texts {
			all = append(all, check{
				format: format, texts: []string{text},
				holds:   func(s sight, texts []string) bool { return holds(s, texts[0]) },
				instead: func(s sight, texts []string) string { return instead(s, texts[0]) },
			})
		}
	}
	each(c.Text, "the text %s", sight.Shows, sight.nearestLine)
	each(c.NoText, "no text %s", sight.lacks, sight.whyNotLacking)
	each(c.URL, "an address with %s", sight.isAt, func(s sight, _ string) string { return "it is " + s.URL })
	each(c.Answer, "an answer with %s", sight.hasRead, func(s sight, _ string) string { return "what was read is " + listed(s.answers()) })
	each(c.Error, "an error with %s", sight.hasError, func(s sight, _ string) string { return "the page's errors are " + listed(s.Errors) })
	for _, control := range c.Controls {
		all = append(all, control.check())
	}
	for i, one := range all {
		all[i].holds = func(s sight, texts []string) bool { return one.holds(c.excuse(s), texts) }
	}
	return all
}

// excuse overlooks a page's loading where that is what the checks expect to see.
func (c Checks) excuse(s sight) sight {
	if slices.ContainsFunc(c.Text, agent.View{Text: s.Loading}.Shows) {
		s.Loading = ""
	}
	return s
}

func (s sight) isAt(text string) bool    { return agent.URLContains(text).Holds(s.View, nil) }
func (s sight) hasRead(text string) bool { return agent.AnswerContains(text).Holds(s.View, s.read) }

// lacks reports whether a text is known not to be there. Behind a native dialog
// nothing can be read, and a page that is loading may be about to show it.
func (s sight) lacks(text string) bool {
	return !s.Shows(text) && s.Loading == "" && !slices.ContainsFunc(s.Controls, func(c agent.Control) bool { return c.Role == agent.RoleDialog })
}

func (s sight) whyNotLacking(text string) string {
	if s.Shows(text) {
		return "it is there"
	}
	if s.Loading != "" {
		return s.stillLoading()
	}
	return "a dialog is still waiting for an answer: " + clip.Quote(s.Dialog, quotedLine)
}

func (s sight) stillLoading() string {
	return "the page is still loading (" + s.Loading + "), so it may yet come"
}

func (s sight) hasError(text string) bool {
	return slices.ContainsFunc(s.Errors, func(e string) bool { return strings.Contains(clip.OneLine(e), clip.OneLine(text)) })
}

func (s sight) answers() []string {
	var texts []string
	for _, value := range s.read {
		texts = append(texts, value.Text)
	}
	return texts
}

func (s sight) nearestLine(text string) string {
	lines := strings.Split(s.Dialog+"\n"+s.Text, "\n")
	scores := rank.Scores(text, len(lines), func(i int) []rank.Field { return []rank.Field{{Text: lines[i], Weight: 1}} })
	if best := rank.Order(scores)[0]; scores[best] > 0 {
		return "the nearest is " + clip.Quote(lines[best], quotedLine)
	}
	return "the page " + clip.Quote(cmp.Or(s.Title, s.URL), quotedLine) + " has nothing like it"
}

func listed(texts []string) string {
	const most = 5
	var quoted []string
	for _, text := range texts[:min(len(texts), most)] {
		quoted = append(quoted, clip.Quote(text, quotedLine))
	}
	return cmp.Or(strings.Join(quoted, ", "), "none")
}
