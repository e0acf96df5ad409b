package app

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/internal/browselog"
	"github.com/turnout/turnout/internal/secret"
	"github.com/turnout/turnout/internal/store"
)

// redact takes out of the history a value that has only now turned out to be a
// password. The pictures so far go too, as nobody can say which of them show it.
func (r *recorder) redact(password string) {
	lost := r.flush()
	var hidden secret.Set
	hidden.Add(password)
	if r.run.Spec != nil {
		withhold(&r.run, []string{password})
	}
	r.run.URL, r.run.Answer = hidden.Scrub(r.run.URL), hidden.Scrub(r.run.Answer)
	r.frame, r.picture = 0, nil

	ctx, v := context.Background(), r.viewer
	err := v.node.persist(func() error {
		var entries []browselog.Entry
		err := v.db.EachEntry(ctx, r.run.ID, 0, func(e browselog.Entry) error {
			e.Frame, e.Box = 0, nil
			entries = append(entries, secret.Scrubbed(&hidden, e))
			return nil
		})
		if err != nil {
			return err
		}
		return v.db.RedactBrowserRun(ctx, r.run, entries)
	})
	if err != nil {
		lost = fmt.Errorf("taking a password out of the history, so delete this run: %w", err)
	}
	r.resume(lost)
}

// withhold gives a run a spec in which each of the values is a secret without a
// value, and {name} stands wherever it was spelled.
func withhold(run *store.BrowserRun, values []string) {
	spec := *run.Spec
	spec.Facts, spec.Secrets = slices.Clone(spec.Facts), slices.Clone(spec.Secrets)
	texts := []*string{&spec.URL, &spec.Task}
	for _, list := range []*[]string{&spec.Expect.Text, &spec.Expect.URL, &spec.Expect.Answer} {
		*list = slices.Clone(*list)
		for i := range *list {
			texts = append(texts, &(*list)[i])
		}
	}
	// The longest first, as one may be part of another.
	for _, value := range slices.SortedFunc(slices.Values(values), func(a, b string) int { return len(b) - len(a) }) {
		if strings.TrimSpace(value) == "" {
			continue
		}
		var one secret.Set
		one.Add(value)
		spelled := slices.Clone(texts)
		name := secretName(&spec, value)
		for i := range spec.Facts {
			spelled = append(spelled, &spec.Facts[i].Value)
		}
		for _, text := range spelled {
			if scrubbed := one.Scrub(*text); scrubbed != *text {
				if name == "" {
					name = addPassword(&spec)
				}
				*text = standIn(scrubbed, name)
			}
		}
	}
	for i := range spec.Secrets {
		spec.Secrets[i].Value = ""
	}
	run.Spec, run.URL, run.Task = &spec, spec.URL, spec.Task
}

// secretName returns the name under which a spec gives a value, if it does. A fact
// that has the value is made a secret.
func secretName(spec *store.BrowserSpec, value string) string {
	for _, fact := range spec.Facts {
		if fact.Value == value {
			spec.Secrets = append(spec.Secrets, store.TypedSecret{Name: fact.Name, Value: value})
		}
	}
	spec.Facts = slices.DeleteFunc(spec.Facts, func(f agent.Fact) bool { return f.Value == value })
	if i := slices.IndexFunc(spec.Secrets, func(s store.TypedSecret) bool { return s.Value == value }); i >= 0 {
		return spec.Secrets[i].Name
	}
	return ""
}

// addPassword adds a secret under a name that is free, and returns that.
func addPassword(spec *store.BrowserSpec) string {
	name := "password"
	for n := 2; slices.ContainsFunc(spec.Secrets, func(s store.TypedSecret) bool { return strings.EqualFold(s.Name, name) }) ||
		slices.ContainsFunc(spec.Facts, func(f agent.Fact) bool { return strings.EqualFold(f.Name, name) }); n++ {
		name = fmt.Sprint("password_", n)
	}
	spec.Secrets = append(spec.Secrets, store.TypedSecret{Name: name})
	return name
}

// standIn puts {name} in place of each mask, and of any quotes around it.
func standIn(scrubbed, name string) string {
	var pairs []string
	for _, around := range []string{`"%s"`, `“%s”`, `'%s'`, `{%s}`, `%s`} {
		pairs = append(pairs, fmt.Sprintf(around, secret.Mask), "{"+name+"}")
	}
	return strings.NewReplacer(pairs...).Replace(scrubbed)
}
