package yamlfile_test

import (
	"encoding/json"
	"flag"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/turnout/turnout/examples"
	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/internal/yamlfile"
)

// The same cases run every time, unless -rapid.seed asks for others.
func init() { _ = flag.Set("rapid.seed", "1") }

const handWritten = `# The shop.
---
name:   'Shop'   # aligned
instructions: >-  # folded
    Close only when the
    customer says so.

to: [ refund,   # first
      human ]
states:

    # Where it starts.
    welcome:
        reply: |
            Hello!
            # Not a comment.
        to:
        - refund   # usual
        - target: human
          when: "They ask: politely"

    # --- Money ---

    # Refunds.
    refund:   # costly
        examples: &money
        # From the logs.
        - charged twice
        - 'it''s broken'
        # - retired example
        position: {x: 1, y: 2.50}

    human:
        when: plain text
            on two lines
        examples: only one
        final: yes
    empty:
# The end.
`

const anchored = `states:
  a: &base
    reply: &hi Hello
    examples: &some [one, two]
    stay: {reply: *hi}
  b:
    <<: *base
    when: other
  c: *base
  ? d
  : examples: *some
    to: [target: a]
    label: !!str 7
`

const tabbedJSON = `{
	"$schema": "flow.schema.json",
	"states": {
		"a": {"reply": "caf\u00e9 \"x\"", "to": ["b"], "label": null},
		"b": {
			"examples": [
				"one",
				"two"
			],
			"final": true
		}
	}
}`

func decode(t rapid.TB, text string) (def flow.Definition) {
	t.Helper()
	if _, err := yamlfile.Decode("f.yaml", []byte(text), flow.Version, &def); err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return def
}

func update(t rapid.TB, text string, def flow.Definition) string {
	t.Helper()
	got, err := def.Update("f.yaml", []byte(text))
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return string(got)
}

