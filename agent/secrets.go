package agent

import (
	"fmt"
	"slices"
	"strings"

	"github.com/turnout/turnout/internal/lazy"
)

// The parts of a password that is spelled out in a goal.
const (
	passwordWord = `pass(?:word|code|phrase)`
	quoted       = `"[^"]+"|“[^”]+”|'[^']+'`
	// oddWord has a digit or a symbol, unlike the word after "password" in a sentence.
	oddWord = `[^\s,;"“']*[\d!@#$%&*_][^\s,;]*?`
	// afterItsName is "password is hunter2", and beforeItsField "type hunter into Password".
	afterItsName   = `\b` + passwordWord + `(?: is| of| to| as|:| =)? +(?:(` + quoted + `)|(` + oddWord + `)\.?(?:[\s,;]|$))`
	beforeItsField = `\b(?:type|enter|put) (` + quoted + `|[^\s"“']+) (?:in|into|as|for) (?:the |my )?["“']?(?:\w+ )?` + passwordWord
)

var (
	secretName      = lazy.Compile(`(?i)pass(word|wd|code|phrase)|secret|token|(api|private|access).?key|card.?(number|no)|(^|[^a-z])(pass|pwd?|pin|otp|cv[vc]|ssn|iban)($|[^a-z])`)
	spelledPassword = lazy.Compile(`(?i)` + afterItsName + `|` + beforeItsField)
	// wordForSecret matches what refers to a password without being one.
	wordForSecret = lazy.Compile(`(?i)^(?:it|that|this|nothing|password|secret)$`)
)

// Hidden returns every value that a run of the task keeps secret, for a caller
// that shows more of the environment than the run does.
func (t Task) Hidden() []string {
	var values []string
	for _, secret := range t.guarded().Secrets {
		values = append(values, secret.Value)
	}
	return values
}

// guarded returns the task with all that is sensitive in it made a secret: facts
// with such names, and passwords in the goal, where {name} then stands for them.
func (t Task) guarded() Task {
	facts := t.Facts
	t.Facts, t.Secrets = nil, slices.Clone(t.Secrets)
	for _, fact := range facts {
		if secretName.MatchString(fact.Name) && fact.Value != "" {
			t.Secrets = append(t.Secrets, Secret{Name: fact.Name, Value: fact.Value})
		} else {
			t.Facts = append(t.Facts, fact)
		}
	}
	t.Goal = spelledPassword.ReplaceAllStringFunc(t.Goal, t.withoutPassword)
	return t
}

// withoutPassword makes a secret of the password in a phrase that spelledPassword
// matched, and returns the phrase with {name} in its place.
func (t *Task) withoutPassword(phrase string) string {
	written := strings.Join(spelledPassword.FindStringSubmatch(phrase)[1:], "") // only one group matches
	value := written
	if runes := []rune(written); strings.ContainsRune(`"“'`, runes[0]) {
		value = string(runes[1 : len(runes)-1])
	} else if name := strings.Trim(written, "{}$"); t.has(name) || wordForSecret.MatchString(name) {
		return phrase
	}
	at := strings.LastIndex(phrase, written)
	if !strings.HasPrefix(strings.ToLower(phrase), "pass") { // it follows the verb
		at = strings.Index(phrase, " ") + 1
	}
	return phrase[:at] + "{" + t.keep(value) + "}" + phrase[at+len(written):]
}

// keep returns the name of the secret with the given value, adding one if need be.
func (t *Task) keep(value string) string {
	if i := slices.IndexFunc(t.Secrets, func(s Secret) bool { return s.Value == value || "{"+s.Name+"}" == value }); i >= 0 {
		return t.Secrets[i].Name
	}
	name := "password"
	for n := 2; t.has(name); n++ {
		name = fmt.Sprintf("password_%d", n)
	}
	t.Secrets = append(t.Secrets, Secret{Name: name, Value: value})
	return name
}

func (t Task) has(name string) bool {
	return slices.ContainsFunc(t.Secrets, func(s Secret) bool { return strings.EqualFold(s.Name, name) }) ||
		slices.ContainsFunc(t.Facts, func(f Fact) bool { return strings.EqualFold(f.Name, name) })
}
