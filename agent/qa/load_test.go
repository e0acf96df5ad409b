package qa_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/turnout/turnout/agent/qa"
)

func TestMistakesSayWhereAndWhat(t *testing.T) {
	const ok = "  - {name: a, expect: {text: A}}\n"
	for text, want := range map[string]string{
		"cases:\n  - {name: a, task: Click Save}":                       `s.yaml:2: "a" has no check`,
		"cases:\n  - {name: a, expect: {no_console_errors: false}}":     `s.yaml:2: "a" has no check`,
		"cases:\n  - {name: a, expect: {text: ' '}}":                    "s.yaml:2: this check is empty",
		"cases:\n  - {name: a, expect: {txt: A}}":                       `did you mean "text"?`,
		"cases:\n  - {name: a, expect: {controls: {Wrap: cheked}}}":     `did you mean "checked"`,
		"cases:\n  - {name: a, role: admin, expect: {text: A}}":         `s.yaml:2: there is no role "admin"`,
		"cases:\n  - {name: a, task: x, steps: [y], expect: {text: A}}": `both "task" and "steps"`,
		"cases:\n" + ok + "  - {name: A, expect: {text: A}}":            "s.yaml:3: the case on line 2 has the name",
		"wait: 5\ncases:\n" + ok:                                        `s.yaml:1: "5" is not a length of time`,
		"files: [../../key]\ncases:\n" + ok:                             "outside the suite's folder",
		"setup: [/reset]\ncases:\n" + ok:                                "a method and an address",
		"secrets: {pw: hunter-2}\ncases:\n" + ok:                        `the secret "pw" needs the name of an environment variable`,
		"roles: {admin: {steps: [Sign in]}}\ncases:\n" + ok:             `s.yaml:1: "admin" has no check`,
		"version: 1": "the suite is empty",
		`{"id":"a","start":"http://x/","goal":"g"}`:                      `s.yaml:1: "a" has no check`,
		`{"id":"a","start":"http://x/","goal":"g","expect":{"txt":"A"}}`: `"txt" is not a check`,
	} {
		if _, err := qa.Parse("s.yaml", []byte(text)); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter") {
			t.Errorf("%s\ngot %v, want %s", text, err, want)
		}
	}
}

func TestJevOnlyKeepsEveryCheck(t *testing.T) {
	suite, err := qa.Parse("old.jsonl", []byte("# cases\r\n\r\n"+
		`{"id":7,"start":"http://x/","goal":"Go","variant":"std_kb","note":1,"facts":{"v":1.10},"max_steps":9,"thresholds":{"risk":0.2},`+
		`"irreversible":"allow","expect":{"url_contains":"/u","selected":"Tab","text":"{x}","answer":["a","b"]}}`+"\r\n"))
	if err != nil {
		t.Fatal(err)
	}
	want := qa.Case{
		Name: "7", Line: 3,
		Settings: qa.Settings{Facts: []qa.Fact{{Name: "v", Value: "1.10"}}, MaxSteps: 9, Irreversible: "allow", Thresholds: qa.Thresholds{Risk: 0.2}},
		Script: qa.Script{Start: "http://x/", Task: "Go", Expect: qa.Checks{
			URL: []string{"/u"}, Text: []string{`\{x}`}, Answer: []string{"a", "b"}, Controls: []qa.ControlCheck{{Name: "Tab", Is: "selected"}},
		}},
	}
	if diff := cmp.Diff([]qa.Case{want}, suite.Cases); diff != "" {
		t.Error(diff)
	}
}

func TestAppendKeepsComments(t *testing.T) {
	const before = "# Smoke tests\nversion: 1\ncases:\n  - name: a # the first\n    expect: {text: A}\n"
	c := qa.Case{Name: "b", Script: qa.Script{Task: "Click B", Expect: qa.Checks{Text: []string{"B"}}}}
	after, err := qa.Append("s.yaml", []byte(before), c)
	if want := before + "  - name: b\n    task: Click B\n    expect:\n      text: B\n"; err != nil || string(after) != want {
		t.Errorf("got %v:\n%s", err, after)
	}
	if _, err := qa.Append("s.yaml", after, c); err == nil {
		t.Error("a second case of one name was added")
	}
}

func TestShardsHaveEachCaseOnceAndGroupsWhole(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var suite qa.Suite
		for i, group := range rapid.SliceOfN(rapid.SampledFrom([]string{"", "", "a", "b"}), 1, 20).Draw(t, "groups") {
			suite.Cases = append(suite.Cases, qa.Case{Name: fmt.Sprint(i), Group: group, Line: i})
		}
		shards, homes := rapid.IntRange(1, 6).Draw(t, "shards"), map[string]int{}
		var lines []int
		for shard := 1; shard <= shards; shard++ {
			part, err := suite.Select(qa.Selection{Shard: shard, Shards: shards})
			if err != nil || !slices.IsSortedFunc(part.Cases, func(a, b qa.Case) int { return a.Line - b.Line }) {
				t.Fatalf("shard %d: %v", shard, err)
			}
			for _, c := range part.Cases {
				if home := homes[c.Group]; c.Group != "" && home != 0 && home != shard {
					t.Fatalf("group %s is in shards %d and %d", c.Group, home, shard)
				}
				homes[c.Group], lines = shard, append(lines, c.Line)
			}
		}
		if slices.Sort(lines); len(lines) != len(suite.Cases) || len(slices.Compact(lines)) != len(suite.Cases) {
			t.Fatalf("the shards have %v", lines)
		}
	})
}
