package vote

import (
	"github.com/turnout/turnout"
	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/internal/clip"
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
