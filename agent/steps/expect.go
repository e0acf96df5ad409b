package steps

import (
	"cmp"
	"slices"
	"strings"

	"github.com/turnout/turnout/agent"
)

// A state is what a step may expect a control to be.
type state struct {
	names string
	// applies tells the controls that can be in the state, or out of it.
	applies, holds func(agent.Control) bool
}

// “Enabled” does not apply to a box, of which people say it to mean ticked.
var states = []state{
	{`checked|ticked|on`, isBox, is(agent.Checked)},
	{`unchecked|unticked|off`, isBox, not(is(agent.Checked))},
	{`enabled`, not(isBox), not(is(agent.Disabled))},
	{`disabled`, not(isBox), is(agent.Disabled)},
	{`selected`, not(isTextBox), func(c agent.Control) bool { return c.Is(agent.Selected) || c.Is(agent.Checked) }},
	{`empty|blank`, isTextBox, func(c agent.Control) bool { return c.Value == "" }},
}

// stateNames is a pattern for the name of any state.
func stateNames() string {
	var names []string
	for _, s := range states {
		names = append(names, s.names)
	}
	return strings.Join(names, "|")
}

func is(s agent.State) func(agent.Control) bool {
	return func(c agent.Control) bool { return c.Is(s) }
}

func not(test func(agent.Control) bool) func(agent.Control) bool {
	return func(c agent.Control) bool { return !test(c) }
}

// looseCheck is a step that may be a check without its "that".
var looseCheck = whole(`(?:check|confirm) (.+)`)

// asCheck reads "check Alerts is on" as a check rather than as a box to tick,
// unless a control goes by those very words. So it does a statement that ends a list of names.
func (p *policy) asCheck(in instruction) (instruction, bool) {
	var claim string
	switch loose := looseCheck.FindStringSubmatch(in.text); {
	case in.listed:
		claim = cmp.Or(in.first().target, in.first().value)
	case loose != nil && (in.kind == tick || in.kind == command):
		claim = loose[1]
	default:
		return in, false
	}
	check := understand("check that " + claim)
	if check.unreadable() || p.present(p.controls(onPageItself), verbatim, claim) {
		return in, false
	}
	return in.as(check.kind, check.first()), true
}

// expect makes a check, and gives it a moment to come true. It changes nothing
// on the page, and no model has a say in what it is about.
func (p *policy) expect(in instruction) (move, error) {
	var err error
	switch r := in.first(); in.kind {
	case expectGone:
		err = p.checkGone(r.target)
	case expectState:
		err = p.checkState(r)
	default:
		err = p.checkValue(r)
	}
	if err != nil {
		return p.linger(err)
	}
	return finish(), nil
}

func (p *policy) checkGone(text string) error {
	_, covered := p.nativeDialog()
	switch {
	case p.shows(text):
		return cannot("%s is still there", quoted(text))
	case covered:
		return cannot("a dialog is still waiting for an answer")
	case p.now.View.Loading != "":
		return cannot("the page is still loading")
	}
	return nil
}

func (p *policy) checkState(r reading) error {
	name, negated := strings.CutPrefix(strings.ToLower(r.value), "not ")
	wanted := states[slices.IndexFunc(states, func(s state) bool { return whole(s.names).MatchString(name) })]
	all := p.controls(onPageItself)
	c, err := p.subject(filter(all, wanted.applies), r.target)
	if other, otherErr := p.subject(all, r.target); isAbsent(err) && otherErr == nil {
		return cannot(noSuchState, other, name)
	}
	switch {
	case err != nil:
		return err
	case wanted.holds(c) != negated:
		return nil
	case negated:
		return cannot("%s is %s", c, name)
	}
	return cannot("%s is not %s", c, name)
}

// subject finds the control that a check is about, which may be a disabled one.
func (p *policy) subject(pool []agent.Control, text string) (agent.Control, error) {
	usable := slices.Clone(pool)
	for i, c := range usable {
		usable[i].States = filter(c.States, func(s agent.State) bool { return s != agent.Disabled })
	}
	c, err := p.match(usable, checkable, text)
	actual, _ := p.now.View.Control(c.ID)
	return actual, err
}

func (p *policy) checkValue(r reading) error {
	c, err := p.match(labelled(p.now.View), checkable, r.target)
	if err != nil {
		return err
	}
	wanted, _ := unquote(p.expand(r.value))
	if !strings.EqualFold(strings.Join(strings.Fields(c.Value), " "), strings.Join(strings.Fields(wanted), " ")) {
		return cannot("%s is “%s”", quoted(c.Name), c.Value)
	}
	return nil
}
