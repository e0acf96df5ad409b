package app

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"strings"
	"time"

	"github.com/turnout/turnout/internal/fault"
	"github.com/turnout/turnout/provider"
)

// verifyLimit is how long a person waits to hear whether a key is good.
const verifyLimit = 15 * time.Second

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

func hostNamed(name string) (provider.Host, error) {
	for _, host := range provider.Hosts() {
		if host.Name == name {
			return host, nil
		}
	}
	return provider.Host{}, fault.NotFound("there is no hosted provider %q", name)
}
