package qa_test

import (
	"context"
	"strings"
	"testing"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/agent/qa"
)

func TestNoErrandHoldsASecret(t *testing.T) {
	const one = "\ncases: [{name: a, expect: {text: A}}]"
	steps := func(step string) string { return "\ncases: [{name: a, steps: ['" + step + "'], expect: {text: A}}]" }
	run := func(text string, facts ...agent.Fact) (errands int, err error) {
		s, err := qa.Parse("s.yaml", []byte(text))
		if err != nil {
			t.Fatal(err)
		}
		_, err = qa.Run(t.Context(), nil, s, qa.Options{
			Facts: facts, Getenv: func(name string) string { return map[string]string{"PW": "hunter-2", "WEAK": "text"}[name] },
			Elsewhere: func(context.Context, qa.Errand) (qa.Outcome, error) { errands++; return qa.Outcome{}, nil },
		})
		return errands, err
	}
	for text, want := range map[string]string{
		"facts: {password: hunter-2}" + one:                                       `spells out its "password"`,
		"facts: {password: {value: hunter-2, env: PW}}" + one:                     `spells out its "password"`,
		"facts: {word: hunter-2}" + steps("type {word} into Password"):            `s.yaml:2: "a" spells out`,
		steps("log in as ada with password hunter-2"):                             "spells out",
		steps("fill Password with hunter"):                                        "spells out",
		"secrets: {pw: PW}" + steps("type hunter-2 into Code"):                    "the value of a secret",
		"base_url: http://ada:hunter-2@site.test" + one:                           "spells out",
		"setup: ['POST /reset?api_key=hunter-2']" + one:                           `"api_key"`,
		"setup: [{send: POST /a, headers: {Authorization: Bearer hunter}}]" + one: `"Authorization"`,
		"cleanup: [{send: POST /a, json: {user: {password: hunter}}}]" + one:      `"password"`,
		"cleanup: [{send: POST /a, user: ada, password: hunter}]" + one:           `"password"`,
		"setup: [{send: POST /a, save: {token: access}}]" + one:                   `saves the secret "token"`,
	} {
		if errands, err := run(text); errands > 0 || err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter") {
			t.Errorf("%s\ngave %d errands and %v, want none and %s", text, errands, err, want)
		}
	}
	if errands, err := run(one, agent.Fact{Name: "pin", Value: "4471"}); errands > 0 || err == nil {
		t.Errorf("a secret given as a fact gave %d errands and %v", errands, err)
	}
	for _, text := range []string{
		"secrets: {admin: PW}" + steps("type {admin} into Password"),
		"secrets: {admin: WEAK}" + steps("fill Password with {admin}"),
		"facts: {password: {env: PW}}" + steps("sign in"),
		"facts: {password: 'Pw-{unique}'}" + steps("type {password} into Password"),
		"cases: [{name: a, setup: [{send: POST /a, save: {token: access}}], cleanup: [{send: POST /b, headers: {Authorization: 'Bearer {token}'}}], expect: {text: A}}]",
	} {
		if errands, err := run(text); errands != 1 || err != nil {
			t.Errorf("%s\ngave %d errands and %v", text, errands, err)
		}
	}
}
