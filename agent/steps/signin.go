package steps

import (
	"slices"

	"github.com/turnout/turnout/agent"
)

var (
	aUser   = anyOf(`user ?(?:name|id)?|login|e-?mail|account`)
	aSignIn = anyOf(signsIn)
)

// The stages of signing in.
const (
	openedSignIn = iota + 1
	sentUser
	sentPassword
)

// signIn finds the form, fills what is empty and sends it, over one page or two.
// It has worked once the page stops asking for a password.
func (p *policy) signIn(in instruction) (move, error) {
	reach := func(stage int, actions ...agent.Action) move {
		return move{actions: actions, then: func() { p.stage, p.waits = stage, 0 }}
	}
	passwords := p.controls(isPassword)
	if p.stage == sentPassword {
		// Checks that have come true may be about the very refusal.
		if refused := len(p.todo) == 1 && p.now.Proven && len(p.now.View.Errors) > 0; len(passwords) > 0 && !refused {
			return p.linger(cannot("the page still asks for a password"))
		}
		return finish(), nil
	}
	user, hasUser := p.userField(passwords)
	if len(passwords) == 0 && (!hasUser || p.stage == sentUser || p.stage == 0 && !aSignIn.MatchString(p.now.View.Title+" "+user.Section+" "+user.Submit)) {
		if p.stage > 0 {
			return p.linger(cannot("the page does not ask for a password"))
		}
		c, err := p.match(p.controls(can(agent.Click)), anyhow, "sign in")
		return reach(openedSignIn, clickOn(c)), err
	}

	var actions []agent.Action
	if r := in.first(); hasUser && !slices.Contains(p.filled, user.ID) {
		action, err := p.credential(r.target, user, "username", "user", "login", "email", "account")
		if err != nil {
			return move{}, err
		}
		actions = append(actions, action)
	}
	if len(passwords) == 0 {
		return reach(sentUser, append(actions, p.send(user))...), nil
	}
	if !slices.Contains(p.filled, passwords[0].ID) {
		action, err := p.credential(in.first().value, passwords[0], "password", "pass", "passphrase", "pwd")
		if err != nil {
			return move{}, err
		}
		actions = append(actions, action)
	}
	return reach(sentPassword, append(actions, p.send(passwords[0]))...), nil
}

// userField returns the field before the password, or else one that asks who the user is.
func (p *policy) userField(passwords []agent.Control) (user agent.Control, found bool) {
	for _, c := range p.controls(func(c agent.Control) bool { return typeable(c) && !isSearchBox(c) }) {
		switch {
		case len(passwords) == 0 && aUser.MatchString(c.Name+" "+c.Hint):
			return c, true
		case isPassword(c):
			return user, found
		case len(passwords) > 0 && c.Form == passwords[0].Form:
			user, found = c, true
		}
	}
	return user, found
}

// credential returns the action that fills a field of the sign-in form: with
// what the step says, or else with the value that has one of the names.
func (p *policy) credential(said string, field agent.Control, names ...string) (agent.Action, error) {
	if said != "" {
		action, err := p.value(said)
		action.Target = field
		return action, err
	}
	usable := filter(p.supplies(), func(a agent.Action) bool { return a.Secret != "" || !isPassword(field) })
	for _, name := range slices.Concat([]string{field.Name}, names) {
		found := filter(usable, func(a agent.Action) bool { return same(words(a.Name), words(name)) })
		if len(found) == 0 {
			found = filter(usable, func(a agent.Action) bool {
				return hasAll(words(a.Name), words(name)) && (a.Secret != "") == isPassword(field)
			})
		}
		if len(found) == 1 {
			found[0].Target = field
			return found[0], nil
		}
	}
	return agent.Action{}, cannot("there is nothing to type into %s; give a fact or a secret named %q", field, names[0])
}

// send returns the action that sends the form which a field is in.
func (p *policy) send(field agent.Control) agent.Action {
	buttons := p.controls(func(c agent.Control) bool {
		return c.Can(agent.Click) && c.Form == field.Form && !isLink(c) && !isField(c)
	})
	if i := slices.IndexFunc(buttons, func(c agent.Control) bool { return aSignIn.MatchString(c.Name) }); i >= 0 && field.Submit == "" {
		return clickOn(buttons[i])
	}
	return agent.Action{Verb: agent.Press, Target: field, Value: "Enter"}
}
