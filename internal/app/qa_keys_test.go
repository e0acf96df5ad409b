package app

import "testing"

func TestASuiteSeesNoKeyOfOurs(t *testing.T) {
	getenv := withoutOwnKeys(func(string) string { return "value" })
	for _, name := range []string{
		"TYPESAFE_API_KEY", "openai_api_key", "OPENROUTER_API_KEY", "AI_GATEWAY_API_KEY", "VERCEL_OIDC_TOKEN", "CLOUDFLARE_API_TOKEN",
		"ANTHROPIC_API_KEY", "GEMINI_API_KEY", "TURNOUT_TOKEN", "TURNOUT_APP_TOKEN", "TURNOUT_PROVIDER_KEY", "TURNOUT_WRITER_KEY",
		"JEV_API_KEY", "DISCERN_BROWSER_TYPE_API_KEY", "JEV_BROWSER_AUTH_TOKEN",
	} {
		if getenv(name) != "" {
			t.Errorf("a suite can read %s", name)
		}
	}
	for _, name := range []string{"SHOP_API_KEY", "JEV_PASSWORD_SHOP", "TURNOUT_SHOP_PASSWORD"} {
		if getenv(name) == "" {
			t.Errorf("a suite cannot read %s", name)
		}
	}
}
