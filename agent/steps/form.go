package steps

import (
	"cmp"
	"context"
	"slices"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/internal/lazy"
)

// This file plans the steps that take several actions on a form.

var (
	aSearch       = anyOf(`search|find|query|filter|q`)
	aSearchButton = lazy.Compile(`(?i)\b(?:search|find|filter|look up)\b|^go\W*$`)
	aUser         = anyOf(`user ?(?:name|id)?|login|e-?mail|account`)
	aSignIn       = anyOf(signsIn)
)

func isSearchBox(c agent.Control) bool {
	return typeable(c) && (c.Role == "searchbox" || c.Type == "search" || aSearch.MatchString(c.Name+" "+c.Hint+" "+c.Submit))
}

func isPassword(c agent.Control) bool { return typeable(c) && c.Type == "password" }

// searchBox returns the page's search field: one that says so itself, or else
// the only field that a Search button could be for.
func (p *policy) searchBox() (agent.Control, error) {
	fields := p.controls(func(c agent.Control) bool { return typeable(c) && !isPassword(c) })
	boxes := filter(fields, func(c agent.Control) bool {
		c.Submit = ""
		return isSearchBox(c)
	})
	if len(boxes) == 0 {
		buttons := p.controls(func(c agent.Control) bool {
			return hasRole("button", agent.RoleClickable)(c) && aSearchButton.MatchString(title(c))
		})
		for _, button := range buttons {
			if own := filter(fields, func(c agent.Control) bool { return c.Form == button.Form }); len(own) == 1 {
				boxes = append(boxes, own[0])
			}
		}
	}
	if len(boxes) == 0 {
		return agent.Control{}, &impasse{why: "there is no search field", absent: "search"}
	}
	return boxes[0], nil
}

// wholeSite are the words for all that a site's own search covers.
const wholeSite = "search site website page app docs documentation shop store catalogue catalog here everything"

// search types a query and sends it: by Enter, and failing that by a suggestion or a button.
func (p *policy) search(ctx context.Context, in instruction) (move, error) {
	r := in.first()
	switch box, present := p.now.View.Control(p.field.ID); {
	case p.stage == 1 && present:
		p.narrowed = p.now.View.Text != p.before.Text && len(p.suggestions()) == 0
		m := p.proceed(agent.Action{Verb: agent.Press, Target: box, Value: "Enter"})
		m.quiet = true
		return m, nil
	case p.stage > 0 && (p.narrowed || p.now.History[p.seen-1].Worked()):
		return finish(), nil
	case p.stage > 0:
		c, _, err := p.match(p.suggestions(), anyhow, `"`+p.query+`"`)
		if isAbsent(err) {
			c, _, err = p.match(p.controls(hasRole("button", agent.RoleClickable)), exactly, "search", "go")
		}
		if isAbsent(err) {
			err = cannot("Enter did nothing, and no suggestion matches")
		}
		return finish(agent.Action{Verb: agent.Click, Target: c}), err
	}

	box, err := p.searchBox()
	if r.target != "" {
		c, _, err := p.match(p.controls(typeable), anyhow, r.target)
		here := words(p.now.View.Title + " " + p.now.View.URL + " " + box.Section + " " + wholeSite)
		if err == nil {
			box = c
		} else if box.ID != "" && !hasAny(here, keywords(r.target)) { // the field that there is searches something else
			return move{}, err
		}
	}
	if box.ID == "" { // the field may be behind a button or a link
		fields := p.controls(typeable)
		openers := p.controls(func(c agent.Control) bool { // a button beside fields would send them, empty
			return c.Can(agent.Click) && (isLink(c) || c.Is(agent.Collapsed) ||
				!slices.ContainsFunc(fields, func(field agent.Control) bool { return field.Form == c.Form }))
		})
		c, _, findErr := p.find(ctx, openers, "search")
		if findErr != nil && !isImpasse(findErr) {
			return move{}, findErr
		}
		if findErr != nil || len(p.opened) > 0 {
			return move{}, err
		}
		return move{actions: []agent.Action{{Verb: agent.Click, Target: c}}, then: func() { p.opened = append(p.opened, c.ID) }}, nil
	}
	action, err := p.value(r.value)
	action.Target = box
	return p.proceed(action), err
}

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
		c, _, err := p.match(p.controls(can(agent.Click)), anyhow, "sign in")
		return reach(openedSignIn, agent.Action{Verb: agent.Click, Target: c}), err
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
		return agent.Action{Verb: agent.Click, Target: buttons[i]}
	}
	return agent.Action{Verb: agent.Press, Target: field, Value: "Enter"}
}

// submit presses the button that sends the form in hand.
func (p *policy) submit() (move, error) {
	c, _, err := p.match(p.controls(hasRole("button", agent.RoleClickable)), exactly, "submit")
	buttons := p.controls(func(c agent.Control) bool { return c.Is(agent.Submits) && !c.Can(agent.Type) })
	if own := filter(buttons, func(c agent.Control) bool { return c.Form == p.field.Form }); len(own) > 0 && c.Form != p.field.Form {
		buttons, err = own, cmp.Or[error](err, cannot("that button is another form's"))
	}
	if err != nil && len(buttons) > 0 {
		c, err = p.single("the form's button", phrase{name: p.field.Submit}, buttons)
	}
	return finish(agent.Action{Verb: agent.Click, Target: c}), err
}

// fillForm enters every fact and secret in the field of its name. Text fields
// that words settle are filled in one move, and each other value is a step of its own.
func (p *policy) fillForm(in instruction) (move, error) {
	supplies := p.supplies()[:len(p.now.Task.Secrets)+len(p.now.Task.Facts)]
	if len(supplies) == 0 {
		return move{}, cannot("the task has no facts to fill it from")
	}
	var typed []agent.Action
	var others []instruction
	for _, action := range supplies {
		c, _, err := p.match(p.controls(isField), exactly, action.Name)
		switch {
		case isAbsent(err) && (slices.Contains(slices.Concat(p.used, p.now.Task.Spare), action.Name) || p.neededLater(action.Name)):
		case err == nil && typeable(c) && !isDropdown(c):
			action.Target = c
			typed = append(typed, action)
		default:
			others = append(others, in.as(set, reading{target: action.Name, value: "{" + action.Name + "}"}))
		}
	}
	if len(typed) == 0 && len(others) == 0 {
		return move{}, &impasse{why: "no field here is named after a fact", absent: "form"}
	}
	if len(typed) == 0 {
		return instead(others...), nil
	}
	return move{actions: typed, finishes: true, then: func() { p.todo = slices.Insert(p.todo, 1, others...) }}, nil
}

// neededLater reports whether a later step may be what a value is for.
func (p *policy) neededLater(name string) bool {
	return slices.ContainsFunc(p.todo[1:], func(in instruction) bool {
		return in.kind == fillForm || in.kind == signIn || hasAll(words(in.first().value), words(name))
	})
}
