package qa_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/turnout/turnout/agent/qa"
	"github.com/turnout/turnout/internal/browsertest"
)

func TestEveryCheckCanHoldAndCanFail(t *testing.T) {
	checks := [][2]string{ // one that holds, and one that does not
		{`text: Saved late`, `text: saved late`},
		{`no_text: Loading`, `no_text: Total`},
		{`no_text: '\{nothing}'`, `no_text: "{nothing}"`},
		{`url: "/?q=a b"`, `url: /cart`},
		{`answer: $5`, `answer: $6`},
		{`text: "Total: {total}"`, `text: "Tax: {total}"`},
		{`controls: {Wrap: checked, Rush: unchecked}`, `controls: {Wrap: checked, Rush: checked}`},
		{`controls: {Pay: disabled, Refund: absent}`, `controls: {Refund: enabled}`},
		{`controls: {Qty: {value: 2, in: Tea}}`, `controls: {Qty: {value: 2}}`},
		{`controls: {Large: selected}`, `controls: {Small: selected}`},
		{`controls: {Note: {value: ""}}`, `controls: {Note: absent}`},
		{`error: Out of milk`, `error: Out of tea`},
		{`no_console_errors: true`, `no_console_errors: on`},
	}
	var cases []string
	for i, pair := range checks {
		for j, check := range pair {
			start := "/?q=a+b"
			if check == "no_console_errors: on" {
				start = "/?throw"
			}
			cases = append(cases, fmt.Sprintf("  - {name: c%d-%d, wait: %s, start: %q, steps: [copy the total as total], expect: {%s}}\n", i, j, []string{"10s", "1ms"}[j], start, check))
		}
	}
	r := newRig(t, "version: 1\ncases:\n"+strings.Join(cases, ""), map[string]string{"/": `<p>Total: $5</p><p id="s">Loading</p><p role="alert" class="error">Out of milk</p>
		<label><input type="checkbox" checked> Wrap</label> <label><input type="checkbox"> Rush</label> <button disabled>Pay</button>
		<label>Note <input></label> <label>Size <select><option>Small<option selected>Large</select></label>
		<table><tr><td>Tea<td><input aria-label="Qty" value="2"><tr><td>Jam<td><input aria-label="Qty" value="1"></table>
		<script>setTimeout(() => s.textContent = "Saved late", 300); console.warn("old"); if (location.search == "?throw") nope()</script>`})
	for i, c := range r.run(qa.Options{}).Cases {
		if holds := i%2 == 0; c.Passed != holds || c.Error != "" || !holds && !strings.HasPrefix(c.Failure, "expected") {
			t.Errorf("%s: passed %v: %s%s", checks[i/2][i%2], c.Passed, c.Failure, c.Error)
		}
	}
}

func TestWeakChecksDoNotExcuseAnErrorPage(t *testing.T) {
	r := newRig(t, `
version: 1
wait: 1ms
cases:
  - {name: crash, steps: [Click Crash], expect: {url: /crash}}
  - {name: lost, steps: [Click Lost], expect: {no_text: Crash}}
  - {name: between, steps: [{expect: {text: Nowhere}}, Click Fine], expect: {url: /fine}}
  - {name: expected crash, steps: [Click Crash], expect: {error: HTTP 500}}
  - {name: gateway, start: /gateway, expect: {text: Fine}}
`, map[string]string{"/": `<a href="/crash">Crash</a> <a href="/lost">Lost</a> <a href="/fine">Fine</a>`, "/crash": "HTTP 500", "/fine": "Fine", "/gateway": "HTTP 503"})
	want := []string{"the server failed: HTTP 500", "it ended on an error page", "expected the text “Nowhere”", "", "the site is down"}
	report := r.run(qa.Options{})
	for i, c := range report.Cases {
		if got := c.Failure + c.Error; !strings.HasPrefix(got, want[i]) || c.Passed != (want[i] == "") {
			t.Errorf("%s: got %q, want %q", c.Name, got, want[i])
		}
	}
	if report.Passed != 1 || report.Failed != 3 || report.Errors != 1 {
		t.Errorf("the totals are %+v", report.Totals)
	}
}

