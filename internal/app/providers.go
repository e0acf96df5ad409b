package app

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/turnout/turnout/internal/fault"
	"github.com/turnout/turnout/provider"
)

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

// openProviders opens the provider that cfg names, which is in use until another is chosen.
func openProviders(ctx context.Context, cfg provider.Config) (*Providers, error) {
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
	for {
		p.mu.Lock()
		name := cmp.Or(name, p.active)
		found, pasted := p.open[name], maps.Clone(p.pasted)
		p.mu.Unlock()
		if found != nil {
			return found, nil
		}
		if name != p.own && strings.Contains(name, "://") {
			return nil, fault.Forbidden("a provider's address can only be given when the server starts")
		}
		opened, err := provider.Open(ctx, p.config(name, pasted)) // not under the lock, as it may download a model
		if err != nil {
			return nil, fault.Invalid(err)
		}
		if p.keep(name, opened, pasted) {
			return opened, nil
		}
		if err := opened.Close(); err != nil {
			return nil, err
		}
	}
}

// keep stores a provider that was opened with the given keys, unless they have
// changed meanwhile or another caller has opened it too.
func (p *Providers) keep(name string, opened *provider.Provider, pasted map[string]string) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.open[name] != nil || !maps.Equal(pasted, p.pasted) {
		return false
	}
	p.open[name], p.all = opened, append(p.all, opened)
	return true
}

// config says how to open a provider with the given variables in place of the
// server's. The server's model and recording go with its own provider alone.
func (p *Providers) config(name string, variables map[string]string) provider.Config {
	cfg := p.base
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
