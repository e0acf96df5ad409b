package flow_test

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/jsonschema-go/jsonschema"
	"go.yaml.in/yaml/v4"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/flow/collect"
	"github.com/turnout/turnout/flow/suite"
	"github.com/turnout/turnout/internal/yamlfile"
)

func schema(t *testing.T, name string) *jsonschema.Schema {
	t.Helper()
	text, err := os.ReadFile("../docs/" + name + ".schema.json")
	if err != nil {
		t.Fatal(err)
	}
	var s jsonschema.Schema
	if err := json.Unmarshal(text, &s); err != nil {
		t.Fatal(err)
	}
	return &s
}

func TestTheSchemasHaveTheKeysThatFilesDo(t *testing.T) {
	flows, suites := schema(t, "flow"), schema(t, "suite")
	for s, keys := range map[*jsonschema.Schema][]string{
		flows:                    append(yamlfile.Keys[flow.Definition](), "$schema"),
		flows.Defs["state"]:      yamlfile.Keys[flow.State](),
		flows.Defs["transition"]: yamlfile.Keys[flow.Transition](),
		flows.Defs["action"]:     yamlfile.Keys[flow.Action](),
		flows.Defs["datum"]:      yamlfile.Keys[flow.Datum](),
		flows.Defs["field"]:      yamlfile.Keys[collect.Field](),
		flows.Defs["stay"]:       yamlfile.Keys[flow.Stay](),
		flows.Defs["handoff"]:    yamlfile.Keys[flow.Handoff](),
		flows.Defs["generate"]:   yamlfile.Keys[flow.Generate](),
		flows.Defs["position"]:   yamlfile.Keys[flow.Position](),
		suites.Defs["case"]:      yamlfile.Keys[suite.Case](),
		suites.Defs["stub"]:      yamlfile.Keys[suite.Stub](),
		suites.Defs["step"]:      yamlfile.Keys[suite.Step](),
	} {
		slices.Sort(keys)
		if diff := cmp.Diff(keys, slices.Sorted(maps.Keys(s.Properties))); diff != "" {
			t.Error(diff)
		}
	}
}

func TestTheExamplesMeetTheSchemas(t *testing.T) {
	paths, _ := filepath.Glob("../examples/*.yaml")
	if len(paths) == 0 {
		t.Fatal("there are no examples")
	}
	for _, path := range paths {
		name := "flow"
		if strings.HasSuffix(path, ".test.yaml") {
			name = "suite"
		} else if strings.HasSuffix(path, ".qa.yaml") {
			name = "qa"
		}
		resolved, err := schema(t, name).Resolve(nil)
		if err != nil {
			t.Fatal(err)
		}
		text, _ := os.ReadFile(path)
		var doc map[string]any
		if err := yaml.Unmarshal(text, &doc); err != nil {
			t.Fatal(err)
		}
		if err := resolved.Validate(doc); err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
}