func TestRolesRequestsAndGroups(t *testing.T) {
	r := newRig(t, `
version: 1
facts:
  region: {env: REGION, value: eu}
  odd: 'a "b" & c/d'
secrets: {password: PASSWORD}
setup:
  - {send: POST /token, user: admin, password: "{password}", save: {api_token: data.token, team: data.team}}
  - {send: "PUT /teams/{team}/{odd}", headers: {Authorization: "{api_token}"}, json: {note: "{odd}", region: "{region}"}}
cleanup: ["DELETE /teams/{team}"]
roles:
  admin:
    facts: {username: admin}
    start: /login
    steps: [Sign in]
    expect: {text: Hello admin}
cases:
  - {name: one, role: admin, group: g, start: /me, setup: [POST /one], cleanup: [POST /one/done], expect: {text: "Hello {username}"}}
  - {name: stranger, start: /me, expect: {text: Hello nobody}}
  - {name: two, role: admin, group: g, start: /me, setup: [POST /two], cleanup: [POST /two/done], wait: 1ms, expect: {text: Goodbyes now}}
`, map[string]string{"/login": `<form method="post" action="/me"><label>Username <input name="u"></label><label>Password <input type="password" name="p"></label><button>Sign in</button></form>`})
	r.env["PASSWORD"] = "correct-horse-9"
	var signIns atomic.Int32
	r.mux.HandleFunc("POST /token", func(w http.ResponseWriter, req *http.Request) {
		if _, password, _ := req.BasicAuth(); password == r.env["PASSWORD"] {
			fmt.Fprint(w, `{"data": {"token": "tok-5521-abc", "team": 7}}`)
		}
	})
	r.mux.HandleFunc("/me", func(w http.ResponseWriter, req *http.Request) {
		who := "nobody"
		if req.FormValue("p") == r.env["PASSWORD"] {
			signIns.Add(1)
			http.SetCookie(w, &http.Cookie{Name: "session", Value: "s-1234567890"})
			who = "admin"
		} else if len(req.Cookies()) > 0 {
			who = "admin"
		}
		fmt.Fprintf(w, "<!doctype html><p>Hello %s. Goodbyes: tok-5521-abc correct-horse-9</p>", who)
	})

	out := t.TempDir()
	report := r.run(qa.Options{Out: out})
	if report.Passed != 2 || report.Failed != 1 || signIns.Load() != 1 || len(report.SignIns) != 1 {
		t.Errorf("after %d sign-ins: %+v", signIns.Load(), report)
	}
	want := []string{
		`PUT /teams/7/a%20%22b%22%20%26%20c%2Fd {"note":"a \"b\" \u0026 c/d","region":"eu"}`,
		"POST /one", "POST /one/done", "POST /two", "POST /two/done", "DELETE /teams/7",
	}
	if got := r.sent(); !slices.Equal(got, want) {
		t.Errorf("the requests were %q", got)
	}
	text, err := json.Marshal(report)
	r.must(err)
	if all := string(text) + r.textIn(out) + r.recordings(); strings.Contains(all, "horse") || strings.Contains(all, "tok-5521") || !strings.Contains(string(text), "[secret]") {
		t.Errorf("a secret was written, or the page was not quoted:\n%s", text)
	}
	if a := report.Cases[2].Attempts[0]; a.Log != "two-r1.jsonl" || a.Screenshot != "two-r1.jpg" {
		t.Errorf("the failure's files are %q and %q", a.Log, a.Screenshot)
	}
}

func TestASecretIsSentOnlyToItsOrigin(t *testing.T) {
	r := newRig(t, `{version: 1, secrets: {key: {env: KEY, origin: "https://other.example"}}, setup: [{send: POST /x, form: {k: "{key}"}}], cases: [{name: a, expect: {text: A}}]}`, nil)
	r.env["KEY"] = "k-998877"
	if got := r.run(qa.Options{}).Cases[0].Error; !strings.Contains(got, "only to its own origin") || len(r.sent()) > 0 {
		t.Errorf("the error is %q", got)
	}
}

