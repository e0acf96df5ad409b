package app

import (
	"strings"
	"testing"

	"github.com/turnout/turnout/internal/fakehost"
	"github.com/turnout/turnout/provider"
)

func TestAKeyThatIsForgottenWhileItsProviderOpensIsNotUsed(t *testing.T) {
	host := fakehost.New(t)
	meanwhile := func() {}
	providers, err := openProviders(t.Context(), provider.Config{Provider: "lexical", Getenv: func(name string) string {
		if !strings.HasSuffix(name, "_URL") {
			return ""
		}
		meanwhile()
		return host.Getenv(name)
	}})
	if err != nil {
		t.Fatal(err)
	}
	defer providers.Close()
	if err := providers.Paste(t.Context(), "jev", fakehost.Key("jev"), ""); err != nil {
		t.Fatal(err)
	}

	meanwhile = func() {
		meanwhile = func() {}
		_ = providers.Forget("jev")
	}
	_, _ = providers.Get(t.Context(), "jev")
	if _, err := providers.Get(t.Context(), "jev"); err == nil {
		t.Error("the provider still has the key")
	}
}

func TestTheDecisionAPIGetsTheEncoderThatLocalHas(t *testing.T) {
	for _, cfg := range []provider.Config{
		{Provider: "local", Model: "no-such-model"},
		{Provider: "local,jev", Model: "no-such-model,jev-latest"},
		{Provider: "lexical,local", Model: "no-such-model"},
	} {
		if _, err := openEmbedded(t.Context(), cfg, cfg.Provider); err == nil {
			t.Errorf("%s was not given its model", cfg.Provider)
		}
	}
}