func TestAnUpdateChangesOnlyWhatDiffers(t *testing.T) {
	type def = flow.Definition
	for name, c := range map[string]struct {
		text   string
		change func(d *def)
		diff   []string // old, new, …
	}{
		"quotes":    {handWritten, func(d *def) { d.Name = "Jo's" }, []string{"'Shop'", "'Jo''s'"}},
		"folded":    {handWritten, func(d *def) { d.Instructions = "Close only when the caller says so." }, []string{"customer", "caller"}},
		"literal":   {handWritten, func(d *def) { d.States[0].Reply = "Hi!\n# Not a comment.\n" }, []string{"Hello!", "Hi!"}},
		"number":    {handWritten, func(d *def) { d.States[1].Position.X = 40 }, []string{"x: 1,", "x: 40,"}},
		"new key":   {handWritten, func(d *def) { d.States[1].When = "no" }, []string{"# costly\n", "# costly\n        when: \"no\"\n"}},
		"new item":  {handWritten, func(d *def) { d.States[1].Examples = append(d.States[1].Examples, "#12") }, []string{"broken'\n", "broken'\n        - '#12'\n", "'#12'", `"#12"`}},
		"lost item": {handWritten, func(d *def) { d.States[1].Examples = d.States[1].Examples[1:] }, []string{"        - charged twice\n", ""}},
		"lost key":  {handWritten, func(d *def) { d.States[2].Final = false }, []string{"        final: yes\n", ""}},
		"longer form": {handWritten, func(d *def) { d.States[0].To[0].When = "Asks" },
			[]string{"- refund   # usual", "- target: refund   # usual\n          when: Asks"}},
		"rename": {handWritten, func(d *def) { d.States[1].ID, d.States[0].To[0].Target, d.To[0].Target = "back", "back", "back" },
			[]string{"refund", "back"}},
		"reorder": {"states:\n  # A.\n  a: {} # one\n\n  # B.\n  b:\n    when: x\n", func(d *def) { slices.Reverse(d.States) },
			[]string{"  # A.\n  a: {} # one\n\n", "", "x\n", "x\n\n  # A.\n  a: {} # one\n"}},
		"new state": {"states:\n  a:\n    when: x\n\n  b:\n    when: y\n", func(d *def) { d.States = append(d.States, flow.State{ID: "c", To: []flow.Transition{{Target: "a"}}}) },
			[]string{"y\n", "y\n\n  c:\n    to: [a]\n"}},
		"lost state keeps the heading": {"states:\n  a: {}\n\n  # Part 2\n\n  # B.\n  b: {}\n\n  c: {}\n", func(d *def) { d.States = slices.Delete(d.States, 1, 2) },
			[]string{"  # B.\n  b: {}\n\n", ""}},
		"into a new parent": {"states:\n  # A.\n  a: # one\n    reply: |\n      Hi\n\n      you\n    when: x # why\n  b: {when: y} # two\n",
			func(d *def) { d.States[0].When = "z"; d.States[1].States, d.States = d.States[:1], d.States[1:] },
			[]string{"  # A.\n  a: # one\n    reply: |\n      Hi\n\n      you\n    when: x # why\n", "", "b: {when: y} # two\n",
				"b: # two\n    when: \"y\"\n    states:\n      # A.\n      a: # one\n        reply: |\n          Hi\n\n          you\n        when: z # why\n"}},
		"out of its parent": {"states:\n  a:\n    when: x\n    states:\n      # B.\n      b: {} # two\n",
			func(d *def) { d.States = append(d.States, d.States[0].States...); d.States[0].States = nil },
			[]string{"    states:\n      # B.\n      b:", "  # B.\n  b:"}},
		"beside a merge": {anchored, func(d *def) { d.States[1].When = "else" }, []string{"other", "else"}},
		"over a merge":   {anchored, func(d *def) { d.States[1].Reply = "" }, []string{"other\n", "other\n    reply: null\n"}},
		"an anchor alone": {"name: &n A\ndescription: *n\n", func(d *def) { d.Name = "B" },
			[]string{"&n A", "&n B", "*n", "A"}},
		"JSON value": {tabbedJSON, func(d *def) { d.States[1].Examples[0] = "<b>" }, []string{"one", "<b>"}},
		"JSON key": {tabbedJSON, func(d *def) { d.States[1].Position = &flow.Position{X: 1} },
			[]string{"true\n", "true,\n\t\t\t\"position\": {\n\t\t\t\t\"x\": 1,\n\t\t\t\t\"y\": 0\n\t\t\t}\n"}},
	} {
		t.Run(name, func(t *testing.T) {
			want := c.text
			for pair := range slices.Chunk(c.diff, 2) {
				want = strings.ReplaceAll(want, pair[0], pair[1])
			}
			for _, eol := range []string{"\n", "\r\n"} {
				text := strings.ReplaceAll(c.text, "\n", eol)
				d := decode(t, text)
				c.change(&d)
				if diff := cmp.Diff(strings.ReplaceAll(want, "\n", eol), update(t, text, d)); diff != "" {
					t.Error(diff)
				}
			}
		})
	}
}

var anyText = rapid.OneOf(
	rapid.SampledFrom([]string{"", "plain", "null", "~", "no", "007", "<<", "a: b", "a #1", "- a", "a, b", "[a", "*a", "it's", `"`, " a ", "a\nb", "a\n\n  b\n", "a\n\n", "a\r\nb", "? a", "---", "a?", "é 🙂", "a\u2028b"}),
	rapid.String(),
)

