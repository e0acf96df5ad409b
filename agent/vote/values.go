package vote

import (
	"fmt"
	"slices"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/internal/rank"
	"github.com/turnout/turnout/internal/span"
)

const (
	// maxPhraseWords is the longest run of the task's words that is offered as a
	// value; longer ones come as clauses or in quotes.
	maxPhraseWords = 6
	// maxCutLines is how many of a page's lines are cut into spans. Every other
	// line is offered whole.
	maxCutLines = 60
	// takesDrops puts the likely ends of a drag before controls that only share a word with the task.
	takesDrops = 8
)

var keys = []string{
	"Enter", "Escape", "Tab", "Shift+Tab", "Space", "ArrowDown", "ArrowUp", "ArrowLeft", "ArrowRight",
	"Home", "End", "PageDown", "PageUp", "Backspace", "Delete", "Control+a", "Control+Enter",
}

// candidates returns each way to complete an action.
func candidates(now *agent.Situation, action agent.Action) []item {
	var items []item
	switch action.Verb {
	case agent.Select:
		items = ranked(now, action, action.Target.Choices)
	case agent.Press:
		items = ranked(now, action, keys)
	case agent.Drag:
		items = destinations(now, action)
	case agent.Copy:
		items = readable(now)
	default:
		items = typeable(now, action)
	}
	for i := range items {
		items[i].id = fmt.Sprintf("v%d", i+1)
	}
	return items
}

func valued(action agent.Action, value string, score float64) item {
	action.Value = value
	return item{action: action, text: quote(value), score: score}
}

// ranked offers values, those that the task mentions first.
func ranked(now *agent.Situation, action agent.Action, values []string) []item {
	scores := rank.Scores(query(now), len(values), func(i int) []rank.Field { return []rank.Field{{Text: values[i], Weight: 1}} })
	items := make([]item, len(values))
	for i, value := range values {
		items[i] = valued(action, value, scores[i])
	}
	return items
}

// typeable lists all that a field may receive: what was given or read, the task's
// own spans and, last, its plain phrases.
func typeable(now *agent.Situation, action agent.Action) []item {
	const given = 1
	var items []item
	for _, secret := range now.Task.Secrets {
		if action.Verb == agent.Type && (action.Target.Origin == "" || action.Target.Origin == secret.Origin) {
			it := item{action: action, text: secretOption(secret.Name), score: given}
			it.action.Secret = secret.Name
			items = append(items, it)
		}
	}
	named := slices.Clone(now.Task.Facts)
	for _, value := range now.Values {
		if value.Table == nil {
			named = append(named, agent.Fact{Name: value.Name, Value: value.Text})
		}
	}
	for _, fact := range named {
		it := valued(action, fact.Value, given)
		it.action.Name, it.text = fact.Name, fact.Name+": "+it.text
		items = append(items, it)
	}
	// Among many given values, those named like the field are the ones to show.
	for i, score := range rank.Scores(action.Target.Name+" "+action.Target.Hint, len(items), func(i int) []rank.Field {
		return []rank.Field{{Text: items[i].action.Name + items[i].action.Secret, Weight: 1}}
	}) {
		items[i].score += score
	}

	if action.Target.Value != "" {
		items = append(items, item{action: action, text: clearOption, score: given})
	}
	for _, text := range span.Texts(span.Cut(now.Task.Goal), span.Phrases(now.Task.Goal, maxPhraseWords)) {
		items = append(items, valued(action, text, 0))
	}
	return items
}

// destinations lists where a drag may end.
func destinations(now *agent.Situation, action agent.Action) []item {
	items := ranked(now, action, []string{"up", "down", "left", "right"})
	controls := now.View.Controls
	scores := rank.Scores(query(now), len(controls), func(i int) []rank.Field {
		return []rank.Field{{Text: controls[i].Name, Weight: 1}, {Text: controls[i].Hint, Weight: 1}}
	})
	for i, c := range controls {
		if c.ID == action.Target.ID || c.Role == agent.RolePage || c.Role == agent.RoleWindow {
			continue
		}
		it := item{action: action, text: "onto " + c.String(), score: scores[i]}
		if it.action.Onto = c; c.Is(agent.DropZone) || c.Can(agent.Drag) {
			it.score += takesDrops
		}
		items = append(items, it)
	}
	return items
}

// readable lists what may be copied from the view: each line, what fields hold,
// and the spans of the lines that matter most.
func readable(now *agent.Situation) []item {
	lines := viewLines(now.View)
	for _, c := range now.View.Controls {
		if c.Value != "" && c.Type != "password" {
			lines = append(lines, c.Value)
		}
	}
	scores := lineScores(now, lines)
	order := rank.Order(scores)
	worthCutting := order[:min(len(order), maxCutLines)]

	var items []item
	for i, line := range lines {
		texts := []string{line}
		if slices.Contains(worthCutting, i) {
			texts = span.Texts(span.Cut(line), span.Phrases(line, 0), []span.Span{{Text: line}}, span.Phrases(line, 1))
		}
		for n, text := range texts {
			if slices.ContainsFunc(now.Values, func(v agent.Value) bool { return v.Text == text && v.Context == line }) {
				continue
			}
			it := valued(agent.Action{Verb: agent.Copy, From: line}, text, scores[i]-float64(n)/2)
			if text != line {
				it.text += " in " + quote(line)
			} else if i > 0 {
				it.text += " after " + quote(lines[i-1])
			}
			items = append(items, it)
		}
	}
	return items
}
