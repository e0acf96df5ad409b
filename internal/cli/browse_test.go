package cli_test

import (
	"fmt"
	"html"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/turnout/turnout/internal/cachedir"
	"github.com/turnout/turnout/internal/fakehost"
	"github.com/turnout/turnout/internal/hub"
)

func TestBrowseScripts(t *testing.T) { testscript.Run(t, withSite(t, "testdata/browse")) }

// withSite gives each script in dir a site of its own at $SITE, and real Chromium.
func withSite(t *testing.T, dir string) testscript.Params {
	if _, err := hub.Fetch(t.Context(), hub.Default, hub.Options{}); err != nil {
		t.Fatal(err)
	}
	cache, err := cachedir.Find("")
	if err != nil {
		t.Fatal(err)
	}
	return testscript.Params{
		Dir: dir,
		Setup: func(env *testscript.Env) error {
			site, host := httptest.NewServer(site(env.WorkDir)), fakehost.New(t)
			env.Defer(site.Close)
			env.Values["host"] = host
			env.Setenv("SITE", site.URL)
			env.Setenv("HOME", env.WorkDir)
			env.Setenv("TMPDIR", os.TempDir()) // Chromium's socket needs a short path
			env.Setenv("TURNOUT_CACHE_DIR", cache)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "model": model, "sent": sent},
	}
}

// site serves a script's site folder. It adds what is posted to posted.txt, and
// like a careless site shows it back, as it does the cookie at /whoami.
func site(dir string) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServer(http.Dir(filepath.Join(dir, "site"))))
	mux.HandleFunc("GET /whoami", func(w http.ResponseWriter, r *http.Request) {
		if cookie, err := r.Cookie("sid"); err == nil {
			fmt.Fprintf(w, "<html><p>Known by %s of %d letters", html.EscapeString(cookie.Value), len(cookie.Value))
			return
		}
		fmt.Fprint(w, "<html><p>A stranger")
	})
	mux.HandleFunc("POST /", func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		before, _ := os.ReadFile(filepath.Join(dir, "posted.txt"))
		_ = os.WriteFile(filepath.Join(dir, "posted.txt"), fmt.Appendf(before, "%s %s\n", r.URL.Path, body), 0o600)
		http.SetCookie(w, &http.Cookie{Name: "sid", Value: "from-the-site", Path: "/"})
		fmt.Fprintf(w, "<html><title>Thanks</title><h1>Saved</h1><p>%s</p><script>console.error('got', document.body.innerText)</script>", html.EscapeString(string(body)))
	})
	return mux
}

// model has the fake hosts pick, step by step, the action that holds each
// argument, and then stop. It leaves their keys for the script to set.
func model(ts *testscript.TestScript, _ bool, plan []string) {
	host := ts.Value("host").(*fakehost.Host)
	for name, value := range host.Env() {
		if strings.HasSuffix(name, "_URL") {
			ts.Setenv(name, value)
		} else {
			ts.Setenv("FAKE_"+name, value)
		}
	}
	host.Answer(func(q fakehost.Question) []float64 {
		switch {
		case q.Kind == "noul" && strings.Contains(q.ID, "goal") && len(plan) == 0:
			return q.Pick("true", 0.6)
		case q.Kind == "noul":
			return q.Pick("false", 0.95)
		case !slices.Contains(q.Outcomes, "done"):
			return q.Pick(q.Outcomes[0], 0.9)
		case len(plan) == 0:
			return q.Pick("done", 0.9)
		}
		i := slices.IndexFunc(q.Criteria, func(c string) bool { return strings.Contains(c, plan[0]) })
		plan = plan[1:]
		return q.Pick(q.Outcomes[max(i, 0)], 0.9)
	})
}

// sent prints every request that the fake hosts have had.
func sent(ts *testscript.TestScript, _ bool, _ []string) {
	for _, call := range ts.Value("host").(*fakehost.Host).Calls() {
		fmt.Fprintln(ts.Stdout(), call.Provider, call.Body)
	}
}
