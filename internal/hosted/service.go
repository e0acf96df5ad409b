// Package hosted is what the clients of hosted models share: finding a host and
// its key, one HTTP exchange, the meaning of a failure, and the words that
// stand for an option.
package hosted

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"os"
	"strings"
)

// A Service says where a hosted model is and which variables configure it.
type Service struct {
	Name string
	// BaseURL and Model are the defaults, which the named variables override.
	BaseURL, URLVariable string
	Model, ModelVariable string
	// KeyVariables hold the key. The first that is set wins.
	KeyVariables []string
	// KeyOptional is for servers that people run themselves.
	KeyOptional bool
}

// Options configure a client. An empty field is filled from the environment,
// and failing that from the host's defaults.
type Options struct {
	Model, Key, BaseURL string
	// Getenv reads the environment. Nil means [os.Getenv].
	Getenv func(string) string
}

// Env returns the first of the named variables that is set, without the spaces
// and line ends that pasting leaves around a value.
func (o Options) Env(names ...string) string {
	getenv := o.Getenv
	if getenv == nil {
		getenv = os.Getenv
	}
	for _, name := range names {
		if value := strings.TrimSpace(getenv(name)); value != "" {
			return value
		}
	}
	return ""
}

// ErrNoKey marks a service that lacks its key. It reads on from the service's name.
var ErrNoKey = errors.New("needs a key")

// Connect returns a client of the service. It sends nothing.
func (s Service) Connect(opts Options) (*Client, error) {
	c := &Client{
		Name:    s.Name,
		Model:   cmp.Or(opts.Model, opts.Env(s.ModelVariable), s.Model),
		BaseURL: strings.TrimRight(cmp.Or(opts.BaseURL, opts.Env(s.URLVariable), s.BaseURL), "/"),
		key:     cmp.Or(opts.Key, opts.Env(s.KeyVariables...)),
		keyName: strings.Join(s.KeyVariables, " or "),
		urlName: cmp.Or(s.URLVariable, "the provider's URL"),
	}
	// The address is not quoted in these errors, since a bad one may hold a secret.
	base, err := url.Parse(c.BaseURL)
	switch {
	case err != nil || base.Scheme != "http" && base.Scheme != "https" || base.Host == "":
		return nil, fmt.Errorf("%s is not a web address; write it like http://localhost:8080", c.urlName)
	case base.User != nil || strings.ContainsAny(c.BaseURL, "?#"):
		return nil, fmt.Errorf("%s may not hold a user, a password or a query; put a key in %s", c.urlName, c.keyName)
	case c.key == "" && !s.KeyOptional:
		return nil, fmt.Errorf("%s %w; set %s", s.Name, ErrNoKey, c.keyName)
	case strings.ContainsFunc(c.key, func(r rune) bool { return r <= ' ' || r > '~' }):
		return nil, fmt.Errorf("%s holds a space or another character that no key has; copy the key again", c.keyName)
	}
	if c.BaseURL != strings.TrimRight(s.BaseURL, "/") {
		c.Elsewhere = base.Hostname()
	}
	return c, nil
}

// OpenAI returns OpenAI's service, which both decides and writes, with a default model.
func OpenAI(model string) Service {
	return Service{
		Name:    "openai",
		BaseURL: "https://api.openai.com/v1", URLVariable: "OPENAI_BASE_URL",
		Model:        model,
		KeyVariables: []string{"OPENAI_API_KEY"},
	}
}

// OpenRouter returns OpenRouter's service, which does both too.
func OpenRouter(model string) Service {
	return Service{
		Name:    "openrouter",
		BaseURL: "https://openrouter.ai/api", URLVariable: "OPENROUTER_BASE_URL",
		Model:        model,
		KeyVariables: []string{"OPENROUTER_API_KEY"},
	}
}
