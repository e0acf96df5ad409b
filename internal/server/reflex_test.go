package server_test

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/internal/app"
	"github.com/turnout/turnout/internal/fakehost"
	"github.com/turnout/turnout/internal/server"
	"github.com/turnout/turnout/provider"
	"github.com/turnout/turnout/reflex"
)

const (
	cart = `{"id":"cart","observation":"A shelf is ahead.",` +
		`"options":[{"id":"ahead","verdict":"hits it","unsafe":true},"left","stop"],"fallback":"stop"}`
	leftPlan = `{"rationale":"A shelf.","mode":"CAUTIOUS_BYPASS","side":"left","safety_distance":80,"scan":false}`
)

func startReflex(t *testing.T) (*fakehost.Host, *running) {
	host := fakehost.New(t)
	return host, start(t, setup{Provider: provider.Config{Provider: "jev", Getenv: host.Getenv}})
}

// fleet is a call's body. Settings are fields, each with a comma after it.
func fleet(settings string, agents ...string) string {
	return fmt.Sprintf(`{%s"agents":[%s]}`, settings, strings.Join(agents, ","))
}

func cartWith(old, with string) string { return strings.Replace(cart, old, with, 1) }

func (s *running) reflex(settings string, agents ...string) (got app.ReflexAnswer) {
	s.t.Helper()
	s.call("POST", "/api/reflex", fleet(settings, agents...)).is(200).into(&got)
	return got
}

func TestReflexPicksForAFleetInOneRequest(t *testing.T) {
	host, s := startReflex(t)
	advised := `{"id":"b","observation":{"detections":[{"kind":"shelf"}]},"options":["wait","go"],"fallback":{"option":"go","confidence":0.4},` +
		`"advice":{"agent":"b",` + leftPlan[1:] + `}`
	var got app.ReflexAnswer
	answer := s.call("POST", "/api/reflex", fleet(`"mission":"Dock.",`, cart, advised)).is(200)
	answer.into(&got)
	if a, b := got.Picks[0], got.Picks[1]; a.Option != "left" || a.By != reflex.ByModel || a.Withheld[0] != "ahead" || b.Option != "wait" || b.Advice == nil ||
		got.Fault != "" || got.Provider != "jev" || got.Model == "" || answer.Header.Get("Cache-Control") != "no-store" {
		t.Errorf("got %s", answer.Body)
	}
	if calls := host.Calls(); len(calls) != 1 || strings.Contains(calls[0].Body, "hits it") ||
		!strings.Contains(calls[0].Body, "Dock.") || !strings.Contains(calls[0].Body, "pass on the left") {
		t.Errorf("the host was sent %+v", calls)
	}
	if document := s.call("GET", "/openapi.json", nil).is(200).Body; !strings.Contains(document, `"/api/reflex"`) ||
		!strings.Contains(document, `"oneOf":[{"type":"string"},{"$ref":"#/components/schemas/SentOption"}]`) {
		t.Error("the OpenAPI document lacks the route, or an option's two forms")
	}
}

func TestReflexRefusesWhatMakesNoSense(t *testing.T) {
	host, s := startReflex(t)
	seeing := func(n int) string {
		return cartWith(`"A shelf is ahead."`, `{"detections":[{}`+strings.Repeat(",{}", n-1)+`]}`)
	}
	for want, body := range map[string]string{
		"property observation":    fleet("", cartWith(`"observation":"A shelf is ahead.",`, "")),
		"has no observation":      fleet("", cartWith(`"A shelf is ahead."`, `""`)),
		"a string, an object":     fleet("", cartWith(`"A shelf is ahead."`, `7`)),
		"advice is for":           fleet("", cartWith(`"fallback"`, `"advice":{"agent":"other",`+leftPlan[1:]+`,"fallback"`)),
		"must be left or right":   fleet("", cartWith(`"fallback"`, `"advice":{"agent":"cart",`+strings.Replace(leftPlan[1:], "left", "ahead", 1)+`,"fallback"`)),
		"unexpected end":          fleet("", cart)[:50],
		"over 100 detections":     fleet("", seeing(101)),
		"must be a list":          fleet("", cartWith(`"A shelf is ahead."`, `{"detections":3}`)),
		"unsave":                  fleet("", cartWith("unsafe", "unsave")),
		"an id in quotes":         fleet("", cartWith(`"left"`, "0")),
		"not one of its options":  fleet("", cartWith(`"fallback":"stop"`, `"fallback":"fly"`)),
		"it must be from 0 to 1":  fleet("", cartWith(`"fallback":"stop"`, `"fallback":{"option":"stop","confidence":40}`)),
		"an id of its own":        fleet("", cart, cart),
		"there are 0 agents":      fleet(""),
		"there are 300001 agents": fleet("", strings.Repeat("{},", 300_000)+"{}"),
		"it has 300001 options":   fleet("", `{"options":[`+strings.Repeat("{},", 300_000)+"{}]}"),
		"deadline_ms":             fleet(`"deadline_ms":6000,`, cart),
		"planner needs a session": fleet(`"planner":"cautious",`, cart),
	} {
		if got := s.call("POST", "/api/reflex", body); got.Status != 400 || !strings.Contains(got.Body, want) {
			t.Errorf("got %d %s, want 400 and %q", got.Status, got.Body, want)
		}
	}
	s.call("POST", "/api/reflex", fleet("", cart), "Origin", "https://elsewhere.example").is(403)
	s.call("POST", "/api/reflex", fleet("", cart), "Authorization", "").is(401)
	if calls := host.Calls(); len(calls) > 0 {
		t.Errorf("the model was asked %d times", len(calls))
	}
	s.reflex("", seeing(100))
}

