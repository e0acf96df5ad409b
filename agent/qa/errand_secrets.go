package qa

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/internal/lazy"
	"github.com/turnout/turnout/internal/secret"
)

var (
	credentialHeader = lazy.Compile(`(?i)^(?:(?:proxy-)?authorization|cookie)$`)
	plainWord        = lazy.Compile(`^\pL{0,11}$`)
	// filledPassword finds the value in "fill Password with x" and "set the password field to x".
	filledPassword = lazy.Compile(`(?i)\b(?:fill|set)\b[^.;\n]*?\bpass(?:word|code|phrase)["”']?(?: field| box)? (?:with|to|as) (\S+)`)
)

// checkPortable refuses a suite whose errands would hold a secret.
func (r *run) checkPortable() error {
	s := r.suite
	refuse := func(c Case, what, advice string) error {
		place := cmp.Or(s.Path, s.Name)
		if c.Line > 0 {
			place += fmt.Sprint(":", c.Line)
		}
		return fmt.Errorf("%s: %q %s, which would be stored on its way to workers; %s", place, c.Name, what, advice)
	}
	const useVariable = `list it under "secrets" with a variable that the workers have, and write {its name} in its place`
	parts := s.parts()
	for _, request := range s.Setup {
		if i := slices.IndexFunc(request.Save, func(e Entry) bool { return isSecret(e.Name, e.Value) }); i >= 0 {
			return refuse(parts[0], fmt.Sprintf("saves the secret %q in its set-up", request.Save[i].Name), `move that request to the "setup" of the cases that need it`)
		}
	}
	for _, f := range r.opts.Facts {
		parts[0].Facts = append(slices.Clone(parts[0].Facts), Fact{Name: f.Name, Value: f.Value})
	}
	parts[0].Setup = append(slices.Clone(s.Setup), Request{Send: "GET " + r.opts.BaseURL})
	var known secret.Set // the secrets that this process happens to have, but for those that any text may hold by chance
	for _, c := range parts {
		for _, named := range c.Secrets {
			value := r.opts.Getenv(named.Env)
			if r.hidden.Add(value); !plainWord.MatchString(value) {
				known.Add(value)
			}
		}
	}
	for _, c := range parts {
		if what := c.spelledSecret(slices.Concat(parts[0].Facts, s.role(c.Role).Facts, c.Facts)); what != "" {
			return refuse(c, "spells out "+what, useVariable)
		}
		if text, _ := json.Marshal([]any{c.Script, c.Setup, c.Cleanup}); known.Scrub(string(text)) != string(text) { // it is all text and numbers
			return refuse(c, "spells out the value of a secret", useVariable)
		}
	}
	return nil
}

// spelledSecret says which secret stands in the case's text, or in that of the
// facts that it uses. A value that still has a placeholder is made on the worker.
func (c Case) spelledSecret(facts []Fact) string {
	var written values
	for _, f := range facts {
		if f.Value != "" {
			written = written.with(f.Name, written.filled(f.Value))
		}
	}
	for _, e := range c.namedValues() {
		if (isSecret(e.Name, e.Value) || credentialHeader.MatchString(e.Name)) && !placeholder.MatchString(written.filled(e.Value)) {
			return fmt.Sprintf("its %q", e.Name)
		}
	}
	return ""
}

// namedValues returns each value in the case that has a name to be judged by.
func (c Case) namedValues() []Entry {
	all := addressValues(c.Start)
	for _, f := range c.Facts {
		all = append(all, Entry{f.Name, f.Value})
	}
	for _, l := range c.legs() {
		for _, value := range (agent.Task{Goal: l.goal()}).Hidden() {
			all = append(all, Entry{"password", value})
		}
		for _, step := range l.steps {
			if match := filledPassword.FindStringSubmatch(step); match != nil && !strings.EqualFold(match[1], "the") { // "the secret admin" only names one
				all = append(all, Entry{"password", match[1]})
			}
		}
	}
	for _, r := range slices.Concat(c.Setup, c.Cleanup) {
		_, address := r.split()
		all = slices.Concat(all, addressValues(address), r.Headers, r.Form, jsonValues("", r.JSON), []Entry{{"password", r.Password}})
	}
	return all
}

func addressValues(address string) (all []Entry) {
	_, query, _ := strings.Cut(address, "?")
	for pair := range strings.SplitSeq(query, "&") {
		name, value, _ := strings.Cut(pair, "=")
		all = append(all, Entry{name, value})
	}
	if u, err := url.Parse(address); err == nil {
		password, _ := u.User.Password()
		all = append(all, Entry{"password", password})
	}
	return all
}

func jsonValues(name string, v any) (all []Entry) {
	switch v := v.(type) {
	case string:
		return []Entry{{name, v}}
	case []any:
		for _, item := range v {
			all = append(all, jsonValues(name, item)...)
		}
	case map[string]any:
		for key, item := range v {
			all = append(all, jsonValues(key, item)...)
		}
	}
	return all
}
