package provider_test

import (
	"context"
	"errors"
	"maps"
	"math"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/internal/fakehost"
	"github.com/turnout/turnout/provider"
	"github.com/turnout/turnout/provider/replay"
)

var (
	request = turnout.Request{State: turnout.Text("private words"), Questions: []turnout.Question{
		{ID: "crew", Kind: turnout.Choice, Options: []turnout.Option{{ID: "z", Name: "Zed", Examples: turnout.NewExamples("a leak")}, {ID: "a"}}},
		{ID: "hazard", Kind: turnout.Noul, Options: []turnout.Option{{ID: turnout.True, Description: turnout.Text("Unsafe")}}},
		{ID: "urgency", Kind: turnout.Score, Options: []turnout.Option{{Name: "Later"}, {Name: "Today"}}},
	}}
	prompt = turnout.Prompt{Instructions: "Be brief.", Messages: []turnout.Message{{Role: turnout.User, Content: "private words"}}, MaxTokens: 5}
)

func open(t *testing.T, cfg provider.Config) *provider.Provider {
	t.Helper()
	p, err := provider.Open(t.Context(), cfg)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { p.Close() })
	return p
}

func write(ctx context.Context, p *provider.Provider) (turnout.Draft, error) {
	w, err := p.Writer()
	if err != nil {
		return turnout.Draft{}, err
	}
	return w.Write(ctx, prompt)
}

func TestEveryHostAnswersEveryKind(t *testing.T) {
	host := fakehost.New(t)
	for name, cost := range map[string]float64{"jev": 42e-6, "openrouter": 0.002, "vercel": 0.003, "cloudflare": 42e-6, "openai": 0, host.CompatibleURL(): 0} {
		record, err := turnout.Ask(t.Context(), open(t, provider.Config{Provider: name, Getenv: host.Getenv}), request)
		if err != nil {
			t.Fatal(name, err)
		}
		for i, want := range []string{"z", "true", "0"} { // the fake picks what was sent first
			if a := record.Answers[i]; a.Choice != want || a.Confidence != 0.8 || a.Provider != name || strings.Contains(a.Model, "latest") {
				t.Errorf("%s: %+v", name, a)
			}
		}
		if u := record.Usage; u.Calls != 1 || u.InputTokens != 1000 || math.Abs(u.CostUSD-cost) > 1e-12 {
			t.Errorf("%s: %+v", name, u)
		}
		big := turnout.Request{Questions: []turnout.Question{{ID: "q", Kind: turnout.Choice, Options: make([]turnout.Option, 256)}}}
		if _, err := open(t, provider.Config{Provider: name, Getenv: host.Getenv}).Decide(t.Context(), big); !errors.Is(err, turnout.ErrBadRequest) {
			t.Errorf("%s with 256 options: %v", name, err)
		}
	}
}

func TestEveryHostAgainstEveryFault(t *testing.T) {
	faults := map[string]struct {
		fakehost.Fault
		calls int
		says  string
	}{
		"401":      {fakehost.Fault{Status: 401}, 1, "Bearer [key] (request req_fake); check the key in"},
		"422":      {fakehost.Fault{Status: 422}, 1, "scripted fault"},
		"429":      {fakehost.Fault{Status: 429, Header: http.Header{"Retry-After-Ms": {"5"}, "Retry-After": {"99"}}}, 2, "retry after 5ms"},
		"429 long": {fakehost.Fault{Status: 429, Header: http.Header{"Retry-After": {"99"}}}, 1, "retry after 1m39s"},
		"503":      {fakehost.Fault{Status: 503, Body: "<html>private words"}, 2, "try again later"},
		"redirect": {fakehost.Fault{Status: 307, Header: http.Header{"Location": {"/jev/v1/systemone"}}}, 1, "redirects are not followed"},
		"hang":     {fakehost.Fault{Hang: true}, 0, "timed out"},
		"html":     {fakehost.Fault{Body: "<html>"}, 1, "bad answer"},
		"empty":    {fakehost.Fault{Body: "{}"}, 1, "bad answer"},
		"null":     {fakehost.Fault{Body: "null"}, 1, "bad answer"},
	}
	for _, name := range []string{"jev", "openrouter", "vercel", "cloudflare", "openai", "url", "responses", "chat"} {
		for kind, fault := range faults {
			t.Run(name+"/"+kind, func(t *testing.T) {
				host := fakehost.New(t)
				host.Fail(fault.Fault, fault.Fault)
				env, policy := host.Env(), turnout.RetryPolicy{Retries: 1, Timeout: time.Minute}
				if fault.Hang {
					policy.AttemptTimeout = 10 * time.Millisecond
				}
				cfg := provider.Config{Retry: &policy, Getenv: func(name string) string { return env[name] }}
				var err error
				switch name {
				case "chat":
					maps.Copy(env, host.ChatEnv())
					fallthrough
				case "responses":
					_, err = write(t.Context(), open(t, cfg))
				default:
					cfg.Provider = strings.Replace(name, "url", host.CompatibleURL(), 1)
					_, err = turnout.Ask(t.Context(), open(t, cfg), request)
				}
				if _, ok := errors.AsType[*turnout.ProviderError](err); !ok {
					t.Fatalf("got %v", err)
				}
				if text := err.Error(); !strings.Contains(text, fault.says) || strings.Contains(text, "fake-key") || strings.Contains(text, "private") {
					t.Errorf("got %v", err)
				}
				if calls := len(host.Calls()); !fault.Hang && calls != fault.calls {
					t.Errorf("%d calls, want %d", calls, fault.calls)
				}
			})
		}
	}
}

