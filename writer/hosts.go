package writer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/openai/openai-go/v3/option"

	"github.com/turnout/turnout/internal/hosted"
)

// A host is somewhere that writes text.
type host struct {
	hosted.Service
	api api
	// version ends the API's address, though people often leave it out.
	version string
	// defaultModel is small and quick, which suits a short text.
	defaultModel string
	// keyPrefix starts every key that the host gives out.
	keyPrefix string
	// unthinking, if set, returns what keeps a model from spending its few tokens on thought.
	unthinking func(model string) []option.RequestOption
	// insisting, if set, keeps a prompt from a server that would ignore its schema. It
	// replaces unthinking, as it would also rule out every server without that setting.
	insisting option.RequestOption
}

// hosts returns those that have a name, in the order in which they are detected.
func hosts() []host {
	return []host{
		{Service: hosted.OpenAI(""), api: respond, defaultModel: "gpt-5.6-luna", keyPrefix: "sk-"},
		{
			Service: hosted.OpenRouter(""),
			api:     complete, version: "/v1", defaultModel: "google/gemini-2.5-flash-lite", keyPrefix: "sk-or-",
			unthinking: func(string) []option.RequestOption {
				return []option.RequestOption{option.WithJSONSet("reasoning.enabled", false)}
			},
			insisting: option.WithJSONSet("provider.require_parameters", true),
		},
		{
			Service: hosted.Service{
				Name: "anthropic", BaseURL: "https://api.anthropic.com", URLVariable: "ANTHROPIC_BASE_URL",
				KeyVariables: []string{"ANTHROPIC_API_KEY"},
			},
			api: complete, version: "/v1", defaultModel: "claude-haiku-4-5", keyPrefix: "sk-ant-",
		},
		{
			Service: hosted.Service{
				Name: "google", BaseURL: "https://generativelanguage.googleapis.com", URLVariable: "GOOGLE_GEMINI_BASE_URL",
				KeyVariables: []string{"GEMINI_API_KEY", "GOOGLE_GENERATIVE_AI_API_KEY"},
			},
			api: complete, version: "/v1beta/openai", defaultModel: "gemini-2.5-flash", keyPrefix: "AIza",
			unthinking: unthinkingGemini,
		},
	}
}

func unthinkingGemini(model string) []option.RequestOption {
	switch {
	case strings.HasPrefix(model, "gemini-2.5-flash"):
		return []option.RequestOption{option.WithJSONSet("reasoning_effort", "none")}
	case strings.Contains(model, "flash"):
		return []option.RequestOption{option.WithJSONSet("reasoning_effort", "minimal")}
	}
	return nil // the larger models must think
}

// Detect returns the name of the first host whose key is set, or "". A key that
// does not look like the host's own counts only if the host's address is set too.
func Detect(getenv func(string) string) string {
	env := hosted.Options{Getenv: getenv}
	for _, h := range hosts() {
		if key := env.Env(h.KeyVariables...); strings.HasPrefix(key, h.keyPrefix) || key != "" && env.Env(h.URLVariable) != "" {
			return h.Name
		}
	}
	return ""
}

// chosenHost returns the host that has the given name or, failing that, address.
func chosenHost(name, address string) (host, error) {
	if name == "" {
		return host{api: complete, Service: hosted.Service{
			Name: address, BaseURL: address, URLVariable: URLVariable,
			KeyVariables: []string{KeyVariable}, KeyOptional: true,
		}}, nil
	}
	all := hosts()
	i := slices.IndexFunc(all, func(h host) bool { return strings.EqualFold(h.Name, name) })
	if i < 0 {
		return host{}, fmt.Errorf("there is no text model's host called %q; use openai, openrouter, anthropic or google", name)
	}
	return all[i], nil
}
