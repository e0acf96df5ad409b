package systemone_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/tidwall/gjson"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/internal/fakehost"
	"github.com/turnout/turnout/internal/testenv"
	"github.com/turnout/turnout/provider/systemone"
)

func TestRealExchanges(t *testing.T) {
	files, _ := filepath.Glob(testenv.Data(t, "recordings", "*.json"))
	if len(files) == 0 {
		t.Fatal("no recordings")
	}
	for _, file := range files {
		data, _ := os.ReadFile(file)
		sent, got := gjson.GetBytes(data, "request.body"), gjson.GetBytes(data, "response")
		var req systemone.Request
		if err := json.Unmarshal([]byte(sent.Raw), &req); err != nil {
			t.Fatal(file, err)
		}
		host, status := fakehost.New(t), int(got.Get("status").Int())
		host.Fail(fakehost.Fault{Status: status, Body: got.Get("body").Raw})
		jev, _ := systemone.Jev(systemone.Options{Model: req.Model, Getenv: host.Getenv})
		record, err := turnout.Ask(t.Context(), jev, turnout.Request{State: req.State, Questions: req.Questions})
		if status == 200 && (err != nil || record.Answers[0].Model != "jev-1.13.0") ||
			status != 200 && (err == nil || !strings.Contains(err.Error(), "Cannot authenticate")) {
			t.Errorf("%s: %+v, %v", file, record, err)
		}
		if diff := cmp.Diff(sent.Value(), gjson.Parse(host.Calls()[0].Body).Value()); diff != "" {
			t.Errorf("%s: our request differs:\n%s", file, diff)
		}
	}
}

func TestConnectionsOutlastABurst(t *testing.T) {
	const callers = 64
	host := fakehost.New(t)
	var all, arrived sync.WaitGroup
	jev, _ := systemone.Jev(systemone.Options{Getenv: host.Getenv})
	for range 3 {
		arrived.Add(callers)
		host.Answer(func(q fakehost.Question) []float64 {
			arrived.Done()
			arrived.Wait()
			return q.Pick("a", 1)
		})
		for range callers {
			all.Go(func() {
				q := turnout.Question{ID: "q", Kind: turnout.Choice, Options: []turnout.Option{{ID: "a"}}}
				if _, err := jev.Decide(t.Context(), turnout.Request{Questions: []turnout.Question{q}}); err != nil {
					t.Error(err)
				}
			})
		}
		all.Wait()
	}
	connections := map[string]bool{}
	for _, call := range host.Calls() {
		connections[call.RemoteAddr] = true
	}
	if len(connections) >= 2*callers {
		t.Errorf("%d connections for %d callers", len(connections), callers)
	}
}
