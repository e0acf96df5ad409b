package steps

import (
	"errors"
	"slices"
	"strings"

	"github.com/turnout/turnout/agent"
)

var (
	signsOut = whole(`(?:sign|log)[- ]?(?:out|off)`)
	itself   = whole(`it|(?:the |my )?(?:changes|form|settings)`)
	// movedThing is the rest of "add Kettle to the cart".
	movedThing = whole(`(.+) ((?:to|from) .+)`)
)

// command presses the button that a step's own words are on. That may only
// begin what the step asks for, so it counts if the page then wants no more.
func (p *policy) command(in instruction) (move, error) {
	text := in.first().target
	leaves := signsOut.MatchString(text)
	if p.stage > 0 {
		fields := p.controls(func(c agent.Control) bool { return typeable(c) && !isSearchBox(c) })
		asks := p.now.View.Dialog != "" && p.now.View.Dialog != p.before.Dialog ||
			!leaves && !p.lastStep().Submitted && slices.ContainsFunc(fields, p.appeared())
		if asks && len(p.todo) == 1 && !p.now.Proven {
			return move{}, cannot("the page asks for more than that one click. " + planningAdvice)
		}
		return finish(), nil
	}
	pool := p.controls(func(c agent.Control) bool { return clickable(c) && !isBox(c) && !c.Can(agent.Type) })
	if p.rejoin(pool) {
		return move{}, nil
	}
	texts := []string{text}
	if verb, object, ok := strings.Cut(text, " "); ok {
		texts = append(texts, verb+" for "+object) // "delete Ada" is Delete in her row
		if parts := movedThing.FindStringSubmatch(object); parts != nil {
			texts[1] = verb + " " + parts[2] + " for " + parts[1]
		}
		if itself.MatchString(object) {
			texts[1] = verb
		}
	}
	if verb, object, _ := strings.Cut(text, " "); object == "" || itself.MatchString(object) {
		texts = append(texts, verb+" changes")
	}
	c, err := p.match(pool, exactly, texts...)
	if stuck, ok := errors.AsType[*impasse](err); ok && stuck.absent != "" {
		stuck.why += ". " + planningAdvice
	}
	if err == nil && isLink(c) && !leaves && len(p.todo) == 1 && len(p.now.Task.Checks) == 0 {
		err = &impasse{why: "a link by that name would only lead to another page. " + planningAdvice, near: []agent.Control{c}}
	}
	return p.proceed(clickOn(c)), err
}
