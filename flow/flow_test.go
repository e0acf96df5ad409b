package flow_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/turnout/turnout/flow"
)

func TestAnErrorSaysWhereAndWhatToDo(t *testing.T) {
	tests := []struct{ text, want string }{
		{"", "f.yaml: the file is empty"},
		{"name: x", `f.yaml: the flow has no states; add one`},
		{"version: 2\nnew: key", `f.yaml:1: this Turnout reads version 1, not "2"`},
		{"states:\n  a:\n    to: [biling]\n  billing:", `f.yaml:3: state "biling" is not defined; did you mean "billing"?`},
		{"initial: zzz\nstates: {a: }", `f.yaml:1: state "zzz" is not defined; use one of a`},
		{"states:\n  a:\n    Reply: hi", `f.yaml:3: "Reply" is not a key of "a"; did you mean "reply"?`},
		{"states:\n  a:\n  a:", `f.yaml:3: "a" already stands on line 2`},
		{"states:\n  - a", `f.yaml:2: "states" must be a mapping`},
		{"states:\n  a:\n    reply: Note: this", `f.yaml:3: broken YAML`},
		{"states:\n  a:\n    reply: \"Hi\n  b:\n    final: true", `f.yaml:3: broken YAML`},
		{"states:\n  a:\n    examples:\n      - Help: my card", `f.yaml:4: an item of "examples" must be text; quote`},
		{"states:\n  a:\n    examples:\n      - Where is order #12?", `f.yaml:4: YAML would drop "#12?" as a comment`},
		{"states:\n  a: {reply: Hi, there}", `f.yaml:2: "there" is not a key; inside { }, quote text that holds a comma`},
		{"threshold: 75\nstates: {a: }", `f.yaml:1: the threshold is 75; it must be from 0 to 1`},
		{"threshold: 0,75\nstates: {a: }", `f.yaml:1: "threshold" must be a number, written like 0.75`},
		{"states:\n  a:\n    to: [a]\n    final: true", `f.yaml:4: state "a" is final`},
		{"states:\n  a:\n    to: [a, a]", `f.yaml:3: "a" is listed twice`},
		{"states:\n  a:\n    to: [{when: x}]", `f.yaml:3: "target" is missing`},
		{"stay:\n  handoff: {target: a}\nstates: {a: }", `f.yaml:2: a hand-off needs "after"`},
		{"stay:\n  handoff: {after: 2}\nstates: {a: }", `f.yaml:2: "target" is missing`},
		{"states: {a: }\n---\nstates: {b: }", `f.yaml:2: a second document starts here`},
		{"name: ok\nstates: {caf\xe9: }", `f.yaml:2: this is not UTF-8 text`},
		{"states:\n  a: &a\n    <<: *a", `f.yaml:`},
	}
	for _, tt := range tests {
		if _, err := flow.Parse("f.yaml", []byte(tt.text)); err == nil || !strings.HasPrefix(err.Error(), tt.want) {
			t.Errorf("%q:\n got %v\nwant %s", tt.text, err, tt.want)
		}
	}
}

