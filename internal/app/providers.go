package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/turnout/turnout/internal/fault"
	"github.com/turnout/turnout/provider"
)

// verifyLimit is how long a person waits to hear whether a key is good.
const verifyLimit = 15 * time.Second

// Providers opens providers for a server, and holds the keys that people paste.
// Those live in memory only. It is safe for concurrent use.
type Providers struct {
	base provider.Config
	own  string // the name of the provider that the server was started with

	mu     sync.Mutex
	active string
	pasted map[string]string // by variable
	open   map[string]*provider.Provider
	all    []*provider.Provider // a replaced one may still be in use, so all are closed at the end
}

// OpenProviders opens the provider that cfg names, which is in use until another is chosen.
func OpenProviders(ctx context.Context, cfg provider.Config) (*Providers, error) {
	if cfg.Getenv == nil {
		cfg.Getenv = os.Getenv
	}
	first, err := provider.Open(ctx, cfg)
	if err != nil {
		return nil, err
	}
	name := first.Name()
	return &Providers{
		base: cfg, own: name, active: name, pasted: map[string]string{},
		open: map[string]*provider.Provider{name: first}, all: []*provider.Provider{first},
	}, nil
}

// Get returns the named provider or, for "", the one in use. The caller must not close it.
func (p *Providers) Get(ctx context.Context, name string) (*provider.Provider, error) {
	p.mu.Lock()
	name = cmp.Or(name, p.active)
	found, cfg := p.open[name], p.config(name, p.pasted)
	p.mu.Unlock()
	if found != nil {
		return found, nil
	}
	if name != p.own && strings.Contains(name, "://") {
		return nil, fault.Forbidden("a provider's address can only be given when the server starts")
	}

	opened, err := provider.Open(ctx, cfg) // not under the lock, as it may download a model
	if err != nil {
		return nil, fault.Invalid(err)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.open[name], p.all = opened, append(p.all, opened)
	return opened, nil
}

// config says how to open a provider with the given variables in place of the
// server's. The server's model and recording go with its own provider alone.
func (p *Providers) config(name string, variables map[string]string) provider.Config {
	cfg, variables := p.base, maps.Clone(variables)
	cfg.Getenv = func(variable string) string { return cmp.Or(variables[variable], p.base.Getenv(variable)) }
	if cfg.Provider = name; name != p.own {
		cfg.Model, cfg.Record, cfg.Replay = "", "", ""
	}
	return cfg
}

// Use makes the named provider the one that decides by default.
func (p *Providers) Use(ctx context.Context, name string) error {
	if _, err := p.Get(ctx, name); err != nil {
		return err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.active = cmp.Or(name, p.active)
	return nil
}

// Paste verifies a key and keeps it in place of the server's own.
func (p *Providers) Paste(ctx context.Context, name, key, account string) error {
	host, err := hostNamed(name)
	if err != nil {
		return err
	}
	if strings.TrimSpace(key) == "" {
		return fault.Invalid(errors.New("the key is blank"))
	}
	variables := map[string]string{host.KeyVariable: key}
	if host.AccountVariable != "" {
		variables[host.AccountVariable] = account
	}
	cfg := p.config(name, variables)
	cfg.Record, cfg.Replay = "", ""
	trial, err := provider.Open(ctx, cfg)
	if err != nil {
		return fault.Invalid(err)
	}
	if err := errors.Join(verify(ctx, trial), trial.Close()); err != nil {
		return err
	}

	p.mu.Lock()
	defer p.mu.Unlock()
	maps.Copy(p.pasted, variables)
	clear(p.open) // any of them may write replies with this key
	return nil
}

// Forget drops a pasted key. If the provider in use is left with none, the server's own takes over.
func (p *Providers) Forget(name string) error {
	host, err := hostNamed(name)
	if err != nil {
		return err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.pasted, host.KeyVariable)
	delete(p.pasted, host.AccountVariable)
	clear(p.open)
	if p.uses(name) && p.base.Getenv(host.KeyVariable) == "" {
		p.active = p.own
	}
	return nil
}

// Verify checks the key that a provider has now.
func (p *Providers) Verify(ctx context.Context, name string) error {
	opened, err := p.Get(ctx, name)
	if err != nil {
		return err
	}
	return verify(ctx, opened)
}

func verify(ctx context.Context, p *provider.Provider) error {
	ctx, cancel := context.WithTimeout(ctx, verifyLimit)
	defer cancel()
	if err := p.Verify(ctx); err != nil {
		return fault.Invalid(fmt.Errorf("the key could not be verified: %w", err))
	}
	return nil
}

// A ProviderInfo describes a provider, without its key.
type ProviderInfo struct {
	Name   string `json:"name"`
	Title  string `json:"title"`
	Hosted bool   `json:"hosted"`
	// Key says where its key comes from, and Variable where the server's own would.
	Key          string `json:"key" enum:"none,server,pasted,missing"`
	Variable     string `json:"variable,omitempty"`
	Active       bool   `json:"active"`
	NeedsAccount bool   `json:"needs_account"`
}

// List describes the providers that can be chosen by name.
func (p *Providers) List() []ProviderInfo {
	p.mu.Lock()
	defer p.mu.Unlock()
	list := []ProviderInfo{{Name: "local", Title: "Embedded model", Key: "none"}, {Name: "lexical", Title: "Word matching", Key: "none"}}
	for _, host := range provider.Hosts() {
		info := ProviderInfo{Name: host.Name, Title: host.Title, Hosted: true, Key: "missing", Variable: host.KeyVariable, NeedsAccount: host.AccountVariable != ""}
		if p.pasted[host.KeyVariable] != "" {
			info.Key = "pasted"
		} else if p.base.Getenv(host.KeyVariable) != "" {
			info.Key = "server"
		}
		list = append(list, info)
	}
	if strings.Contains(p.own, "://") {
		list = append(list, ProviderInfo{Name: p.own, Title: p.own, Hosted: true, Key: "server", Variable: "its command line"})
	}
	for i := range list {
		list[i].Active = p.uses(list[i].Name)
	}
	return list
}

func (p *Providers) uses(name string) bool {
	return name == p.active || slices.Contains(strings.Split(p.active, ","), name)
}

// Close closes every provider that was opened.
func (p *Providers) Close() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	var errs []error
	for _, opened := range p.all {
		errs = append(errs, opened.Close())
	}
	return errors.Join(errs...)
}

func hostNamed(name string) (provider.Host, error) {
	for _, host := range provider.Hosts() {
		if host.Name == name {
			return host, nil
		}
	}
	return provider.Host{}, fault.NotFound("there is no hosted provider %q", name)
}