// mutate makes one change of any kind, and reports whether it can cost a comment.
func mutate(t *rapid.T, d *flow.Definition) (removes bool) {
	i := rapid.IntRange(0, len(d.States)-1).Draw(t, "state")
	s, text := &d.States[i], anyText.Draw(t, "text")
	named := slices.ContainsFunc(slices.Collect(d.All()), func(s *flow.State) bool { return s.ID == text })
	switch rapid.IntRange(0, 12).Draw(t, "change") {
	case 0:
		*rapid.SampledFrom([]*string{&d.Name, &d.Instructions, &s.When, &s.Reply, &s.Stay.Reply, &s.Label}).Draw(t, "field") = text
		return text == ""
	case 1:
		s.Examples = slices.Insert(s.Examples, rapid.IntRange(0, len(s.Examples)).Draw(t, "at"), text)
	case 2:
		s.Examples = rapid.Permutation(s.Examples).Draw(t, "order")
		d.To = rapid.Permutation(d.To).Draw(t, "order")
	case 3:
		d.States = rapid.Permutation(d.States).Draw(t, "order")
	case 4:
		if !named {
			s.ID = text
		}
		return s.When == "" && s.Reply == "" && s.Examples == nil // nothing says that it is the same state
	case 5:
		if !named {
			d.States = slices.Insert(d.States, i, flow.State{ID: text, Reply: text, Examples: []string{text}})
		}
	case 6:
		to := rapid.SampledFrom([]*[]flow.Transition{&d.To, &s.To}).Draw(t, "list")
		*to = append(*to, flow.Transition{Target: text, When: anyText.Draw(t, "when")})
	case 7:
		s.Position, s.Final, d.Generate = &flow.Position{X: rapid.Float64().Draw(t, "x")}, !s.Final, &flow.Generate{}
	case 8:
		if len(s.To) > 0 {
			s.To[len(s.To)-1].When = text
		}
	case 9:
		s.Examples, s.To, s.Position, d.To = s.Examples[len(s.Examples)/2:], s.To[:len(s.To)/2], nil, d.To[:len(d.To)/2]
		return true
	case 10:
		if len(d.States) > 1 {
			d.States = slices.Delete(d.States, i, i+1)
		}
		return true
	case 11:
		if moved := *s; len(d.States) > 1 {
			d.States = slices.Delete(d.States, i, i+1)
			parent := &d.States[rapid.IntRange(0, len(d.States)-1).Draw(t, "parent")]
			parent.States = append(parent.States, moved)
		}
	case 12:
		children := s.States
		s.States = nil
		d.States = append(d.States, children...)
	}
	return false
}

func TestAnyUpdateReadsBackAndKeepsTheComments(t *testing.T) {
	support, err := examples.Files.ReadFile("support.yaml")
	if err != nil {
		t.Fatal(err)
	}
	files := []string{handWritten, anchored, tabbedJSON, string(support), "{states: {a: {reply: hi}, b}}", "states:\n  a:\n    reply: |\n      unended"}
	comments := regexp.MustCompile(`# (aligned|first|usual|costly|folded|From the logs|- retired|--- Money|Refunds|Where it|The \w+|Reachable|yaml-lang)`)
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.SampledFrom(files).Draw(t, "file")
		crlf := strings.Contains(text, "\n") && rapid.Bool().Draw(t, "crlf")
		if crlf {
			text = strings.ReplaceAll(text, "\n", "\r\n")
		}
		for range 4 {
			want := decode(t, text)
			removes := mutate(t, &want)
			for rapid.Bool().Draw(t, "more") {
				mutate(t, &want)
				removes = true
			}
			got := update(t, text, want)
			if diff := cmp.Diff(want, decode(t, got), cmpopts.EquateEmpty()); diff != "" {
				t.Fatalf("%s in\n%s", diff, got)
			}
			if json.Valid([]byte(text)) && !json.Valid([]byte(got)) || crlf && strings.Count(got, "\n") != strings.Count(got, "\r\n") {
				t.Fatalf("the format changed:\n%q", got)
			}
			for _, comment := range comments.FindAllString(text, -1) {
				if !removes && !strings.Contains(got, comment) {
					t.Fatalf("%q is gone from\n%s", comment, got)
				}
			}
			text = got
		}
	})
}
