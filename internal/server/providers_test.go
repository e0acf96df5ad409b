package server_test

import (
	"io/fs"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/turnout/turnout/internal/fakehost"
	"github.com/turnout/turnout/provider"
)

func TestAPastedKey(t *testing.T) {
	host := fakehost.New(t)
	addressesOnly := func(name string) string {
		if strings.HasSuffix(name, "_URL") {
			return host.Getenv(name)
		}
		return ""
	}
	s := start(t, setup{Provider: provider.Config{Getenv: addressesOnly}})
	inUse := func() string {
		var status struct{ Provider struct{ Name string } }
		s.call("GET", "/api/status", nil).is(http.StatusOK).into(&status)
		return status.Provider.Name
	}

	for _, h := range provider.Hosts() {
		keyPath, use := "/api/providers/"+h.Name+"/key", map[string]string{"name": h.Name}
		s.call("PUT", "/api/provider", use).is(http.StatusBadRequest)
		refused := s.call("PUT", keyPath, map[string]string{"key": "a-wrong-key", "account": "1"}).is(http.StatusBadRequest)
		s.call("PUT", keyPath, map[string]string{"key": fakehost.Key(h.Name), "account": "1"}).is(http.StatusNoContent)
		s.call("PUT", "/api/provider", use).is(http.StatusNoContent)

		listed := s.call("GET", "/api/providers", nil).Body
		if inUse() != h.Name || !strings.Contains(listed, `"pasted"`) || strings.Contains(listed, fakehost.Key(h.Name)) || strings.Contains(refused.Body, "a-wrong-key") {
			t.Errorf("%s is in use, with %s after %s", inUse(), listed, refused.Body)
		}
		s.call("DELETE", keyPath, nil).is(http.StatusNoContent)
		if inUse() != "lexical" {
			t.Errorf("%s is in use after its key was forgotten", inUse())
		}
	}
	if calls := host.Calls(); len(calls) > 0 {
		t.Errorf("verifying asked a model: %v", calls)
	}
	_ = fs.WalkDir(os.DirFS(s.Dir), ".", func(name string, _ fs.DirEntry, _ error) error {
		if text, _ := fs.ReadFile(os.DirFS(s.Dir), name); strings.Contains(string(text), "fake-key") {
			t.Errorf("%s holds a key", name)
		}
		return nil
	})
}

func TestACallerCannotChooseAModelsHost(t *testing.T) {
	start(t, setup{}).call("PUT", "/api/provider", map[string]string{"name": fakehost.New(t).CompatibleURL()}).is(http.StatusForbidden)
}
