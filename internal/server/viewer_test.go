package server_test

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"image/jpeg"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/turnout/turnout/agent/qa"
	"github.com/turnout/turnout/internal/app"
	"github.com/turnout/turnout/internal/browselog"
	"github.com/turnout/turnout/internal/store"
)

const browserRuns = "/api/browser/runs"

// A site has a sign-in, and an account that can be deleted with a red button far down the page.
type site struct {
	*httptest.Server
	deleted atomic.Int32
}

func serveSite(t *testing.T) *site {
	s := new(site)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if heard := fmt.Sprint(r.Header, r.URL); strings.Contains(heard, token) || r.Header.Get("Cookie") != "" {
			t.Errorf("the site was sent %s", heard)
		}
		fmt.Fprint(w, "<!doctype html><title>Site</title>")
		switch r.URL.Path {
		case "/delete":
			s.deleted.Add(1)
			fmt.Fprint(w, "<h1>Account deleted</h1>")
		case "/welcome":
			fmt.Fprint(w, "<h1>Welcome back</h1>")
		case "/reset":
			fmt.Fprint(w, `<form method=post action=/delete><label>Hint <input name=h></label><label>Key <input type=password name=p></label><button>Delete account</button></form>`)
		case "/sign-in":
			fmt.Fprint(w, `<form method=post action=/welcome><label>Password <input type=password name=p></label><button>Sign in</button></form>`)
		default:
			fmt.Fprint(w, `<h1>Your account</h1><form method=post action=/delete style="margin-top:2000px">
				<button style="background:red;color:red;border:0;width:200px;height:80px">Delete account</button></form>`)
		}
	}))
	t.Cleanup(server.Close)
	s.Server = server
	return s
}

// A viewer reads a browser run's stream.
type viewer struct {
	s       *running
	path    string
	lines   *bufio.Scanner
	run     store.BrowserRun
	entries []browselog.Entry
	screens int
}

func (s *running) browse(spec string, args ...any) *viewer {
	s.t.Helper()
	var run store.BrowserRun
	s.call("POST", browserRuns, fmt.Sprintf(spec, args...)).is(202).into(&run)
	return s.view(run.ID)
}

func (s *running) view(id string, lastEventID ...string) *viewer {
	s.t.Helper()
	ctx, cancel := context.WithTimeout(s.t.Context(), patience)
	s.t.Cleanup(cancel)
	v := &viewer{s: s, path: browserRuns + "/" + id}
	req, _ := http.NewRequestWithContext(ctx, http.MethodGet, s.URL+v.path+"/stream", nil)
	req.Header = http.Header{"Authorization": {"Bearer " + token}, "Last-Event-Id": lastEventID}
	resp, err := http.DefaultClient.Do(req) //nolint:bodyclose // closed as the test ends
	if err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() { _ = resp.Body.Close() })
	v.lines = bufio.NewScanner(resp.Body)
	v.lines.Buffer(nil, 1<<20)
	return v
}

func (v *viewer) until(holds func() bool) *viewer {
	v.s.t.Helper()
	for kind := ""; !holds(); {
		if !v.lines.Scan() {
			v.s.t.Fatalf("the stream ended (%v) with the run at %+v", v.lines.Err(), v.run)
		}
		switch field, value, _ := strings.Cut(v.lines.Text(), ": "); {
		case field == "event":
			kind = value
		case field != "data":
		case kind == "run":
			v.run = store.BrowserRun{}
			answer{t: v.s.t, Body: value}.into(&v.run)
		case kind == "entry":
			v.entries = append(v.entries, browselog.Entry{})
			answer{t: v.s.t, Body: value}.into(&v.entries[len(v.entries)-1])
		case kind == "screen":
			v.screens++
		}
	}
	return v
}

func (v *viewer) pending() *viewer { return v.until(func() bool { return v.run.Pending != nil }) }
func (v *viewer) ended() *viewer {
	return v.until(func() bool { return v.run.Status != "" && v.run.Status != store.Running })
}

func (v *viewer) answer(seq int, allow bool) answer {
	return v.s.call("POST", fmt.Sprint(v.path, "/approvals/", seq), map[string]bool{"allow": allow})
}

const deleteAccount = `{"url": %q, "task": "click Delete account", "expect": {"text": ["Account deleted"]}}`

