package vote

import (
	"slices"
	"strings"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/internal/clip"
	"github.com/turnout/turnout/internal/rank"
)

// How much of a situation a request holds.
const (
	screenBytes   = 1300 // of the text from the top of the screen on
	relevantBytes = 900  // of the lines elsewhere that best match the task
	changeBytes   = 300  // of the lines that the last action added, and as much of those it removed
	lineLength    = 300
	recentSteps   = 8
	shownFields   = 12
)

// A state is what the model is told of a situation. The questions name its fields.
type state struct {
	Task    string       `json:"task"`
	Facts   []agent.Fact `json:"facts,omitempty"`
	Secrets []string     `json:"secrets,omitempty"`
	Copied  []string     `json:"copied,omitempty"`
	Unmet   []string     `json:"still_expected,omitempty"`
	History []string     `json:"history,omitempty"`
	Change  *change      `json:"last_change,omitempty"`
	Page    page         `json:"page"`
}

type page struct {
	URL    string   `json:"url"`
	Title  string   `json:"title"`
	Dialog string   `json:"dialog,omitempty"`
	Errors []string `json:"errors,omitempty"`
	Text   string   `json:"text"`
	// Fields are here because only the action question sees the options.
	Fields []string `json:"fields,omitempty"`
}

type change struct {
	CameFrom    string   `json:"came_from,omitempty"`
	Appeared    []string `json:"appeared,omitempty"`
	Disappeared []string `json:"disappeared,omitempty"`
}

func describeSituation(now *agent.Situation, before agent.View) (turnout.Content, error) {
	view := now.View
	s := state{
		Task: now.Task.Goal, Facts: now.Task.Facts, Unmet: now.Unmet,
		Page: page{URL: clip.To(view.URL, lineLength), Title: clip.To(view.Title, lineLength), Dialog: clip.To(view.Dialog, screenBytes), Errors: within(changeBytes, view.Errors), Text: excerpt(now)},
	}
	for _, secret := range now.Task.Secrets {
		s.Secrets = append(s.Secrets, secret.Name)
	}
	for _, value := range now.Values {
		s.Copied = append(s.Copied, value.Name+": "+quote(value.Text))
	}
	for _, step := range now.History[max(0, len(now.History)-recentSteps):] {
		s.History = append(s.History, clip.To(step.String(), lineLength))
	}
	for _, c := range view.Controls {
		if (c.Value != "" || c.Is(agent.Checked)) && len(s.Page.Fields) < shownFields {
			s.Page.Fields = append(s.Page.Fields, c.String()+condition(c))
		}
	}
	switch {
	case len(now.History) == 0:
	case before.URL != view.URL:
		s.Change = &change{CameFrom: clip.To(before.Title, lineLength)}
	case before.Text != view.Text:
		s.Change = &change{Appeared: within(changeBytes, missing(view, before)), Disappeared: within(changeBytes, missing(before, view))}
	}
	return turnout.JSON(s)
}

// excerpt returns the text on the screen, then the lines elsewhere that best match the task.
func excerpt(now *agent.Situation) string {
	text := now.View.Text
	lines := strings.Split(text, "\n")
	top := strings.Count(text[:min(now.View.OnScreen, len(text))], "\n")
	if len(text) <= screenBytes+relevantBytes {
		return text
	}
	screen := within(screenBytes, lines[top:])

	var elsewhere []string
	scores := lineScores(now, lines)
	for _, i := range rank.Order(scores) {
		if scores[i] > 0 && (i < top || i >= top+len(screen)) {
			elsewhere = append(elsewhere, lines[i])
		}
	}
	return strings.Join(slices.Concat(screen, []string{"…"}, within(relevantBytes, elsewhere)), "\n")
}

// missing returns the lines of a that b lacks.
func missing(a, b agent.View) []string {
	has := map[string]bool{}
	for _, line := range viewLines(b) {
		has[line] = true
	}
	return slices.DeleteFunc(viewLines(a), func(line string) bool { return has[line] })
}

// within returns as many of the first lines as fit in budget bytes, each cut to length.
func within(budget int, lines []string) []string {
	var kept []string
	for _, line := range lines {
		if budget <= 0 {
			break
		}
		kept = append(kept, clip.To(line, lineLength))
		budget -= len(kept[len(kept)-1]) + len(`\n`)
	}
	return kept
}
