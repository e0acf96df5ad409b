package provider_test

import (
	"maps"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/internal/fakehost"
	"github.com/turnout/turnout/provider"
)

type vars = map[string]string

func detect(t *testing.T, env vars) provider.Config {
	t.Helper()
	cfg, err := provider.Config{Getenv: func(name string) string { return env[name] }}.Detected()
	if err != nil {
		t.Fatal(err)
	}
	return cfg
}

func lastCall(host *fakehost.Host) fakehost.Call {
	calls := host.Calls()
	return calls[len(calls)-1]
}

func TestDetectionTakesKeysInOrder(t *testing.T) {
	host := fakehost.New(t)
	env := host.Env()
	delete(env, "TURNOUT_PROVIDER_KEY")
	env["DISCERN_API_BASE_URL"], env["DISCERN_API_KEY"] = host.CompatibleURL(), fakehost.Key("compatible")
	for _, next := range [][2]string{
		{"jev", "TYPESAFE_API_KEY"}, {"openrouter", "OPENROUTER_API_KEY"}, {"cloudflare", "CLOUDFLARE_ACCOUNT_ID"},
		{"vercel", "AI_GATEWAY_API_KEY"}, {"compatible", "DISCERN_API_KEY"},
	} {
		if _, err := turnout.Ask(t.Context(), open(t, detect(t, env)), request); err != nil || lastCall(host).Provider != next[0] {
			t.Fatalf("asked %s, want %s: %v", lastCall(host).Provider, next[0], err)
		}
		delete(env, next[1])
	}
	if got := detect(t, env).Provider; got != "local" {
		t.Errorf("OPENAI_API_KEY alone chose %s", got)
	}
}

func TestJevBrowsersVariablesReachTheRequest(t *testing.T) {
	host := fakehost.New(t)
	for _, tc := range []struct {
		env                  vars
		provider, path, want string
	}{
		{vars{"JEV_PROVIDER": "typesafe", "DISCERN_BROWSER_MODEL": "latest"}, "jev", "model", "jev-latest"},
		{vars{"JEV_BROWSER_MODEL": "jev-1.13", "DISCERN_BROWSER_MODEL": "jev-1.13"}, "jev", "model", "jev-1.13"},
		{vars{"JEV_PROVIDER": "vercel", "TURNOUT_PROVIDER": "openrouter"}, "openrouter", "model", "~typesafe/jev-latest"},
		{vars{"JEV_PROVIDER": "vercel", "JEV_VERCEL_ZERO_DATA_RETENTION": "TRUE"}, "vercel", "providerOptions.gateway.zeroDataRetention", "true"},
		{vars{"JEV_PROVIDER": "openai", "OPENAI_API_KEY": "for-typing", "JEV_OPENAI_API_KEY": fakehost.Key("openai")}, "openai", "model", "gpt-6-luna"},
		{ // Cloudflare's own model answers in an envelope of one layer
			vars{"DISCERN_PROVIDER": "cloudflare", "JEV_BROWSER_MODEL": "clef", "CLOUDFLARE_API_TOKEN": "other", "JEV_CLOUDFLARE_API_TOKEN": fakehost.Key("cloudflare")},
			"cloudflare", "model", "@cf/cloudflare/clef",
		},
	} {
		env := host.Env()
		maps.Copy(env, tc.env)
		record, err := turnout.Ask(t.Context(), open(t, detect(t, env)), request)
		if call := lastCall(host); err != nil || record.Answers[0].Choice != "z" || call.Provider != tc.provider || gjson.Get(call.Body, tc.path).String() != tc.want {
			t.Errorf("%v: sent %s to %s: %v", tc.env, call.Body, call.Provider, err)
		}
	}
}

func TestTheTypingModelIsDetectedInOrder(t *testing.T) {
	host := fakehost.New(t)
	env := host.Env()
	expect := func(name, model string) {
		t.Helper()
		draft, err := write(t.Context(), open(t, detect(t, env)))
		if err != nil || lastCall(host).Provider != name || draft.Model != model {
			t.Fatalf("%s wrote %+v, want %s %s: %v", lastCall(host).Provider, draft, name, model, err)
		}
	}
	local := vars{"JEV_BROWSER_TYPE_BASE_URL": host.URL + "/chat/v1", "JEV_BROWSER_TYPE_API_KEY": fakehost.Key("chat"), "JEV_BROWSER_TYPE_MODEL": "tiny"}
	maps.Copy(env, local)
	expect("chat", "tiny")

	env = host.Env()
	env["DISCERN_BROWSER_TYPE_PROVIDER"] = "anthropic"
	expect("anthropic", "claude-haiku-4-5")

	env = host.Env()
	env["JEV_OPENAI_API_KEY"] = "for-decisions"
	for _, next := range [][3]string{
		{"openai", "gpt-5.6-luna", "OPENAI_API_KEY"}, {"openrouter", "google/gemini-2.5-flash-lite", "OPENROUTER_API_KEY"},
		{"anthropic", "claude-haiku-4-5", "ANTHROPIC_API_KEY"}, {"google", "gemini-2.5-flash", "GEMINI_API_KEY"},
	} {
		expect(next[0], next[1])
		delete(env, next[2])
	}
	env["OPENAI_API_KEY"], env["OPENAI_BASE_URL"] = "not-one-of-theirs", ""
	if _, err := open(t, detect(t, env)).Writer(); err == nil {
		t.Error("a key of another shape was taken for OpenAI's")
	}
}

func TestConflictsRefuseToStart(t *testing.T) {
	for want, env := range map[string]vars{
		"JEV_API_KEY and DISCERN_API_KEY": {"JEV_API_KEY": "hush-1", "DISCERN_API_KEY": "hush-2"},
		"must be 1, true, 0 or false":     {"JEV_VERCEL_ZERO_DATA_RETENTION": "hush"},
		"set JEV_API_BASE_URL":            {"JEV_PROVIDER": "compatible"},
	} {
		_, err := provider.Config{Getenv: func(name string) string { return env[name] }}.Detected()
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hush") {
			t.Errorf("%v: %v", env, err)
		}
	}
}
