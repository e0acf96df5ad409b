package steps

import (
	"slices"
	"strings"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/internal/lazy"
)

var (
	placeholder = lazy.Compile(`\$?\{\{?\s*([\pL\d_][\pL\d_ .-]*?)\s*\}\}?`)
	// preamble introduces a value: "the text hello", "the name 'Ada'".
	preamble = lazy.Compile(`(?i)^(?:the (?:text|words?|value|number|phrase|string|term|date) |(?:the |a |my )?(?:\pL+ ){1,2}(["“'‘]))`)
	// reference speaks of a value without giving it.
	reference = lazy.Compile(`^(?:my|your|the|an?|some|any)\s|^(?:it|that|something|anything)$`)
	// referenceWords surround the name of a value: "the secret token", "the copied total".
	referenceWords = words("fact secret value copied given saved text")
	// description says where a value is to be found: "the text below", "the value of Total".
	description = whole(`the (?:text|words?|value|number|phrase|string|term|date) (?:(?:shown|displayed|given|written|above|below|here|there|of|in|from|on|at|for|under|beside|next to|that|which|you|i|we)\b.*)`)
	// labelledValue is a description that reading the page can settle.
	labelledValue = whole(`the (?:value|text) of (.+)`)
	// manner asks for a value to be changed on its way into the field.
	manner    = anyOf(`in (?:all )?(?:(?:upper|lower|title)[- ]?case|caps|capitals|capital letters|reverse)|backwards`)
	condition = anyOf(`if|unless|without|only when`)
)

// supplies returns an action to type each value that has a name: the secrets,
// the facts, and what was copied, the latest first.
func (p *policy) supplies() []agent.Action {
	var all []agent.Action
	for _, s := range p.now.Task.Secrets {
		all = append(all, agent.Action{Verb: agent.Type, Name: s.Name, Secret: s.Name})
	}
	for _, f := range p.now.Task.Facts {
		all = append(all, agent.Action{Verb: agent.Type, Name: f.Name, Value: f.Value})
	}
	for _, v := range slices.Backward(p.now.Values) {
		all = append(all, agent.Action{Verb: agent.Type, Name: v.Name, Value: v.Text})
	}
	return all
}

// named returns the action that types the value with the given name, or a synonym of it.
func (p *policy) named(name string) (agent.Action, bool) {
	all := p.supplies()
	if i := slices.IndexFunc(all, func(a agent.Action) bool { return a.Name == name }); i >= 0 {
		return all[i], true
	}
	for _, spelling := range spellings(words(name)) {
		if i := slices.IndexFunc(all, func(a agent.Action) bool { return same(words(a.Name), spelling) }); i >= 0 {
			return all[i], true
		}
	}
	return agent.Action{}, false
}

// expand puts the value of each {name} in its place. Secrets stay as they are.
func (p *policy) expand(text string) string {
	return placeholder.ReplaceAllStringFunc(text, func(written string) string {
		if a, ok := p.named(placeholder.FindStringSubmatch(written)[1]); ok && a.Secret == "" {
			return a.Value
		}
		return written
	})
}

// value returns the action, still without a target, that types what text stands for.
func (p *policy) value(text string) (agent.Action, error) {
	literal, isQuoted := unquote(preamble.ReplaceAllString(text, "$1"))
	if match := placeholder.FindStringSubmatch(literal); match != nil {
		if a, ok := p.named(match[1]); ok && match[0] == literal {
			return a, nil
		}
		if literal = p.expand(literal); placeholder.MatchString(literal) {
			return agent.Action{}, cannot("%s is no fact of this task, and a secret must stand alone", placeholder.FindString(literal))
		}
		return agent.Action{Verb: agent.Type, Value: literal}, nil
	}
	if isQuoted {
		return agent.Action{Verb: agent.Type, Value: literal}, nil
	}
	if a, ok := p.referred(text); ok {
		return a, nil
	}
	switch {
	case condition.MatchString(literal):
		return agent.Action{}, cannot("“%s” reads like a condition; put it in quotes to type it as it is", literal)
	case description.MatchString(text):
		return agent.Action{}, cannot(vagueValue, text)
	case reference.MatchString(literal) && p.todo[0].kind != search:
		return agent.Action{}, cannot(vagueValue, literal)
	}
	return agent.Action{Verb: agent.Type, Value: literal}, nil
}

// referred returns the value that unquoted words name: "email", "my email", "it".
func (p *policy) referred(text string) (agent.Action, bool) {
	if !reference.MatchString(text) { // a bare word must be the very name, or it is meant as it is
		a, ok := p.named(strings.TrimPrefix(text, "$"))
		return a, ok && a.Name == strings.TrimPrefix(text, "$")
	}
	if a, ok := p.named(text); ok {
		return a, true
	}
	name := filter(strings.Fields(text)[1:], func(word string) bool { return !hasAny(words(word), referenceWords) })
	if copied := p.now.Values; len(name) == 0 && len(copied) > 0 {
		return p.named(copied[len(copied)-1].Name)
	}
	return p.named(strings.Join(name, " "))
}
