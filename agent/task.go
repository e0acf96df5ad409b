package agent

import (
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// maxGoalBytes is several pages of steps.
const maxGoalBytes = 16 << 10

// A Task is what to do, and all that may be typed while doing it.
type Task struct {
	Goal  string
	Facts []Fact
	// Secrets are typed by code. A model sees only their names.
	Secrets []Secret
	// Files are the only paths that may be uploaded.
	Files []string
	// Checks must all hold for the run to succeed.
	Checks []Check
}

// A Fact is a value that the task may need. One whose name says that it is a
// password, a token, a card number or the like is treated as a [Secret].
type Fact struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// A Secret is a value that appears in no request, event or result.
type Secret struct {
	Name  string `json:"name"`
	Value string `json:"-"`
	// Origin is the only place where it may be typed, such as https://shop.example.
	// By default it is the origin at which the run starts.
	Origin string `json:"origin,omitempty"`
}

func (t Task) validate() error {
	if strings.TrimSpace(t.Goal) == "" && len(t.Facts)+len(t.Secrets) == 0 {
		return errors.New("the task is empty; say what to do")
	}
	if len(t.Goal) > maxGoalBytes {
		return fmt.Errorf("the task is longer than %d KB; split it", maxGoalBytes>>10)
	}
	var names []string
	for _, fact := range t.Facts {
		names = append(names, fact.Name)
	}
	for _, secret := range t.Secrets {
		if secret.Value == "" {
			return fmt.Errorf("the secret %q is empty", secret.Name)
		}
		names = append(names, secret.Name)
	}
	for i, name := range names {
		if name == "" || slices.Contains(names[:i], name) {
			return fmt.Errorf("each fact and secret needs a name of its own, unlike %q", name)
		}
	}
	return nil
}

var (
	secretName = regexp.MustCompile(`(?i)pass(word|wd|code|phrase)|secret|token|(api|private|access).?key|card.?(number|no)|(^|[^a-z])(pass|pwd?|pin|otp|cv[vc]|ssn|iban)($|[^a-z])`)
	// spelledPassword finds a password that was written into the goal: after the
	// word, if it is quoted or is no plain word, or before "into Password".
	spelledPassword = regexp.MustCompile(`(?i)\bpass(?:word|code|phrase)(?: is| of| to| as|:| =)? *(?:["“']([^"”']+)["”']|([^\s,;"“']*[\d!@#$%&*_][^\s,;]*?)\.?(?:[\s,;]|$))` +
		`|\b(?:type|enter|put) (?:["“']([^"”']+)["”']|(\S+)) (?:in|into|as|for) (?:the |my )?["“']?(?:\w+ )?pass(?:word|code|phrase)`)
)

// guarded returns the task with its sensitive facts made secrets, and every
// value that must be kept out of requests and logs.
func (t Task) guarded() (Task, []string) {
	facts := t.Facts
	t.Facts, t.Secrets = nil, slices.Clone(t.Secrets)
	for _, fact := range facts {
		if secretName.MatchString(fact.Name) && fact.Value != "" {
			t.Secrets = append(t.Secrets, Secret{Name: fact.Name, Value: fact.Value})
		} else {
			t.Facts = append(t.Facts, fact)
		}
	}
	var hidden []string
	for _, secret := range t.Secrets {
		hidden = append(hidden, secret.Value)
	}
	for _, match := range spelledPassword.FindAllStringSubmatch(t.Goal, -1) {
		word := strings.Join(match[1:], "")
		isName := slices.ContainsFunc(t.Secrets, func(s Secret) bool { return strings.EqualFold(s.Name, strings.Trim(word, "{}$")) })
		if !isName && !secretName.MatchString(word) || strings.ContainsAny(word, "0123456789") {
			hidden = append(hidden, word)
		}
	}
	return t, hidden
}

// Origin returns the scheme, host and port of an address, as a browser spells
// them, or the address itself if it has none.
func Origin(address string) string {
	u, err := url.Parse(address)
	if err != nil || u.Host == "" {
		return address
	}
	usualPort := map[string]string{"http": ":80", "https": ":443"}[u.Scheme]
	return u.Scheme + "://" + strings.TrimSuffix(strings.ToLower(u.Host), usualPort)
}
