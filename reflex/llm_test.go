package reflex_test

import (
	"errors"
	"maps"
	"path/filepath"
	"strings"
	"testing"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/internal/fakehost"
	"github.com/turnout/turnout/provider"
	"github.com/turnout/turnout/reflex"
)

const goodPlan = `{"rationale":"A rock is ahead.","mode":"CAUTIOUS_BYPASS","side":"left","safety_distance":80,"scan":false}`

var wantedPlan = reflex.Plan{Mode: reflex.Cautious, Side: reflex.Left, SafetyDistance: 80, Rationale: "A rock is ahead."}

// consult opens a provider, asks its text model for one plan, and closes it.
func consult(t *testing.T, cfg provider.Config) (reflex.Plan, turnout.Usage, error) {
	t.Helper()
	cfg.Provider, cfg.Retry = "lexical", &turnout.RetryPolicy{}
	p, err := provider.Open(t.Context(), cfg)
	if err != nil {
		t.Fatal(err)
	}
	defer p.Close()
	decide(t, reflex.Controller{Decider: p}, cart("a")) // a recording must hold a decision
	w, err := p.Writer()
	if err != nil {
		t.Fatal(err)
	}
	senses := []any{1234.5678, -12.3456, 0.0123456, 123456789, `say "1.23456"`}
	return reflex.LLM[[]any](w, "Lengths are in feet.").Plan(t.Context(), reflex.Briefing[[]any]{Agent: "a", Why: reflex.Stalled, Senses: senses})
}

func TestEveryHostIsAskedForAStrictPlan(t *testing.T) {
	host := fakehost.New(t)
	host.Write(func(string) string { return goodPlan })
	for i, name := range []string{"openai", "openrouter", "anthropic", "google", ""} {
		env := host.Env()
		if env["TURNOUT_WRITER"] = name; name == "" {
			maps.Copy(env, host.ChatEnv())
		}
		plan, usage, err := consult(t, provider.Config{Getenv: func(name string) string { return env[name] }})
		if err != nil || plan != wantedPlan || usage.Calls != 1 {
			t.Fatalf("%s: got %+v, %+v, %v", name, plan, usage, err)
		}
		for _, want := range []string{`"strict":true`, `"properties":{"rationale"`, `tokens":2000`, "in feet", `[1235,-12.3,0.0123,123456789,`, `1.23456`} {
			if body := host.Calls()[i].Body; !strings.Contains(body, want) {
				t.Errorf("%s was not sent %s: %s", name, want, body)
			}
		}
	}
}

func TestAPlanThatBreaksTheSchemaIsRejectedButPaidFor(t *testing.T) {
	host := fakehost.New(t)
	for name, edit := range map[string][2]string{
		"an action":       {`"scan"`, `"action":"TURN_LEFT","scan"`},
		"a missing field": {`,"scan":false`, ``},
		"a null":          {`false`, `null`},
		"another mode":    {`CAUTIOUS_BYPASS`, `RETREAT`},
		"too far":         {`80`, `301`},
		"no rationale":    {`A rock is ahead.`, ` `},
		"cut short":       {`false}`, `fal`},
		"more after it":   {`}`, `} Good luck!`},
	} {
		host.Write(func(string) string { return strings.Replace(goodPlan, edit[0], edit[1], 1) })
		if plan, usage, err := consult(t, provider.Config{Getenv: host.Getenv}); !errors.Is(err, turnout.ErrBadAnswer) || usage.InputTokens == 0 {
			t.Errorf("%s: got %+v, %+v, %v", name, plan, usage, err)
		}
	}
	host.Fail(fakehost.Fault{Body: `{"status":"incomplete","incomplete_details":{"reason":"max_output_tokens"}}`})
	if _, _, err := consult(t, provider.Config{Getenv: host.Getenv}); err == nil || !strings.Contains(err.Error(), "unfinished") {
		t.Errorf("unfinished output: got %v", err)
	}
}

func TestAFencedPlanIsReadAndALongRationaleCut(t *testing.T) {
	host := fakehost.New(t)
	host.Write(func(string) string {
		return "```json\n" + strings.Replace(goodPlan, wantedPlan.Rationale, strings.Repeat("é", 1000), 1) + "\n```"
	})
	if plan, _, err := consult(t, provider.Config{Getenv: host.Getenv}); err != nil || plan.Rationale != strings.Repeat("é", 900) {
		t.Errorf("got %+v, %v", plan, err)
	}
}

func TestARecordedPlanReplays(t *testing.T) {
	host, file := fakehost.New(t), filepath.Join(t.TempDir(), "answers.jsonl")
	host.Write(func(string) string { return goodPlan })
	if _, _, err := consult(t, provider.Config{Getenv: host.Getenv, Record: file}); err != nil {
		t.Fatal(err)
	}
	if plan, _, err := consult(t, provider.Config{Replay: file}); err != nil || plan != wantedPlan || len(host.Calls()) != 1 {
		t.Errorf("got %+v, %v after %d calls", plan, err, len(host.Calls()))
	}
}
