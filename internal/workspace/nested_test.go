package workspace_test

import (
	"strings"
	"testing"
)

const house = `states:
  outside:
    to: [kitchen]
  inside:
    states:
      back: {history: shallow, initial: hall}
      hall: {}
      kitchen:
        examples:
          - hungry
`

func TestNestedStatesAreStatesToo(t *testing.T) {
	f := open(t, "house.yaml", house, "house.test.yaml", "cases:\n  - turns: [{say: hungry, state: kitchen}, {say: again, state: inside}]\n")
	before := must(f.Flow("house")).Flow.Definition()
	must(f.AddExample("house", "kitchen", "thirsty"))
	f.holds("house.yaml", house+"          - thirsty\n")
	if examples := before.States[1].States[2].Examples; len(examples) != 1 {
		t.Errorf("the version before now has the examples %q", examples)
	}
	if got := must(f.List())[0]; got.States != 4 || got.Cases != 1 {
		t.Errorf("listed as %+v", got)
	}

	draft := open(t, "house.yaml", strings.ReplaceAll(house, "kitchen", "galley"))
	var missing []string
	for _, d := range must(f.Check("house", *must(draft.File("house")).Definition)).Diagnostics {
		if d.Code == "missing-state" {
			missing = append(missing, d.State)
		}
	}
	if strings.Join(missing, " ") != "kitchen" {
		t.Errorf("missing: %q", missing)
	}
}
