package lab_test

import (
	"encoding/json"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/turnout/turnout/internal/yamlfile"
	"github.com/turnout/turnout/reflex/lab"
)

func TestMistakesInAScenario(t *testing.T) {
	const rock = "objects:\n  - at: {x: 800, y: 300}\n    radius: 30\n"
	for text, want := range map[string]string{
		"name: nothing":                        "lists no objects",
		"version: 2\nasteroids: 1":             "version",
		"asteroids: 501":                       "f.yaml:1: there cannot be 501",
		rock + "asteroids: 500":                "501 objects",
		rock + "    class: comet":              "f.yaml:4: object \"O1\" is of class",
		rock + "    velocity: {x: 1e200}":      "f.yaml:4: object \"O1\" is faster",
		rock + "    velocity: {x: .nan}":       "f.yaml:4:",
		rock + "    appears_s: -1":             "f.yaml:4: object \"O1\" must appear",
		rock + "    id: D2":                    "is empty or taken",
		rock + "  - {radius: 9}":               "f.yaml:4: object \"O2\" needs a place",
		rock + "  - {at: {x: 500}, radius: 9}": "f.yaml:4: object \"O2\" needs a place",
		rock + "unknown: {at: {x: 1, y: 1}}":   "f.yaml:4: object \"U1\" needs a radius",
		rock + "destination: {x: 0, y: 0}":     "f.yaml:4: the destination must be in the field",
	} {
		if _, err := lab.ParseScenario("f.yaml", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngives %v, not %s", text, err, want)
		}
	}
}

func TestASetupChecksItsScenario(t *testing.T) {
	settle := func(drones int, at lab.Vec) error {
		_, err := lab.Setup{Drones: drones, Scenario: &lab.Scenario{Objects: []lab.Object{{ID: "rock", Class: lab.Debris, At: at, Radius: 20}}}}.Settled()
		return err
	}
	must(t, settle(1, lab.Vec{X: 150, Y: 120}))
	if err := settle(3, lab.Vec{X: 150, Y: 120}); err == nil || !strings.Contains(err.Error(), `D1 could start inside object "rock"`) {
		t.Error(err)
	}
	if settle(1, lab.Vec{X: math.NaN()}) == nil {
		t.Error("an object may be nowhere")
	}
}

func TestTheSchemaHasTheKeysThatFilesDo(t *testing.T) {
	schema, err := os.ReadFile("../../docs/scenario.schema.json")
	must(t, err)
	for path, keys := range map[string][]string{
		"properties.@keys":              append(yamlfile.Keys[lab.Scenario](), "$schema"),
		"$defs.object.properties.@keys": yamlfile.Keys[lab.Object](),
	} {
		var listed []string
		must(t, json.Unmarshal([]byte(gjson.GetBytes(schema, path).Raw), &listed))
		if slices.Sort(keys); !slices.Equal(keys, slices.Sorted(slices.Values(listed))) {
			t.Errorf("%s has %v, not %v", path, listed, keys)
		}
	}
}
