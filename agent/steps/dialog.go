package steps

import (
	"slices"
	"strings"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/internal/lazy"
)

// What the buttons of dialogs say. Each list has the best first.
var (
	saysYes    = whole(`(?:ok(?:ay)?|yes|confirm|accept|allow|(?:i )?agree)\b.*`)
	saysNo     = whole(`cancel|no|no,? thanks\W*|not now|dismiss|maybe later`)
	yesButtons = []*lazy.Regexp{saysYes, whole(`continue|proceed|got it\W*|i understand`)}
	noButtons  = []*lazy.Regexp{saysNo, whole(`close\b.*|[x×✕✖]`)}
)

// answer accepts or dismisses a dialog, native or drawn by the page.
func (p *policy) answer(in instruction) (move, error) {
	verb, names := agent.Accept, yesButtons
	if in.kind == dismiss {
		verb, names = agent.Dismiss, noButtons
	}
	if native, shown := p.nativeDialog(); shown {
		var action agent.Action
		var err error
		if text := in.first().value; text != "" {
			action, err = p.value(text)
		}
		action.Verb, action.Target = verb, native
		return finish(action), err
	}
	buttons := p.dialogButtons()
	if len(buttons) == 0 && (in.first().target != "" || !strings.Contains(in.text, " ")) { // a plain "confirm" is a button's name
		buttons = p.controls(hasRole("button"))
	}
	if c, ok := firstNamed(buttons, names); ok && in.first().value == "" {
		return finish(clickOn(c)), nil
	}
	if p.seen > 0 && slices.ContainsFunc(p.lastStep().Notes, anAlert.MatchString) {
		return finish(), nil // an alert has one answer, which the browser has given
	}
	return p.linger(&impasse{why: "there is no dialog with such an answer", near: buttons})
}

var anAlert = anyOf(`alert`)

func (p *policy) dialogButtons() []agent.Control {
	return p.controls(func(c agent.Control) bool { return c.Is(agent.InDialog) && c.Can(agent.Click) && !isField(c) })
}

// nativeButton reads "click OK" and "click Cancel" as answers to a native dialog.
func (p *policy) nativeButton(text string) (move, bool) {
	native, shown := p.nativeDialog()
	switch name := plainest(placeJoint.Split(text, 2)[0]).name; {
	case !shown:
	case saysYes.MatchString(name):
		return finish(agent.Action{Verb: agent.Accept, Target: native}), true
	case saysNo.MatchString(name):
		return finish(agent.Action{Verb: agent.Dismiss, Target: native}), true
	}
	return move{}, false
}

// nativeDialog returns the browser's own confirm or prompt, if one is shown.
func (p *policy) nativeDialog() (dialog agent.Control, shown bool) {
	if native := p.controls(hasRole(agent.RoleDialog)); len(native) > 0 {
		return native[0], true
	}
	return agent.Control{}, false
}
