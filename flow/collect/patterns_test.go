package collect_test

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/turnout/turnout/flow/collect"
)

type result struct {
	Questions []question
	Values    map[string]any
}

type question struct {
	ID, Instructions, None string
	Criteria               [][2]string
	Threshold              float64
}

func TestTypeScriptReadsAsGoDoes(t *testing.T) {
	f := load(t)
	cases := slices.Concat(f.Cases, f.shuffled(500))
	got, accepted := f.readInTypeScript(t, cases)
	if !reflect.DeepEqual(accepted, f.Supplied) {
		t.Errorf("of what is supplied, TypeScript makes\n%v, want\n%v", accepted, f.Supplied)
	}
	for i, c := range cases {
		reading := collect.Read(c.Say, c.After, now, f.wants(c))
		want := result{Questions: []question{}, Values: reading.Values(c.answers(true))}
		for _, q := range reading.Questions() {
			var criteria [][2]string
			for _, option := range q.Options {
				criteria = append(criteria, [2]string{option.ID, option.Description.String()})
			}
			want.Questions = append(want.Questions, question{q.ID, q.Instructions.String(), q.None, criteria, q.Threshold})
		}
		if !reflect.DeepEqual(got[i], want) {
			t.Errorf("%+v\nTypeScript %v\n        Go %v", c, got[i], want)
		}
	}
}

// shuffled returns seeded messages that are pieced together from the fixture's, for several fields at once.
func (f fixture) shuffled(n int) []example {
	var pieces, names []string
	for _, c := range f.Cases {
		pieces = append(append(pieces, c.Say, c.Say+","), strings.Fields(c.Say)...)
	}
	slices.Sort(pieces)
	for _, field := range f.Fields {
		names = append(names, field.Name)
	}
	generator := rapid.Custom(func(t *rapid.T) example {
		say := rapid.SliceOfN(rapid.SampledFrom(rapid.Permutation(pieces).Draw(t, "pieces")), 1, 4).Draw(t, "say")
		wants := rapid.Permutation(names).Draw(t, "wants")[:8]
		return example{Say: strings.Join(say, " "), Wants: wants, Asked: wants[0], Known: map[string]any{"amount": 30.0, "size": "small", "day": "2027-06-14"}}
	})
	cases := make([]example, n)
	for seed := range cases {
		cases[seed] = generator.Example(seed)
	}
	return cases
}

func (f fixture) readInTypeScript(t *testing.T, cases []example) ([]result, map[string]map[string]any) {
	t.Helper()
	dir := t.TempDir()
	source, err := os.ReadFile("../convert/typescript/project/values.ts")
	if err == nil {
		err = os.WriteFile(filepath.Join(dir, "values.mts"), source, 0o600)
	}
	if err == nil {
		err = os.WriteFile(filepath.Join(dir, "tsconfig.json"), []byte(`{"compilerOptions": {"strict": true, "target": "es2023", "module": "nodenext", "lib": ["es2023"], "types": [], "skipLibCheck": true}}`), 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	if out, err := exec.CommandContext(t.Context(), "npx", "--no", "--", "tsc", "-p", dir).CombinedOutput(); err != nil {
		t.Fatalf("tsc: %v\n%s", err, out)
	}

	type object = map[string]any
	var inputs []object
	for _, c := range cases {
		wants, answers := []any{}, object{}
		for _, want := range f.wants(c) {
			wants = append(wants, struct {
				collect.Field
				Asked bool `json:"asked"`
				Known any  `json:"known"`
			}{want.Field, want.Asked, want.Known})
		}
		for _, answer := range c.answers(true).Answers {
			answers[answer.Question] = answer
		}
		inputs = append(inputs, object{"say": c.Say, "after": c.After, "wants": wants, "answers": answers})
	}
	input, err := json.Marshal(object{"patterns": collect.Patterns(), "now": now, "cases": inputs, "fields": f.Fields, "supplied": f.Supplied})
	if err != nil {
		t.Fatal(err)
	}
	node := exec.CommandContext(t.Context(), "node", "testdata/read.mjs", filepath.Join(dir, "values.mjs"))
	node.Stdin, node.Stderr = bytes.NewReader(input), os.Stderr
	var both struct {
		Results  []result
		Accepted map[string]map[string]any
	}
	out, err := node.Output()
	if err == nil {
		err = json.Unmarshal(out, &both)
	}
	if err != nil {
		t.Fatal(err)
	}
	return both.Results, both.Accepted
}
