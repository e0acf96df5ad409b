package qa

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/internal/secret"
)

// A scope is the facts and secrets that a case, a role or a request may use.
type scope struct {
	*Options
	// base is where relative addresses start, and written the suite's own base URL.
	base, written string
	// origin is that of the secrets which name none.
	origin string
	// unique, if set, is the {unique} that it is to have.
	unique  string
	facts   values
	secrets []agent.Secret
	// hidden has every secret that it has met, even under a name that was then reused.
	hidden *secret.Set
}

// token returns a value that no run has had. It starts with a letter and is in
// lower case, so that it can be part of nearly any name.
func token() string { return "t" + strings.ToLower(rand.Text()[:9]) }

// newScope returns what all of one run of a suite shares.
func newScope(s *Suite, opts *Options, hidden *secret.Set, run string) (scope, error) {
	sc := scope{Options: opts, hidden: hidden, facts: values{{Name: "run", Value: run}}}
	probe, _ := sc.with(s.Facts, nil) // the base URL may be made of the facts that do not need it
	written, err := probe.facts.expand(s.BaseURL, nil)
	if err != nil && opts.BaseURL == "" {
		return sc, fmt.Errorf("the base URL: %w", err)
	}
	sc.written, sc.base = strings.TrimSuffix(written, "/"), strings.TrimSuffix(cmp.Or(opts.BaseURL, written), "/")
	if sc.base == "" {
		return sc, nil
	}
	sc.origin, sc.facts = agent.Origin(sc.base), sc.facts.with("base_url", sc.base)
	return sc, agent.CheckURL(sc.base)
}

// with returns the scope with more values, each of which replaces a namesake. A
// fact may be made of those before it.
func (sc scope) with(facts []Fact, secrets []Secret) (scope, error) {
	if _, ok := sc.facts.lookup("unique"); !ok {
		sc.facts = sc.facts.with("unique", cmp.Or(sc.unique, token()))
		for _, f := range sc.Facts {
			sc = sc.plus(f.Name, f.Value)
		}
	}
	for _, f := range facts {
		value, err := sc.valueOf(f)
		if err != nil {
			return sc, fmt.Errorf("the fact %q: %w", f.Name, err)
		}
		sc = sc.plus(f.Name, value)
	}
	for _, s := range secrets {
		value := sc.Getenv(s.Env)
		if value == "" {
			return sc, fmt.Errorf("the variable for the secret %q is not set; set it, and see that the suite has its name, not its value", s.Name)
		}
		sc = sc.plusSecret(agent.Secret{Name: s.Name, Value: value, Origin: agent.Origin(s.Origin)})
	}
	return sc, nil
}

// checkVariables fails if a variable that the values need is not set.
func (sc scope) checkVariables(facts []Fact, secrets []Secret) error {
	_, err := sc.with(slices.DeleteFunc(slices.Clone(facts), func(f Fact) bool { return f.Env == "" || f.Value != "" }), secrets)
	return err
}

func (sc scope) valueOf(f Fact) (string, error) {
	if given, ok := values(sc.Facts).lookup(f.Name); ok {
		return given, nil
	}
	if f.Env == "" || sc.Getenv(f.Env) == "" && f.Value != "" {
		return sc.facts.expand(f.Value, nil)
	}
	if sc.Getenv(f.Env) == "" {
		return "", fmt.Errorf(`%s is not set; set it, or give the fact a "value" to fall back on`, f.Env)
	}
	return sc.Getenv(f.Env), nil
}

func (sc scope) plusAll(facts values) scope {
	for _, f := range facts {
		sc = sc.plus(f.Name, f.Value)
	}
	return sc
}

// plus adds a fact, or a secret if it is named like one.
func (sc scope) plus(name, value string) scope {
	if isSecret(name, value) {
		return sc.plusSecret(agent.Secret{Name: name, Value: value})
	}
	sc.facts, sc.secrets = sc.facts.with(name, value), sc.otherSecrets(name)
	return sc
}

func isSecret(name, value string) bool {
	return len(agent.Task{Facts: []agent.Fact{{Name: name, Value: value}}}.Hidden()) > 0
}

func (sc scope) plusSecret(s agent.Secret) scope {
	sc.hidden.Add(s.Value)
	sc.facts, sc.secrets = sc.facts.without(s.Name), append(sc.otherSecrets(s.Name), s)
	return sc
}

func (sc scope) otherSecrets(name string) []agent.Secret {
	return slices.DeleteFunc(slices.Clone(sc.secrets), func(s agent.Secret) bool { return s.Name == name })
}

// bound returns the secrets, each with the origin where it may go.
func (sc scope) bound() []agent.Secret {
	secrets := slices.Clone(sc.secrets)
	for i := range secrets {
		secrets[i].Origin = cmp.Or(secrets[i].Origin, sc.origin)
	}
	return secrets
}

// address returns the web address that text stands for. When the run is given
// another base URL, addresses on the suite's own site move with it.
func (sc scope) address(text string) (string, error) {
	address, err := sc.facts.expandURL(strings.TrimSpace(text))
	if err != nil {
		return "", err
	}
	if scheme, _, ok := strings.Cut(address, "://"); ok && !strings.ContainsAny(scheme, "/?#") {
		return sc.moved(address), agent.CheckURL(address)
	}
	if sc.base == "" {
		return "", fmt.Errorf(`%q is not a whole address; start it with https://, or give a "base_url"`, address)
	}
	if address == "" {
		return sc.base, nil
	}
	return sc.base + "/" + strings.TrimPrefix(address, "/"), nil
}

func (sc scope) moved(address string) string {
	u, err := url.Parse(address)
	if err != nil || sc.BaseURL == "" || strings.HasPrefix(address, sc.base+"/") {
		return address
	}
	rest, ok := strings.CutPrefix(address, cmp.Or(sc.written, u.Scheme+"://"+u.Host))
	if !ok || rest != "" && !strings.ContainsAny(rest[:1], "/?#") {
		return address
	}
	return sc.base + rest
}
