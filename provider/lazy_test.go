package provider_test

import (
	"strings"
	"testing"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/provider"
)

func lazily(name, model string) provider.Config {
	return provider.Config{Provider: name, Model: model, Lazy: true, Getenv: func(string) string { return "" }}
}

func TestALazyProviderNeedsItsKeyOnlyToAnswer(t *testing.T) {
	for _, host := range provider.Hosts() {
		_, err := turnout.Ask(t.Context(), open(t, lazily(host.Name, "")), request)
		if err == nil || !strings.Contains(err.Error(), host.KeyVariable) {
			t.Errorf("%s: %v", host.Name, err)
		}
	}
}

func TestALazyModelLoadsAtTheFirstQuestion(t *testing.T) {
	record, err := turnout.Ask(t.Context(), open(t, lazily("local", "")), request)
	if err != nil || record.Answers[0].Provider != "local" {
		t.Errorf("got %+v, %v", record.Answers, err)
	}
}

func TestALazyProviderRefusesMistakesAtOnce(t *testing.T) {
	for _, cfg := range []provider.Config{lazily("locl", ""), lazily("local", "no-such-model"), lazily("ftp://host", "")} {
		if _, err := provider.Open(t.Context(), cfg); err == nil {
			t.Errorf("%s %s was opened", cfg.Provider, cfg.Model)
		}
	}
}
