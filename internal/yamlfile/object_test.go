package yamlfile_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/turnout/turnout/internal/yamlfile"
)

type tree struct {
	ID       string         `json:"id" file:"key"`
	Data     map[string]any `json:"data,omitempty" file:"inline"`
	Branches []tree         `json:"branches,omitempty"`
}

func TestObjectsHoldWhatJSONWould(t *testing.T) {
	want := map[string]any{"n": 1.5, "id": "007", "day": "2027-03-14", "vip": true, "no": "no", "text": "12", "list": []any{nil, 2.0}}
	for _, text := range []string{
		`data: {n: 1.50, id: 007, day: 2027-03-14, vip: true, no: no, text: "12", list: [null, 2]}`,
		`{"data": {"n": 1.50, "id": "007", "day": "2027-03-14", "vip": true, "no": "no", "text": "12", "list": [null, 2]}}`,
	} {
		var got tree
		if _, err := yamlfile.Decode("f", []byte(text), 1, &got); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, got.Data); diff != "" {
			t.Error(diff)
		}
	}
}

func TestUpdateKeepsTheCommentsOfANestedObject(t *testing.T) {
	const above = "branches:\n  a:\n    branches:\n      b:\n        data:\n          z: 1 # last\n          order:\n"
	got, err := yamlfile.Update("f.yaml", []byte(above+"            total: 2 # euros\n"), 1, func(tree) tree {
		data := map[string]any{"z": 1, "order": map[string]any{"total": 3}, "a": "4"}
		return tree{Branches: []tree{{ID: "a", Branches: []tree{{ID: "b", Data: data}}}}}
	})
	if want := above + "            total: 3 # euros\n          a: \"4\"\n"; err != nil || string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
}

func objects(depth int) *rapid.Generator[map[string]any] {
	scalars := rapid.SampledFrom([]any{nil, true, 3.0, -0.25, 1e21, "", "3", "true", "null", "a, b", "x\ny", "2027-03-14"})
	values := []*rapid.Generator[any]{scalars, rapid.SliceOfN(scalars, 0, 2).AsAny()}
	if depth > 0 {
		values = append(values, objects(depth-1).AsAny())
	}
	return rapid.MapOfN(rapid.SampledFrom([]string{"a", "b", "1", "<<"}), rapid.OneOf(values...), 1, 3)
}

func TestAnyObjectCanBeUpdatedToAnother(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name := rapid.SampledFrom([]string{"f.yaml", "f.json"}).Draw(t, "name")
		want := tree{Data: objects(2).Draw(t, "want")}
		text, err := yamlfile.Encode(name, tree{Data: objects(2).Draw(t, "have")})
		if err == nil {
			text, err = yamlfile.Update(name, text, 1, func(tree) tree { return want })
		}
		var got tree
		if err == nil {
			_, err = yamlfile.Decode(name, text, 1, &got)
		}
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Fatal(err, diff)
		}
	})
}
