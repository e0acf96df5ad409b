package browser_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"

	"github.com/turnout/turnout/agent"
)

func TestAClickThatFailsIsAnError(t *testing.T) {
	for _, test := range []struct{ name, script, want string }{
		{"accepted", `post(200)`, ""},
		{"server fault", `post(500)`, "a request failed with HTTP 500"},
		{"refused", `post(403)`, "a request failed with HTTP 403"},
		{"cut off", `post(0)`, "a request failed with net::"},
		{"retried", `post(401).then(() => post(200))`, ""},
		{"looked up", `fetch("/api?404")`, ""},
		{"broken script", `save()`, "uncaught error"},
		{"red reply", `note.textContent = "That is no postcode"`, "That is no postcode"},
		{"error page", `document.body.innerHTML = "<h1>Something went wrong</h1>"`, "Something went wrong"},
	} {
		t.Run(test.name, func(t *testing.T) {
			server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				switch status, _ := strconv.Atoi(r.URL.RawQuery); {
				case r.URL.Path != "/api":
					_, _ = io.WriteString(w, `<!doctype html><form id=form><p id=note style="color:red">Two left in stock</p><button>Save</button></form><script>
						const post = (status) => fetch("/api?" + status, {method: "POST"});
						form.onsubmit = (event) => { event.preventDefault(); form.append("Saving"); `+test.script+` }</script>`)
				case status == 0:
					panic(http.ErrAbortHandler)
				default:
					w.WriteHeader(status)
				}
			}))
			t.Cleanup(server.Close)
			d := driveURL(t, server.URL)
			d.do(agent.Click, "Save")
			if got := strings.Join(d.view().Errors, "; "); !strings.Contains(got, test.want) || test.want == "" && got != "" {
				t.Errorf("got errors %q, want %q", got, test.want)
			}
		})
	}
}
