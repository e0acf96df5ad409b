package agent

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// bind returns the action as the environment gets it, or else why it may not be
// done. Whatever the policy, nothing is entered that the task did not supply.
func (r *run) bind(a Action) (bound Action, problem string) {
	switch {
	case a.Secret != "":
		return r.bindSecret(a)
	case a.Verb == Type && r.opts.NoTyping:
		return a, "typing is turned off"
	case a.Verb == Upload && !slices.Contains(r.task.Files, a.Value):
		return a, "that file was not given with the task"
	case a.Verb == Copy && r.lineWith(a.Value) == "":
		return a, "the page does not show that text"
	case (a.Verb == Type || a.Verb == Accept || a.Verb == Go) && !r.supplied(a.Value):
		return a, "that text is not from the task, a fact or a page"
	}
	if a.Verb == Type && a.Target.Type == "password" {
		r.secrets.Add(a.Value)
	}
	return a, ""
}

func (r *run) bindSecret(a Action) (bound Action, problem string) {
	i := slices.IndexFunc(r.task.Secrets, func(s Secret) bool { return s.Name == a.Secret })
	if i < 0 || a.Verb != Type {
		return a, "there is no such secret to type"
	}
	secret := r.task.Secrets[i]
	if origin := cmp.Or(a.Target.Origin, Origin(r.view.URL)); origin != secret.Origin {
		return a, fmt.Sprintf("the secret is for %s, and this field is on %s", secret.Origin, origin)
	}
	a.Value = secret.Value
	return a, ""
}

// supplied reports whether text comes from the task, a page or the text model.
func (r *run) supplied(text string) bool {
	var facts []string
	for _, fact := range r.task.Facts {
		facts = append(facts, "{"+fact.Name+"}", fact.Value)
	}
	return strings.Contains(r.task.Goal, text) || strings.Contains(strings.NewReplacer(facts...).Replace(r.task.Goal), text) ||
		slices.Contains(r.written, text) ||
		slices.ContainsFunc(r.task.Facts, func(f Fact) bool { return strings.Contains(f.Value, text) }) ||
		slices.ContainsFunc(r.result.Values, func(v Value) bool { return strings.Contains(v.Text, text) }) ||
		r.lineWith(text) != ""
}

// lineWith returns the place in the view where text stands, or "".
func (r *run) lineWith(text string) string {
	if text == "" {
		return ""
	}
	for _, source := range []string{r.view.Text, r.view.Dialog, r.view.Title, r.view.URL} {
		if before, after, found := strings.Cut(source, text); found {
			rest, _, _ := strings.Cut(after, "\n")
			return before[strings.LastIndex(before, "\n")+1:] + text + rest
		}
	}
	if c, found := r.view.find(func(c Control) bool { return strings.Contains(c.Value, text) || strings.Contains(c.Name, text) }); found {
		return c.String()
	}
	return ""
}