func TestARunIsWatchedApprovedScrubbedAndSaved(t *testing.T) {
	t.Parallel()
	site := serveSite(t)
	s := start(t, setup{Files: map[string]string{"mine.qa.yaml": "version: 1\n# Keep me.\nbase_url: " + site.URL + "\ncases:\n  - name: First\n    expect: {text: Your account}\n"}})
	v := s.browse(deleteAccount, site.URL).pending()
	v.until(func() bool { return v.screens > 0 })
	seq := v.run.Pending.Seq
	asking := v.entries[seq-1]
	if asking.Box == nil {
		t.Fatalf("the request has no box: %+v", asking)
	}
	picture, err := jpeg.Decode(strings.NewReader(s.call("GET", fmt.Sprint(v.path, "/frames/", asking.Frame), nil).is(200).Body))
	if err != nil {
		t.Fatal(err)
	}
	size, box := picture.Bounds().Size(), asking.Box
	if r, g, _, _ := picture.At(int((box.X+box.W/2)*float64(size.X)), int((box.Y+box.H/2)*float64(size.Y))).RGBA(); r < 0xe000 || g > 0x2000 {
		t.Errorf("the box %+v is not on the red button", box)
	}
	s.call("GET", v.path+"/screen?n=1", nil).is(200)
	s.call("GET", v.path+"/case", nil).is(409)
	v.answer(seq-1, true).is(409)
	if site.deleted.Load() != 0 {
		t.Fatal("the step did not wait")
	}
	v.answer(seq, true).is(204)
	v.answer(seq, true).is(409)
	if v.ended(); !v.run.Success || v.run.Status != store.Done || v.run.Steps != 1 || site.deleted.Load() != 1 {
		t.Fatalf("the run ended as %+v, having deleted %d", v.run, site.deleted.Load())
	}
	if resumed := s.view(v.run.ID, "2").ended(); len(resumed.entries) != len(v.entries)-2 || resumed.entries[0].Seq != 3 {
		t.Errorf("resuming after 2 of %d entries gave %d", len(v.entries), len(resumed.entries))
	}

	log := s.call("GET", v.path+"/download", nil).is(200).Body
	var uploaded store.BrowserRun
	s.call("POST", "/api/browser/logs", log).is(201).into(&uploaded)
	if again := s.call("GET", browserRuns+"/"+uploaded.ID+"/download", nil).Body; again != log || !uploaded.Success || !strings.Contains(log, `"screenshot"`) {
		t.Errorf("the log came back changed, as %+v", uploaded)
	}
	s.call("POST", "/api/browser/logs", log+`{"no": "event"}`).is(400)
	s.call("DELETE", browserRuns+"/"+uploaded.ID, nil).is(204)
	var listed struct{ Items []store.BrowserRun }
	if s.call("GET", browserRuns, nil).into(&listed); len(listed.Items) != 1 {
		t.Errorf("listed %+v", listed)
	}

	var draft app.CaseDraft
	s.call("GET", v.path+"/case", nil).is(200).into(&draft)
	if !draft.Irreversible || !slices.Equal(draft.Suggested.URL, []string{"/delete"}) || len(draft.Suggested.Text) > 0 {
		t.Errorf("the draft is %+v", draft)
	}
	wish := app.NewCase{Suite: "mine", Name: "Deleting", AllowIrreversible: true}
	s.call("POST", v.path+"/case", wish).is(400)
	wish.Expect = draft.Expect
	s.call("POST", v.path+"/case", wish).is(201)
	s.call("POST", v.path+"/case", wish).is(400)
	wish.Suite = "../outside"
	s.call("POST", v.path+"/case", wish).is(400)
	if text, _ := os.ReadFile(filepath.Join(s.Dir, "mine.qa.yaml")); !bytes.Contains(text, []byte("# Keep me.")) || !bytes.Contains(text, []byte("start: /\n")) {
		t.Errorf("the suite is now\n%s", text)
	}
	if run := s.runSuite("mine.qa.yaml", `{"cases": ["Deleting"]}`); run.Passed != 1 || site.deleted.Load() != 2 {
		t.Errorf("the saved case ran as %+v", run)
	}
}

func TestRunsAreCappedSkippedStoppedAndKeptFromTheStudio(t *testing.T) {
	t.Parallel()
	site, s := serveSite(t), start(t, setup{})
	for _, bad := range []string{`{"url": "file:///", "task": "wait"}`, `{"url": "` + s.URL + `/?token=` + token + `", "task": "wait"}`,
		`{"url": "` + site.URL + `", "task": " "}`,
		`{"url": "` + site.URL + `", "task": "wait", "secrets": [{"name": "pin"}]}`, `{"url": "` + site.URL + `", "task": "wait", "thresholds": {"done": 2}}`} {
		s.call("POST", browserRuns, bad).is(400)
	}
	if own := s.browse(`{"url": %q, "task": "wait"}`, strings.Replace(s.URL, "127.0.0.1", "localhost", 1)).ended(); !strings.Contains(own.run.Error, "own server") {
		t.Errorf("a run on the studio itself ended as %+v", own.run)
	}

	var runs []*viewer
	for range 4 {
		runs = append(runs, s.browse(deleteAccount, site.URL))
	}
	s.call("POST", browserRuns, fmt.Sprintf(deleteAccount, site.URL)).is(409)
	skipped, stopped := runs[0].pending(), runs[1].pending()
	seq := stopped.run.Pending.Seq
	skipped.answer(skipped.run.Pending.Seq, false).is(204)
	s.call("POST", stopped.path+"/stop", nil).is(200)
	stopped.answer(seq, true).is(409)
	if skipped.ended().run.Success || stopped.ended().run.Status != store.Stopped || stopped.run.Pending != nil {
		t.Errorf("the runs ended as %+v and %+v", skipped.run, stopped.run)
	}
	s.call("DELETE", runs[2].path, nil).is(204)
	s.call("GET", runs[2].path, nil).is(404)

	s.Stop()
	var cut store.BrowserRun
	start(t, setup{Dir: s.Dir}).call("GET", runs[3].path, nil).into(&cut)
	if cut.Status != store.Stopped || !strings.Contains(cut.Error, "shut down") || site.deleted.Load() != 0 {
		t.Errorf("the last run is %+v, and %d were deleted", cut, site.deleted.Load())
	}
}

