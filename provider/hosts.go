package provider

import (
	"context"
	"errors"

	"github.com/turnout/turnout/provider/replay"
)

// A Host is a hosted provider, as someone who has a key for it sees it.
type Host struct {
	Name, Title string
	// KeyVariable holds its key, and AccountVariable its account if it needs one.
	KeyVariable, AccountVariable string
}

// Hosts returns the hosted providers that have a name.
func Hosts() []Host {
	return []Host{
		{Name: "jev", Title: "TypeSafe Jev", KeyVariable: "TYPESAFE_API_KEY"},
		{Name: "openrouter", Title: "OpenRouter", KeyVariable: "OPENROUTER_API_KEY"},
		{Name: "vercel", Title: "Vercel AI Gateway", KeyVariable: "AI_GATEWAY_API_KEY"},
		{Name: "cloudflare", Title: "Cloudflare Workers AI", KeyVariable: "CLOUDFLARE_API_TOKEN", AccountVariable: "CLOUDFLARE_ACCOUNT_ID"},
		{Name: "openai", Title: "OpenAI", KeyVariable: "OPENAI_API_KEY"},
	}
}

// A targeter says whom it asks. The host is empty unless it is not the provider's own.
type targeter interface {
	Target() (provider, model, host string)
}

func sourceOf(t targeter) (source replay.Source) {
	source.Provider, source.Model, source.Host = t.Target()
	return source
}

// A remote is a decider across a network, whose calls need deadlines and retries.
type remote interface {
	targeter
	Verify(context.Context) error
}

func (p *Provider) remotes() (remotes []remote) {
	for _, l := range p.links {
		if host, ok := l.decider.(remote); ok {
			remotes = append(remotes, host)
		}
	}
	return remotes
}

// Hosted reports whether questions may leave this machine, and be billed.
func (p *Provider) Hosted() bool { return len(p.remotes()) > 0 }

// Verify checks each host's key, without asking any model anything.
func (p *Provider) Verify(ctx context.Context) error {
	var errs []error
	for _, host := range p.remotes() {
		errs = append(errs, host.Verify(ctx))
	}
	return errors.Join(errs...)
}