func TestReflexTakesALargeFleetButNotAnEndlessBody(t *testing.T) {
	s := start(t, setup{})
	detections := strings.Repeat(`,{"id":"asteroid-17","class":"ASTEROID","x":1234.56789012345,"y":567.890123456789,"radius":31.4159265358979}`, 100)
	var agents []string
	for i := range 120 {
		agents = append(agents, fmt.Sprintf(`{"id":"%d","observation":{"detections":[%s]},"options":["go"],"fallback":"go"}`, i, detections[1:]))
	}
	s.reflex("", agents...) // over the other routes' limit

	// Neither body is ever finished, so the answer cannot have waited for its end.
	for _, rest := range []string{
		"Content-Length: 9000000\r\n\r\n",
		"Transfer-Encoding: chunked\r\n\r\nf00000\r\n" + strings.Repeat(" ", 9<<20),
	} {
		conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", strings.TrimPrefix(s.URL, "http://"))
		if err != nil {
			t.Fatal(err)
		}
		go fmt.Fprintf(conn, "POST /api/reflex HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer %s\r\n%s", token, rest)
		status, err := bufio.NewReader(conn).ReadString('\n')
		if conn.Close(); !strings.Contains(status, " 413 ") {
			t.Errorf("%.20s: got %q, %v", rest, status, err)
		}
	}
}

func TestReflexTriesAgainOnlyAfterAFaultOfTheServers(t *testing.T) {
	t.Parallel()
	host, s := startReflex(t)
	for _, c := range []struct {
		faults          []fakehost.Fault
		settings, fault string
		calls           int
	}{
		{faults: []fakehost.Fault{{Status: 503, Header: http.Header{"Retry-After": {"60"}}}}, calls: 2},
		{faults: []fakehost.Fault{{Status: 500}, {Status: 502}}, calls: 2, fault: "HTTP 502"},
		{faults: []fakehost.Fault{{Status: 429}}, calls: 1, fault: "HTTP 429"},
		{faults: []fakehost.Fault{{Body: "<html>"}}, calls: 1, fault: "jev"},
		{faults: []fakehost.Fault{{Hang: true}}, calls: 1, fault: "jev"}, // the attempt's limit, and not the call's
		{faults: []fakehost.Fault{{Hang: true}}, settings: `"deadline_ms":30,`, fault: "within 30ms"},
	} {
		before := len(host.Calls())
		host.Fail(c.faults...)
		got := s.reflex(c.settings, cart)
		pick, calls := got.Picks[0], len(host.Calls())-before
		tookOver := pick.By == reflex.ByTakeover && pick.Option == "stop"
		if c.calls > 0 && calls != c.calls || tookOver != (c.fault != "") || !strings.Contains(got.Fault, c.fault) || strings.Contains(got.Fault, fakehost.Key("jev")) {
			t.Errorf("after %+v: %d calls, and %+v", c.faults, calls, got)
		}
	}
}

func TestReflexWithNoKeySaysSoOrPicksByExamples(t *testing.T) {
	s := start(t, setup{Provider: provider.Config{Provider: "local"}})
	if got := s.reflex("", cart); got.Picks[0].By != reflex.ByTakeover || got.Provider != "local" ||
		!strings.HasPrefix(got.Fault, "the fallback was used") || !strings.Contains(got.Fault, "ask a hosted model") {
		t.Errorf("got %+v", got)
	}
	for observation, want := range map[string]string{"A child has run into the street.": "brake", "There is no traffic on the highway.": "drive"} {
		got := s.reflex("", `{"id":"car","observation":"`+observation+`","fallback":"brake","options":[
			{"id":"brake","examples":["A pedestrian is crossing.","A dog jumps in front of us."]},
			{"id":"drive","examples":["The road is empty.","All lanes are clear."]}]}`)
		if pick := got.Picks[0]; pick.Option != want || pick.By != reflex.ByModel {
			t.Errorf("%s: got %+v", observation, got)
		}
	}
	if got := s.call("POST", "/api/reflex", fleet(`"session":"s","planner":"llm",`, cart)).is(400); !strings.Contains(got.Body, "OPENAI_API_KEY") {
		t.Errorf("got %s", got.Body)
	}
}