func TestRetriesStopAtAnIrreversibleAction(t *testing.T) {
	r := newRig(t, `
version: 1
wait: 1ms
cases:
  - {name: flaky, start: /flaky, expect: {text: Visit 2}}
  - {name: paid, irreversible: allow, steps: [Click Pay now], expect: {text: Thanks}}
`, map[string]string{"/": `<form method="post" action="/pay"><button>Pay now</button></form>`})
	var visits atomic.Int32
	r.mux.HandleFunc("/flaky", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintf(w, "<!doctype html>Visit %d", visits.Add(1)) })

	report := r.run(qa.Options{Retries: 2})
	if flaky := report.Cases[0]; !flaky.Passed || len(flaky.Attempts) != 2 || !slices.Equal(report.Flaky, []string{"flaky"}) {
		t.Errorf("the flaky case went %+v", flaky)
	}
	if paid := report.Cases[1]; paid.Passed || len(paid.Attempts) != 1 || len(r.sent()) != 1 {
		t.Errorf("the payment went %+v", paid)
	}
	visits.Store(0)
	if flaky := r.run(qa.Options{Repeat: 2}).Cases[0]; flaky.Passed || !flaky.Flaky {
		t.Errorf("a case that failed one repeat went %+v", flaky)
	}
}

func TestWhatAnInterruptLeavesUnplayedHasNotPassed(t *testing.T) {
	r := newRig(t, `{version: 1, cleanup: [POST /tidy], cases: [{name: a, expect: {text: A}}, {name: b, expect: {text: A}}]}`, map[string]string{"/": "A"})
	suite, err := qa.Load(r.path)
	r.must(err)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	opts := qa.Options{Mode: qa.Strict, BaseURL: r.URL, Parallel: 1, OnAttempt: func(string, qa.Attempt, bool) { cancel() }}
	report, err := qa.Run(ctx, browsertest.Browser(t), suite, opts)
	if err == nil || report.Passed != 1 || report.Errors != 1 || len(r.sent()) != 1 {
		t.Errorf("got %v and %+v", err, report.Totals)
	}
}

func TestACaseMayExpectASignInToBeRefused(t *testing.T) {
	const form = `<form method="post" action="/again"><label>Username <input></label><label>Password <input type="password"></label><button>Sign in</button></form>`
	r := newRig(t, `{version: 1, facts: {username: ada, password: not-this-1}, cases: [{name: a, steps: [Sign in], expect: {error: do not match}}]}`,
		map[string]string{"/": form, "/again": `<p role="alert" class="error">They do not match</p>` + form})
	r.passes(qa.Options{}, qa.Fresh)
}

func TestNothingIsAbsentFromAPageThatIsLoading(t *testing.T) {
	r := newRig(t, `
version: 1
wait: 1ms
cases:
  - {name: text, expect: {no_text: Kettle}}
  - {name: control, expect: {controls: {Buy: absent}}}
  - {name: passes as expected, expect: {text: Loading, no_text: Kettle}}
  - {name: passes once loaded, start: /soon, wait: 10s, expect: {no_text: Kettle}}
`, map[string]string{
		"/":     `<a href="/">Shop</a><p>Loading products…</p>`,
		"/soon": `<a href="/">Shop</a><p id="p" aria-busy="true">Products</p><script>setTimeout(() => p.ariaBusy = false, 300)</script>`,
	})
	for _, c := range r.run(qa.Options{}).Cases {
		if passes := strings.HasPrefix(c.Name, "passes"); c.Passed != passes || !passes && !strings.Contains(c.Failure, "still loading") {
			t.Errorf("%s: passed %v: %s%s", c.Name, c.Passed, c.Failure, c.Error)
		}
	}
}

func TestAControlBehindADialogIsNotAbsent(t *testing.T) {
	page := func(dialog string) string {
		return `<button>Admin</button><dialog id="d">` + dialog + ` <button onclick="d.close()">Reject</button></dialog><script>d.showModal()</script>`
	}
	r := newRig(t, `
version: 1
wait: 1ms
cases:
  - {name: offer, start: /offer, expect: {controls: {Admin: absent}}}
  - {name: banner, expect: {controls: {Admin: absent}}}
  - {name: banner itself, expect: {controls: {Reject: absent}}}
  - {name: behind it, expect: {controls: {Admin: enabled}}}
  - {name: unanswered, start: /ask, steps: [Click Hide], expect: {no_text: Kettle}}
`, map[string]string{"/": page("We use cookies."), "/offer": page("Try our offer!"), "/ask": `Kettle <button onclick="confirm('Sure?')">Hide</button>`})
	for i, c := range r.run(qa.Options{}).Cases {
		if c.Passed != (i == 3) || c.Error != "" {
			t.Errorf("%s: passed %v: %s%s", c.Name, c.Passed, c.Failure, c.Error)
		}
	}
}