func TestAliasesCannotBlowUp(t *testing.T) {
	text := "states:\n  a:\n    examples: &many [" + strings.Repeat("word, ", 10_000) + "]\n"
	var more strings.Builder
	for i := range 10_000 {
		fmt.Fprintf(&more, "  s%d: {examples: *many}\n", i)
	}
	if _, err := flow.Parse("f.yaml", []byte(text+more.String())); err == nil || !strings.Contains(err.Error(), "aliases repeat") {
		t.Errorf("got %v", err)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "states:\n  \"no\": {to: [\"007\"], examples: [\"Why?\", \"😀\"]}\n  \"007\": {final: true, reply: \"1.10\"}\n"
	utf16 := []byte{0xFF, 0xFE}
	for _, r := range strings.ReplaceAll(clean, "😀", `\U0001F600`) {
		utf16 = append(utf16, byte(r), 0)
	}
	for name, text := range map[string]string{
		"unquoted":        "states:\n  no: {to: 007, examples: [Why?, 😀]}\n  007: {final: Yes, reply: 1.10}\n",
		"byte-order mark": "\uFEFF" + clean,
		"CRLF":            strings.ReplaceAll(clean, "\n", "\r\n"),
		"UTF-16":          string(utf16),
		"document marks":  "---\n" + clean + "---\n",
		"merged":          strings.Replace(clean, "{final: true,", "{<<: {final: true, reply: other},", 1),
		"JSON":            "{\n\t\"$schema\": \"x\",\n\t\"states\": {\"no\": {\"to\": [\"007\"], \"examples\": [\"Why?\", \"\\ud83d\\ude00\"]}, \"007\": {\"final\": true, \"reply\": \"1.10\", \"when\": null}}}",
	} {
		if diff := cmp.Diff(parse(t, clean).Definition(), parse(t, text).Definition()); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

func TestAnyDefinitionSurvivesItsFile(t *testing.T) {
	awkward := rapid.SampledFrom([]string{"no", "null", "~", "007", "a: b", "a, b", "#1", "x #1", "- x", "<<", "{{x}}", " x", "x\n", "\nx", "Why?"})
	text := rapid.OneOf(awkward, rapid.String())
	rapid.Check(t, func(t *rapid.T) {
		def := flow.Definition{Version: flow.Version, Name: text.Draw(t, "name"), Threshold: new(rapid.Float64Range(0, 1).Draw(t, "threshold"))}
		oneLine := awkward.Filter(func(id string) bool { return !strings.Contains(id, "\n") })
		for _, id := range rapid.SliceOfNDistinct(oneLine, 1, 4, rapid.ID).Draw(t, "ids") {
			def.States = append(def.States, flow.State{
				ID:       id,
				Reply:    text.Draw(t, "reply"),
				Examples: rapid.SliceOfN(text, 0, 3).Draw(t, "examples"),
				To:       []flow.Transition{{Target: id, When: text.Draw(t, "when")}},
			})
		}
		name := rapid.SampledFrom([]string{"f.yaml", "f.json"}).Draw(t, "file")
		data, err := def.Encode(name)
		if err != nil {
			t.Fatal(err)
		}
		f, err := flow.Parse(name, data)
		if err != nil {
			t.Fatalf("%v in:\n%s", err, data)
		}
		if diff := cmp.Diff(def, f.Definition(), cmpopts.EquateEmpty()); diff != "" {
			t.Fatalf("%s in:\n%s", diff, data)
		}
	})
}

func TestDigestFollowsBehaviourAlone(t *testing.T) {
	digest := func(old, replacement string) string {
		return parse(t, strings.Replace(shop, old, replacement, 1)).Digest()
	}
	original := parse(t, shop).Digest()
	if digest("reply: Hello.,", "reply: Hello., position: {x: 1, y: 2},") != original || digest("name:", "# note\ndescription: x\nname:") != original {
		t.Error("layout or a comment changed the digest")
	}
	if digest("Money back.", "Money.") == original || digest("[thanks]", "[thanks, ta]") == original {
		t.Error("new criteria left the digest as it was")
	}
}

func TestCheck(t *testing.T) {
	tests := []struct {
		name, text string
		want       []string
	}{
		{"a sound flow", shop, nil},
		{"a flow that is meant to go on", "to: [a, b]\nstates: {a: {when: A}, b: {when: B}}", nil},
		{"a state reached by hand-off alone", "states:\n a: {stay: {handoff: {after: 1, target: b}}}\n b: {final: true}", nil},
		{"an island", "states:\n a: {final: true}\n b: {final: true}", []string{"3 unreachable b"}},
		{"a dead end", "states:\n a: {to: b}\n b: {when: B, to: b}", []string{"3 dead-end b"}},
		{"a trap", "states:\n a: {to: [b, z]}\n b: {when: B, to: c}\n c: {when: C, to: b}\n z: {when: Z, final: true}", []string{"3 no-exit b", "4 no-exit c"}},
		{"no criteria", "states:\n a: {to: b}\n b: {final: true, examples: [' ']}", []string{"3 no-criteria b"}},
		{"criteria on the transition", "states:\n a: {to: [{target: b, when: B}]}\n b: {final: true}", nil},
		{"twins", "to: c\nstates:\n a: {to: b}\n b: {when: Same, final: true}\n c: {when: same, final: true}", []string{"3 same-criteria b"}},
	}
	for _, tt := range tests {
		var got []string
		for _, d := range parse(t, tt.text).Check() {
			got = append(got, fmt.Sprint(d.Line, " ", d.Code, " ", d.State))
		}
		if diff := cmp.Diff(tt.want, got); diff != "" {
			t.Errorf("%s:\n%s", tt.name, diff)
		}
	}
}
