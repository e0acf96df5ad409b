package app

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/turnout/turnout/agent/qa"
	"github.com/turnout/turnout/provider"
)

// otherKeys are the variables of keys for models that [provider.Hosts] does not list, for the history and for traces.
var otherKeys = []string{"ANTHROPIC_API_KEY", "GEMINI_API_KEY", "GOOGLE_GENERATIVE_AI_API_KEY", "VERCEL_OIDC_TOKEN",
	"PGPASSWORD", "PGSSLPASSWORD", "OTEL_EXPORTER_OTLP_HEADERS", "OTEL_EXPORTER_OTLP_TRACES_HEADERS"}

// isOwnKey reports whether a variable holds a key to a model or to Turnout itself.
func isOwnKey(variable string) bool {
	variable = strings.ToUpper(strings.TrimSpace(variable)) // Windows ignores letter case
	if family, _, _ := strings.Cut(variable, "_"); family == "TURNOUT" || family == "JEV" || family == "DISCERN" {
		return strings.HasSuffix(variable, "_KEY") || strings.HasSuffix(variable, "_TOKEN")
	}
	return slices.Contains(otherKeys, variable) ||
		slices.ContainsFunc(provider.Hosts(), func(h provider.Host) bool { return h.KeyVariable == variable })
}

// withoutOwnKeys returns the environment as a suite sees it: a suite's file
// chooses where values are sent, and must not be able to send these.
func withoutOwnKeys(getenv func(string) string) func(string) string {
	if getenv == nil {
		getenv = os.Getenv
	}
	return func(variable string) string {
		if isOwnKey(variable) {
			return ""
		}
		return getenv(variable)
	}
}

// checkVariables tells a suite why it will not get a key, which would otherwise just seem unset.
func checkVariables(s *qa.Suite) error {
	variables := s.Variables()
	if i := slices.IndexFunc(variables, isOwnKey); i >= 0 {
		return fmt.Errorf("%s: a fact or a secret may not be read from %s, as keys to models and to Turnout never go to a site; give the site a key in a variable of its own",
			s.Path, variables[i])
	}
	return nil
}