func TestUnusableRepliesAreNotTakenAtFaceValue(t *testing.T) {
	host := fakehost.New(t)
	noul := turnout.Request{Questions: request.Questions[1:2]}
	for name, body := range map[string]string{
		"jev":    `{"answers":{"hazard":{"type":"noul","noul":null}}}`,
		"openai": `{"answers":[{"type":"predicate","name":"hazard"}]}`,
	} {
		host.Fail(fakehost.Fault{Body: body})
		if _, err := turnout.Ask(t.Context(), open(t, provider.Config{Provider: name, Getenv: host.Getenv}), noul); !errors.Is(err, turnout.ErrBadAnswer) {
			t.Errorf("%s: %v", name, err)
		}
	}
	p := open(t, provider.Config{Provider: "openai", Getenv: host.Getenv})
	host.Answer(func(fakehost.Question) []float64 { return nil })
	if record, err := turnout.Ask(t.Context(), p, noul); err != nil || record.Answers[0].Abstained == "" {
		t.Errorf("a refusal gave %+v, %v", record, err)
	}
	chat := open(t, provider.Config{Provider: "lexical", Getenv: func(name string) string { return host.ChatEnv()[name] }})
	if draft, err := write(t.Context(), chat); err != nil || draft.Text != "A written reply." || draft.Model != "small" {
		t.Errorf("chat gave %+v, %v", draft, err)
	}
	for body, p := range map[string]*provider.Provider{
		`{"status":"incomplete","output":[{"type":"message","content":[{"type":"output_text","text":"Hal"}]}]}`: p,
		`{"status":"completed","output":[{"type":"message","content":[{"type":"refusal","refusal":"No"}]}]}`:    p,
		`{"choices":[{"finish_reason":"length","message":{"content":"Hal"}}]}`:                                  chat,
		`{"choices":[{"finish_reason":"stop","message":{"content":" "}}]}`:                                      chat,
	} {
		host.Fail(fakehost.Fault{Body: body})
		if _, err := write(t.Context(), p); !errors.Is(err, turnout.ErrBadAnswer) {
			t.Errorf("%s: %v", body, err)
		}
	}
}

func TestRecordThenReplayWithNoKey(t *testing.T) {
	host, file := fakehost.New(t), filepath.Join(t.TempDir(), "new", "answers.jsonl")
	host.Fail(fakehost.Fault{Status: 500})
	for _, run := range []struct {
		model string
		calls int
	}{{"", 3}, {"", 3}, {"jev-preview", 4}} {
		p := open(t, provider.Config{Model: run.model, Record: file, Getenv: host.Getenv, Retry: &turnout.RetryPolicy{Retries: 1}})
		_, askErr := turnout.Ask(t.Context(), p, request)
		_, writeErr := write(t.Context(), p)
		if err := errors.Join(askErr, writeErr, p.Close()); err != nil || len(host.Calls()) != run.calls {
			t.Fatalf("%+v: %d calls, %v", run, len(host.Calls()), err)
		}
	}
	if calls := host.Calls(); calls[1].Header.Get("X-TypeSafe-Retry-Count") != "1" || !strings.Contains(calls[2].Body, `"store":false`) {
		t.Errorf("sent %+v", calls)
	}
	if data, _ := os.ReadFile(file); strings.Contains(string(data), "fake-key") {
		t.Errorf("the recording holds a key: %s", data)
	}
	cfg := provider.Config{Replay: file, Getenv: func(string) string { return "" }}
	p := open(t, cfg)
	if record, err := turnout.Ask(t.Context(), p, request); err != nil || record.Usage != (turnout.Usage{}) || record.Answers[0].Model != "jev-1.14.0" || p.Name() != "jev" {
		t.Errorf("replayed %+v, %v", record, err)
	}
	if draft, err := write(t.Context(), p); err != nil || draft.Text != "A written reply." || draft.Usage.Calls != 0 {
		t.Errorf("replayed %+v, %v", draft, err)
	}
	if _, err := turnout.Ask(t.Context(), p, turnout.Request{Questions: request.Questions}); !errors.Is(err, replay.ErrNotRecorded) {
		t.Errorf("another state: %v", err)
	}
	cfg.Provider = "openai"
	if _, err := provider.Open(t.Context(), cfg); !errors.Is(err, replay.ErrNotRecorded) {
		t.Errorf("another provider: %v", err)
	}
}

func TestBadSetUpNamesTheRemedy(t *testing.T) {
	for name, want := range map[string]string{"jevv": "lexical, local", "jev": "set TYPESAFE_API_KEY", "http://me:secret@localhost": "TURNOUT_PROVIDER_KEY"} {
		_, err := provider.Open(t.Context(), provider.Config{Provider: name, Getenv: func(string) string { return "" }})
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%s: %v", name, err)
		}
	}
}
