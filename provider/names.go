package provider

import (
	"context"
	"strings"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/internal/hosted"
	"github.com/turnout/turnout/provider/local"
	"github.com/turnout/turnout/provider/openai"
	"github.com/turnout/turnout/provider/systemone"
)

type openFunc func(ctx context.Context, model string, cfg Config) (turnout.Decider, error)

// openers has a line for every provider that has a name.
var openers = map[string]openFunc{
	"local":      openLocal,
	"lexical":    openLexical,
	"jev":        openHosted(systemone.Jev),
	"openrouter": openHosted(systemone.OpenRouter),
	"vercel":     openHosted(systemone.Vercel),
	"cloudflare": openHosted(systemone.Cloudflare),
	"openai":     openHosted(openai.New),
}

func opener(name string) openFunc {
	if isURL(name) {
		return openHosted(func(opts hosted.Options) (*systemone.Decider, error) { return systemone.Compatible(name, opts) })
	}
	return openers[name]
}

func isURL(name string) bool { return strings.Contains(name, "://") }

func openLocal(ctx context.Context, model string, cfg Config) (turnout.Decider, error) {
	return local.Open(ctx, local.Options{Model: model, CacheDir: cfg.CacheDir, Progress: cfg.Progress})
}

func openLexical(_ context.Context, model string, cfg Config) (turnout.Decider, error) {
	return local.Lexical(local.Options{Model: model, CacheDir: cfg.CacheDir, Progress: cfg.Progress}), nil
}

func openHosted[D turnout.Decider](connect func(hosted.Options) (D, error)) openFunc {
	return func(_ context.Context, model string, cfg Config) (turnout.Decider, error) {
		return connect(hosted.Options{Model: model, Getenv: cfg.Getenv})
	}
}
