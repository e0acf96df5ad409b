package vote

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/internal/rank"
	"github.com/turnout/turnout/internal/span"
)

// What an action scores before the task's words are counted, of which a rare one is worth about 5.
const (
	always     = 1000 // of going back, copying and the like
	inDialog   = 8
	isField    = 3 // a page has few fields and buttons, and tasks are about them
	isButton   = 2
	onScreen   = 1
	lesserVerb = -1.5
	seldom     = -10 // reachable, but never in the way
)

// spareItems is room for the controls with several verbs, so that a long list is not copied to grow.
const spareItems = 64

// maxFormFields keeps the questions for one form to one request.
const maxFormFields = 20

// actionMenu lists every allowed action in the view, scored against the task.
func actionMenu(now *agent.Situation, allows func(agent.Action) bool) menu {
	controls := now.View.Controls
	relevance := rank.Scores(query(now), len(controls), func(i int) []rank.Field {
		c := &controls[i]
		return []rank.Field{{Text: c.Name, Weight: 1}, {Text: c.Hint, Weight: 0.7}, {Text: c.Context, Weight: 0.6}, {Text: c.Section, Weight: 0.3}}
	})

	items := make([]item, 0, len(controls)+spareItems)
	items = append(items, item{id: optionCopy, text: copyOption, action: agent.Action{Verb: agent.Copy}, needsValue: true, score: always})
	type link struct{ name, url string }
	linked := map[link]bool{}
	for i, c := range controls {
		if key := (link{c.Name, c.URL}); c.Role == "link" && c.URL != "" && c.Context == "" {
			if linked[key] {
				continue
			}
			linked[key] = true
		}
		for n, verb := range c.Verbs {
			score := relevance[i] + prominence(c)
			if n > 0 && c.Role != agent.RolePage {
				score += lesserVerb
			}
			for _, it := range variants(now.Task, c, verb) {
				if it.score += score; allows(it.action) {
					items = append(items, it)
				}
			}
		}
	}
	return newMenu(append(items, forms(items)...), actionBytes)
}

// query is the words that make a control matter.
func query(now *agent.Situation) string {
	words := []string{now.Task.Goal}
	for _, fact := range now.Task.Facts {
		words = append(words, fact.Name, fact.Value)
	}
	for _, secret := range now.Task.Secrets {
		words = append(words, secret.Name)
	}
	return strings.Join(words, " ")
}

func prominence(c agent.Control) float64 {
	var score float64
	switch {
	case c.Role == agent.RolePage || c.Role == agent.RoleDialog || c.Role == agent.RoleWindow:
		return always
	case c.Can(agent.Type) || c.Can(agent.Select) || c.Can(agent.Upload):
		score = isField
	case c.Role != "link":
		score = isButton
	}
	if c.Is(agent.InDialog) {
		score += inDialog
	}
	if !c.Is(agent.Offscreen) {
		score += onScreen
	}
	return score
}

// variants returns the items for doing verb to c: one for each value where those
// are few and known, and otherwise one whose value is still to be asked.
func variants(task agent.Task, c agent.Control, verb agent.Verb) []item {
	base := item{id: string(verb) + "_" + c.ID, action: agent.Action{Verb: verb, Target: c}}
	with := func(values ...string) []item {
		items := make([]item, len(values))
		for i, value := range values {
			items[i] = base
			items[i].id, items[i].action.Value = fmt.Sprintf("%s_%d", base.id, i+1), value
		}
		return items
	}
	switch verb {
	case agent.Scroll:
		usual := []string{"down", "up"}
		items := with(append(usual, "bottom", "top", "right", "left")...)
		for i := len(usual); i < len(items); i++ {
			items[i].score = seldom - prominence(c)
		}
		return items
	case agent.Upload:
		return with(task.Files...)
	case agent.Go:
		return with(addresses(task)...)
	case agent.Press:
		base.needsValue = true
		if c.Role == agent.RolePage {
			return []item{base}
		}
		enter := with("Enter")[0]
		enter.needsValue, enter.score, base.score = false, -lesserVerb, seldom
		if c.Can(agent.Type) && c.Value == "" {
			enter.score = seldom
		}
		return []item{enter, base}
	case agent.Type:
		if c.Role == agent.RoleDialog { // a prompt's text goes with accepting it
			return nil
		}
		base.needsValue = true
	case agent.Click:
		if c.Role == "textbox" { // typing gives it the focus anyway
			base.score = seldom
		}
	case agent.Accept:
		base.needsValue = c.Can(agent.Type)
	case agent.Select, agent.Drag:
		base.needsValue = true
	}
	return []item{base}
}

// addresses returns the web addresses that the task spells out.
func addresses(task agent.Task) []string {
	spans := span.Cut(task.Goal)
	for _, fact := range task.Facts {
		spans = append(spans, span.Cut(fact.Value)...)
	}
	return span.Texts(slices.DeleteFunc(spans, func(s span.Span) bool { return s.Kind != span.URL }))
}

// forms returns an item that fills each form with two or more fields still to fill.
func forms(items []item) []item {
	var fills []item
	index := map[string]int{}
	for i := range items {
		it := &items[i]
		field := &it.action.Target
		if it.action.Verb != agent.Select && (it.action.Verb != agent.Type || field.Value != "") {
			continue
		}
		form := cmp.Or(field.Form, "under "+field.Section) // many forms have no form element
		if _, seen := index[form]; !seen {
			index[form], fills = len(fills), append(fills, item{id: "fill_form_" + field.ID})
		}
		if fill := &fills[index[form]]; len(fill.parts) < maxFormFields {
			fill.parts, fill.score = append(fill.parts, *it), max(fill.score, it.score)
		}
	}
	return slices.DeleteFunc(fills, func(fill item) bool { return len(fill.parts) < 2 })
}