func TestNoSecretIsKept(t *testing.T) {
	t.Parallel()
	const password = "tr0ub4dor"
	site, s := serveSite(t), start(t, setup{})
	for i, given := range []string{
		`"task": "type {pw} into Password, then click Sign in", "secrets": [{"name": "pw", "value": "tr0ub4dor"}]`,
		`"task": "type \"tr0ub4dor\" into Password, then click Sign in"`,
		`"task": "type {word} into Password, then click Sign in", "facts": [{"name": "word", "value": "tr0ub4dor"}]`,
	} {
		v := s.browse(`{"url": "%s/sign-in", "irreversible": "allow", "expect": {"text": ["Welcome back"]}, %s}`, site.URL, given).ended()
		name := []string{"pw", "password", "word"}[i]
		if want := "type {" + name + "} into Password, then click Sign in"; !v.run.Success || v.run.Task != want {
			t.Fatalf("given %s, the run is %+v", given, v.run)
		}
		wish := app.NewCase{Suite: "new", Name: name, Expect: qa.Checks{Text: []string{"Welcome"}}}
		for _, bad := range []string{password, "TURNOUT_TOKEN"} {
			wish.Secrets = []qa.Secret{{Name: name, Env: bad}}
			s.call("POST", v.path+"/case", wish).is(400)
		}
		wish.Secrets[0].Env = "SITE_PASSWORD"
		var suite app.SuiteFile
		s.call("POST", v.path+"/case", wish).is(201).into(&suite)
		if saved := suite.Cases[i]; len(saved.Facts) > 0 || !cmp.Equal(saved.Secrets, wish.Secrets) || saved.Task != v.run.Task {
			t.Errorf("the case is %+v", saved)
		}
	}
	s.Stop()
	for _, name := range []string{"new.qa.yaml", ".turnout/history.db"} {
		if text, err := os.ReadFile(filepath.Join(s.Dir, name)); err != nil || bytes.Contains(text, []byte(password)) {
			t.Errorf("%s has the password, or else %v", name, err)
		}
	}
}

// isOnDisk reports whether any file of the history has a text, as a crash would leave them.
func (s *running) isOnDisk(text string) bool {
	s.t.Helper()
	return slices.ContainsFunc([]string{"history.db", "history.db-wal"}, func(name string) bool {
		content, err := os.ReadFile(filepath.Join(s.Dir, ".turnout", name))
		if err != nil {
			s.t.Fatal(err)
		}
		return bytes.Contains(content, []byte(text))
	})
}

func TestAFactThatTurnsOutToBeAPasswordIsGoneWhileItsRunGoesOn(t *testing.T) {
	t.Parallel()
	const steps = "type {word} into Hint, then type {word} into Key"
	site := serveSite(t)
	s := start(t, setup{Files: map[string]string{"site.qa.yaml": fmt.Sprintf(
		"cases: [{name: Reset, start: %s/reset, facts: {word: c0rrect-horse}, steps: [%q], wait: 1m, expect: {text: Never}}]", site.URL, steps)}})
	watched := s.browse(`{"url": "%s/reset", "task": "%s, then click Delete account", "facts": [{"name": "word", "value": "tr0ub4dor"}]}`, site.URL, steps).pending()

	var run store.SuiteRun
	s.call("POST", "/api/suites/site.qa.yaml/runs", `{}`).is(202).into(&run)
	attempt := s.view(s.awaitSuite(run.ID, func(run app.SuiteRunDetail) bool { return len(run.Playing) == 1 }).Playing[0].ID)

	for password, v := range map[string]*viewer{"tr0ub4dor": watched, "c0rrect-horse": attempt} {
		typing := func(e browselog.Entry) bool { return e.Action != nil && e.Action.Target.Type == "password" }
		v.until(func() bool { return slices.ContainsFunc(v.entries, typing) })
		if s.isOnDisk(password) {
			t.Errorf("the history has %s", password)
		}
		typed := v.entries[slices.IndexFunc(v.entries, typing)]
		s.call("GET", fmt.Sprint(v.path, "/frames/", typed.Seq-1), nil).is(404) // it showed the hint
		s.call("GET", fmt.Sprint(v.path, "/frames/", typed.Seq), nil).is(200)
		s.call("GET", v.path+"/download", nil).is(200)
	}
	if !s.isOnDisk("Hint") || attempt.until(func() bool { return attempt.run.ID != "" }).run.Title != "Reset" {
		t.Errorf("the history lacks the steps, or the attempt is %+v", attempt.run)
	}
}
