package provider_test

import (
	"errors"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/internal/fakehost"
	"github.com/turnout/turnout/provider"
)

func TestWhatAHostWouldRefuseIsNotSent(t *testing.T) {
	host := fakehost.New(t)
	score := func(levels int) turnout.Request {
		q := turnout.Question{ID: "q", Kind: turnout.Score}
		for i := range levels {
			q.Options = append(q.Options, turnout.Option{Name: strings.Repeat("*", i+1)})
		}
		return turnout.Request{Questions: []turnout.Question{q}}
	}
	for _, name := range []string{"jev", "openai"} {
		p := open(t, provider.Config{Provider: name, Getenv: host.Getenv})
		if _, err := turnout.Ask(t.Context(), p, score(10)); err != nil {
			t.Errorf("%s with 10 levels: %v", name, err)
		}
		sent := len(host.Calls())
		for says, req := range map[string]turnout.Request{
			"11 levels": score(11),
			"32 MiB":    {State: turnout.Text(strings.Repeat("x", 32<<20)), Questions: request.Questions},
		} {
			if _, err := p.Decide(t.Context(), req); !errors.Is(err, turnout.ErrBadRequest) || !strings.Contains(err.Error(), says) || len(host.Calls()) != sent {
				t.Errorf("%s with %s: %v", name, says, err)
			}
		}
	}
}

func TestAnEndlessResponseIsCutOff(t *testing.T) {
	host := fakehost.New(t)
	host.Fail(fakehost.Fault{Body: strings.Repeat(" ", 32<<20+1)})
	_, err := turnout.Ask(t.Context(), open(t, provider.Config{Provider: "jev", Getenv: host.Getenv}), request)
	if !errors.Is(err, turnout.ErrBadAnswer) || !strings.Contains(err.Error(), "over 32 MiB") {
		t.Errorf("got %v", err)
	}
}

func TestRetryAfterAsADate(t *testing.T) {
	host := fakehost.New(t)
	p := open(t, provider.Config{Provider: "jev", Getenv: host.Getenv, Retry: &turnout.RetryPolicy{Retries: 1, Timeout: time.Minute}})
	busyUntil := func(when time.Time) error {
		host.Fail(fakehost.Fault{Status: 429, Header: http.Header{"Retry-After": {when.UTC().Format(http.TimeFormat)}}})
		_, err := turnout.Ask(t.Context(), p, request)
		return err
	}
	fault, ok := errors.AsType[*turnout.ProviderError](busyUntil(time.Now().Add(time.Hour)))
	if !ok || fault.RetryAfter < 50*time.Minute || fault.RetryAfter > time.Hour || len(host.Calls()) != 1 {
		t.Errorf("an hour ahead: %v after %d calls", fault, len(host.Calls()))
	}
	if err := busyUntil(time.Now().Add(-time.Hour)); err != nil || len(host.Calls()) != 3 {
		t.Errorf("in the past: %v after %d calls", err, len(host.Calls()))
	}
}

func TestOnlyWhatTheEmbeddedModelCannotJudgeGoesToJev(t *testing.T) {
	host := fakehost.New(t)
	p := open(t, provider.Config{Provider: "local,jev", Getenv: host.Getenv})
	team := turnout.Question{ID: "team", Kind: turnout.Choice, Options: []turnout.Option{
		{ID: "billing", Examples: turnout.NewExamples("I was charged twice", "Refund my payment")},
		{ID: "delivery", Examples: turnout.NewExamples("Where is my parcel?", "The courier never came")},
	}}
	judged := turnout.Question{ID: "judged", Kind: turnout.Noul, Instructions: turnout.Text("Would a careful lawyer object?")}
	record, err := turnout.Ask(t.Context(), p, turnout.Request{State: turnout.Text("Where is my parcel?"), Questions: []turnout.Question{team, judged}})
	if err != nil {
		t.Fatal(err)
	}
	if first, second := record.Answers[0], record.Answers[1]; first.Provider != "local" || first.Choice != "delivery" || second.Provider != "jev" || p.Name() != "local,jev" {
		t.Errorf("%s answered %+v", p.Name(), record.Answers)
	}
	if calls := host.Calls(); len(calls) != 1 || strings.Contains(calls[0].Body, "courier") {
		t.Errorf("sent %+v", calls)
	}
}
