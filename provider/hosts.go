package provider

import (
	"context"
	"errors"
	"strings"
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

// Hosted reports whether questions may leave this machine, and be billed.
func (p *Provider) Hosted() bool { return len(p.remotes) > 0 }

// Model returns the models that are asked for, joined by commas. A host's answers
// may name a more exact version.
func (p *Provider) Model() string { return strings.Join(p.models, ",") }

// Verify checks each host's key, without asking any model anything.
func (p *Provider) Verify(ctx context.Context) error {
	var errs []error
	for _, host := range p.remotes {
		errs = append(errs, host.Verify(ctx))
	}
	return errors.Join(errs...)
}