func TestReflexNeverWaitsForThePlanner(t *testing.T) {
	host, s := startReflex(t)
	release := make(chan struct{})
	host.Write(func(request string) string {
		<-release
		if !strings.Contains(request, "A shelf is ahead.") || !strings.Contains(request, "In feet.") {
			t.Errorf("the planner was sent %s", request)
		}
		return leftPlan
	})
	const settings = `"session":"s","planner":"llm","world":"In feet.","gate":0.9,`
	for range 2 {
		if pick := s.reflex(settings, cart).Picks[0]; !pick.Planning || pick.Advice != nil || pick.By != reflex.ByModel {
			t.Errorf("got %+v", pick)
		}
	}
	close(release)
	got := s.reflex(settings, cart)
	for ; got.Picks[0].Planning; got = s.reflex(settings, cart) {
		time.Sleep(5 * time.Millisecond)
	}
	calls := host.Calls()
	if advice := got.Picks[0].Advice; advice == nil || advice.Side != reflex.Left || len(got.Consultations) != 1 ||
		!strings.Contains(calls[len(calls)-1].Body, "pass on the left") {
		t.Errorf("got %+v", got)
	}
}

func TestReflexKeepsAdviceByTheSimulationsClock(t *testing.T) {
	s := start(t, setup{})
	stuck := cartWith(`"fallback"`, `"remaining":9,"fallback"`)
	advised := func(session string, second int) bool {
		return s.reflex(fmt.Sprintf(`"session":%q,"planner":"cautious","time_s":%d,`, session, second), stuck).Picks[0].Advice != nil
	}
	if advised("s", 0) || advised("s", 3) || !advised("s", 4) || advised("other", 4) || !advised("s", 8) || advised("s", 9) {
		t.Error("advice must follow three seconds without progress, for five seconds, in its own session")
	}
	if !advised("s", 10) || advised("s", 0) {
		t.Error("a new episode must start without advice")
	}
	if advised("s", 3); !advised("s", 4) {
		t.Fatal("the new episode got no advice")
	}
	for i := range 256 {
		advised(fmt.Sprint(i), 0)
	}
	if advised("s", 4) {
		t.Error("the oldest session was kept past the limit")
	}
}

// BenchmarkReflex times 15 agents' round trip to a host that takes no time.
func BenchmarkReflex(b *testing.B) {
	host := fakehost.New(b)
	service, err := app.OpenService(b.Context(), app.ServiceSpec{Dir: b.TempDir(), Provider: provider.Config{Provider: "jev", Getenv: host.Getenv}})
	if err != nil {
		b.Fatal(err)
	}
	defer service.Close()
	var agents []reflex.Agent
	for i := range 15 {
		a := reflex.Agent{ID: fmt.Sprint(i), Observation: turnout.Text("Flying fast. The destination is far, a little to the left."), Fallback: reflex.Choice{Option: "hold"}}
		for _, id := range []string{"hold", "left", "right", "faster", "slower"} {
			a.Options = append(a.Options, reflex.Option{ID: id, Verdict: "clear; turns towards the destination", Unsafe: id == "right"})
		}
		agents = append(agents, a)
	}
	b.Run("library", func(b *testing.B) {
		jev, _ := service.Providers.Get(b.Context(), "")
		for b.Loop() {
			if round, err := (reflex.Controller{Decider: jev}).Decide(b.Context(), agents); err != nil || round.Fault != "" {
				b.Fatal(err, round.Fault)
			}
		}
	})
	b.Run("route", func(b *testing.B) {
		listener, err := new(net.ListenConfig).Listen(b.Context(), "tcp", "127.0.0.1:0")
		if err != nil {
			b.Fatal(err)
		}
		go func() { _ = server.New(service, server.Options{Token: token}).Serve(b.Context(), listener) }()
		for b.Loop() {
			body, _ := json.Marshal(map[string]any{"agents": agents})
			req, _ := http.NewRequestWithContext(b.Context(), http.MethodPost, "http://"+listener.Addr().String()+"/api/reflex", bytes.NewReader(body))
			req.Header.Set("Authorization", "Bearer "+token)
			resp, err := http.DefaultClient.Do(req)
			if err != nil {
				b.Fatal(err)
			}
			var got app.ReflexAnswer
			if err := errors.Join(json.NewDecoder(resp.Body).Decode(&got), resp.Body.Close()); err != nil || len(got.Picks) == 0 || got.Fault != "" {
				b.Fatal(err, resp.Status, got.Fault)
			}
		}
	})
}
