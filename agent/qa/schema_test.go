package qa

import (
	"maps"
	"os"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/tidwall/gjson"

	"github.com/turnout/turnout/internal/yamlfile"
)

func TestTheSchemaHasTheKeysThatFilesDo(t *testing.T) {
	schema, err := os.ReadFile("../../docs/qa.schema.json")
	if err != nil {
		t.Fatal(err)
	}
	for path, keys := range map[string][]string{
		"properties.@keys":                  append(yamlfile.Keys[Suite](), "$schema"),
		"$defs.case.properties.@keys":       yamlfile.Keys[Case](),
		"$defs.role.properties.@keys":       yamlfile.Keys[Role](),
		"$defs.step.properties.@keys":       yamlfile.Keys[Step](),
		"$defs.checks.properties.@keys":     yamlfile.Keys[Checks](),
		"$defs.control.properties.@keys":    yamlfile.Keys[ControlCheck](),
		"$defs.fact.properties.@keys":       yamlfile.Keys[Fact](),
		"$defs.secret.properties.@keys":     yamlfile.Keys[Secret](),
		"$defs.request.properties.@keys":    yamlfile.Keys[Request](),
		"$defs.entry.properties.@keys":      yamlfile.Keys[Entry](),
		"$defs.thresholds.properties.@keys": yamlfile.Keys[Thresholds](),
		"$defs.state.enum":                  slices.Collect(maps.Keys(states)),
	} {
		var listed []string
		for _, key := range gjson.GetBytes(schema, path).Array() {
			listed = append(listed, key.Str)
		}
		slices.Sort(keys)
		slices.Sort(listed)
		if diff := cmp.Diff(keys, listed); diff != "" {
			t.Errorf("%s: %s", path, diff)
		}
	}
}
