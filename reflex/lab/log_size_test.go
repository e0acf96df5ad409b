package lab_test

import (
	"encoding/json"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/turnout/turnout/internal/fakehost"
	"github.com/turnout/turnout/provider"
	"github.com/turnout/turnout/reflex"
	"github.com/turnout/turnout/reflex/lab"
)

func TestALogOfEmptyValuesIsRefusedBeforeItIsDecoded(t *testing.T) {
	list := func(value string, n int) string { return "[" + strings.Repeat(value+",", n) + value + "]" }
	for name, rounds := range map[string]string{
		"objects":       list("{}", 1_000_000),
		"nulls":         list("null", 1_000_000),
		"numbers":       list("0", 1_000_000),
		"short lists":   list(`{"picks":`+list("{}", 15)+"}", 30_000),
		"capitals":      list(`{"PICKS":`+list("{}", 1000)+"}", 1000),
		"names":         list(`{"picks":[{"withheld":`+list("0", 1000)+"}]}", 1000),
		"probabilities": `[{"picks":[{"probabilities":{` + strings.Repeat(`"":0,`, 1_000_000) + `"":0}}]}]`,
	} {
		text := []byte(`{"version":1,"rounds":` + rounds + "}")
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := lab.ParseLog("log.json", text)
		runtime.ReadMemStats(&after)
		if took := int(after.TotalAlloc - before.TotalAlloc); took > len(text) || err == nil || !strings.Contains(err.Error(), "log.json: this is not a mission log") {
			t.Errorf("%d bytes of %s took %d, and gave %v", len(text), name, took, err)
		}
	}
}

func TestTheDensestMissionsAreNotTakenForEmptyValues(t *testing.T) {
	jev, err := provider.Open(t.Context(), provider.Config{Provider: "jev", Getenv: fakehost.New(t).Getenv})
	must(t, err)
	defer jev.Close()
	asked := record(t, lab.Setup{Drones: lab.MaxDrones, Pilot: lab.Model, Seconds: 1}, lab.Options{Decider: jev})
	trapped := record(t, lab.Setup{Drones: lab.MaxDrones, Seconds: 1}, lab.Options{})
	for _, round := range trapped.Rounds {
		for i := range round.Picks {
			round.Picks[i] = reflex.Pick{Agent: "D1", Choice: reflex.Choice{Option: "HOLD"}, By: reflex.ByShield, Withheld: slices.Repeat([]string{"SCAN"}, 6)}
		}
	}
	for _, log := range []*lab.Log{asked, trapped} {
		log.Rounds = slices.Repeat(log.Rounds[:1], 300) // past what any file is spared
		text, err := json.Marshal(log)
		must(t, err)
		_, err = lab.ParseLog("log.json", text)
		must(t, err)
	}
}
