package cli_test

import (
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/turnout/turnout/agent/qa"
)

const clubPassword, clubCookie = "club-pass-4471", "club-cookie-90e2"

// A club is a site with a sign-in, and an order that cannot be taken back.
type club struct {
	*httptest.Server
	mu   sync.Mutex
	hits map[string]int
}

// newClub starts one that never answers the first request for each of the paths in hang.
func newClub(t *testing.T, hang ...string) *club {
	c := &club{hits: map[string]int{}}
	c.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_ = r.ParseForm()
		c.mu.Lock()
		c.hits[r.URL.Path]++
		first := c.hits[r.URL.Path] == 1
		c.mu.Unlock()
		for _, path := range hang {
			if first && path == r.URL.Path {
				<-r.Context().Done()
			}
		}
		w.Header().Set("Content-Type", "text/html")
		switch cookie, _ := r.Cookie("session"); {
		case r.URL.Path == "/seed":
			fmt.Fprint(w, `{"id": "Table 12"}`)
		case r.URL.Path == "/door" && r.PostForm.Get("password") == clubPassword:
			http.SetCookie(w, &http.Cookie{Name: "session", Value: clubCookie})
			fmt.Fprint(w, `<h1>Welcome in</h1>`)
		case r.URL.Path == "/door":
			fmt.Fprint(w, `<form method=post><label>Password <input type=password name=password></label><button>Enter</button></form>`)
		case r.URL.Path == "/lounge" && cookie != nil && cookie.Value == clubCookie:
			fmt.Fprint(w, `<h1>Table 12 is yours</h1>`)
		case r.URL.Path == "/order":
			fmt.Fprint(w, `<h1>Ordered</h1>`)
		default:
			fmt.Fprint(w, `<h1>The club</h1><form method=post action=/order><button>Place order</button></form>
				<label>Photo <input type=file onchange="this.files[0].text().then(text => shown.innerText = text)"></label><p id=shown></p>`)
		}
	}))
	t.Cleanup(func() {
		c.CloseClientConnections()
		c.Close()
	})
	return c
}

func (c *club) visits(path string) int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.hits[path]
}

const clubSuite = `
secrets: {password: CLUB_PASSWORD}
wait: 10s
setup: [{send: POST /seed, save: {table: id}}]
cleanup: [DELETE /tidy]
roles:
  member:
    start: /door
    steps: ["type {password} into Password", click Enter]
    expect: {text: Welcome in}
cases:
  - {name: Lounge, role: member, start: /lounge, expect: {text: "{table} is yours"}}
  - {name: Photo, group: bar, files: photo.txt, steps: [upload photo.txt to Photo], expect: {text: A fine likeness}}
  - {name: Order, group: bar, irreversible: allow, steps: [click Place order], expect: {text: Ordered}}
  - {name: Terrace, wait: 1ms, expect: {text: A terrace}}
`

// contents returns the files in a folder. Logs, pictures and reports hold times, and so count by name alone.
func (f *farm) contents(dir string) map[string]string {
	all := map[string]string{}
	f.must(fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := fs.ReadFile(os.DirFS(dir), name)
		if all[name] = string(text); strings.Contains(all[name], clubPassword) || strings.Contains(all[name], clubCookie) || len(text) == 0 {
			f.Errorf("%s is empty, or holds a secret", name)
		}
		if strings.HasPrefix(name, "qa-out/") {
			all[name] = ""
		}
		return err
	}))
	return all
}

func TestWorkersGiveTheLocalReportOfABrowserSuite(t *testing.T) {
	f := newFarm(t)
	site := newClub(t)
	f.keys = append(f.keys, "CLUB_PASSWORD="+clubPassword, "OTHER_PASSWORD=other-pass-17")
	f.workers(1, "--provider", "lexical", "--allow-env", "CLUB_*")
	files := map[string]string{"club.qa.yaml": clubSuite, "photo.txt": "A fine likeness"}
	here, there := f.folder(files), f.folder(files)

	// The second repeat replays what the first recorded.
	f.sameReport(here, there, 1, "qa", "club.qa.yaml", "--base-url", site.URL, "--provider", "lexical", "--repeat", "2")
	got := f.contents(there)
	if diff := cmp.Diff(f.contents(here), got); diff != "" {
		t.Errorf("the folders differ (-local +workers):\n%s", diff)
	}
	for _, name := range []string{"club.qa.recordings/@member.yaml", "club.qa.recordings/order.yaml", "qa-out/order-r2.jsonl", "qa-out/terrace-r1.jpg"} {
		if _, ok := got[name]; !ok {
			t.Errorf("%s did not come back", name)
		}
	}
	for _, path := range []string{"/seed", "/order", "/tidy"} {
		if n := site.visits(path); n != 4 {
			t.Errorf("two runs of two repeats asked for %s %d times", path, n)
		}
	}
	if !f.everStored("CLUB_PASSWORD") || f.everStored(clubPassword) || f.everStored(clubCookie) {
		t.Error("the rows should have held the secret's name, and neither its value nor the cookie")
	}

	for variable, want := range map[string]string{"OTHER_PASSWORD": "--allow-env OTHER_PASSWORD", "OPENAI_API_KEY": "never go to a site"} {
		p := f.submit(f.folder(map[string]string{"s.yaml": "secrets: {pw: " + variable + "}\ncases: [{name: a, expect: {text: The club}}]"}),
			"qa", "s.yaml", "--base-url", site.URL, "--strict")
		if f.ends(p, 2, nil); !strings.Contains(p.stderr.String(), want) {
			t.Errorf("reading %s gave %q, want %q", variable, &p.stderr, want)
		}
	}
}

func TestAKilledWorkersIrreversibleCaseIsNotRunAgain(t *testing.T) {
	f := newFarm(t)
	site := newClub(t, "/order", "/slow")
	doomed := f.workers(1, "--provider", "lexical")
	submitter := f.submit(f.folder(map[string]string{"club.qa.yaml": `
cases:
  - {name: Before, group: bar, start: /before, expect: {text: The club}}
  - {name: Order, group: bar, irreversible: allow, steps: [click Place order], expect: {text: Ordered}}
  - {name: After, group: bar, expect: {text: The club}}
  - {name: Harmless, start: /slow, expect: {text: The club}}
`}), "qa", "club.qa.yaml", "--base-url", site.URL, "--provider", "lexical", "--retries", "2")
	f.await("the order", func() bool { return site.visits("/order")+site.visits("/slow") == 2 })
	f.must(doomed.Process.Kill())
	f.workers(1, "--provider", "lexical")

	var report qa.Report
	f.ends(submitter, 2, &report)
	order := report.Cases[1]
	if report.Passed != 3 || !strings.Contains(order.Error, "cut off after it was cleared to click") || len(order.Attempts) != 1 || !order.Attempts[0].Irreversible {
		t.Errorf("%d cases passed, and the order is %+v", report.Passed, order)
	}
	if got := []int{site.visits("/before"), site.visits("/order"), site.visits("/slow")}; !cmp.Equal(got, []int{1, 1, 2}) {
		t.Errorf("the case that had ended, the order and the harmless case ran %v times", got)
	}
	f.isTidy()
}
