package convert_test

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/tidwall/gjson"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/flow/convert"
)

// A trial is a machine and the events to send it.
type trial struct {
	Machine string   `json:"machine"`
	Events  []string `json:"events"`
	def     flow.Definition
	// seen holds the states and actions of our engine, at the start and after each event.
	seen []string
}

// randomTrial runs a random chart on our engine. It fails for a chart that goes round for ever.
func randomTrial(t *testing.T, c *charter) (trial, bool) {
	tr := trial{def: c.chart(), Events: []string{}}
	p := &player{T: t}
	var err error
	if p.flow, err = flow.New(tr.def); err != nil {
		if !strings.Contains(err.Error(), "endless") {
			t.Fatal(err)
		}
		return tr, false
	}
	for err = p.begin(nil); err == nil; err = p.try(tr.Events[len(tr.Events)-1]) {
		tr.seen, p.actions = append(tr.seen, sorted(p.conv.State)+": "+strings.Join(p.actions, " ")), nil
		if p.conv.Done || len(tr.Events) == 20 {
			tr.Machine = machineOf(t, tr.def)
			return tr, len(tr.Events) >= 5
		}
		tr.Events = append(tr.Events, oneOf(c, sentEvents))
	}
	return tr, false
}

func machineOf(t *testing.T, def flow.Definition) string {
	t.Helper()
	exported, err := convert.XState(def)
	if err != nil {
		t.Fatal(err)
	}
	if exported.Notes != nil {
		t.Fatalf("the chart was to hold nothing that XState runs differently: %q", exported.Notes)
	}
	return exported.Files[0].Text
}

func runOnXState(t *testing.T, trials []trial) (seen [][]string) {
	const dir = "testdata/xstate"
	if _, err := os.Stat(filepath.Join(dir, "node_modules", ".package-lock.json")); err != nil {
		install := exec.CommandContext(t.Context(), "npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund")
		install.Dir = dir
		if out, err := install.CombinedOutput(); err != nil {
			t.Fatalf("npm ci: %v\n%s", err, out)
		}
	}
	input, err := json.Marshal(trials)
	if err != nil {
		t.Fatal(err)
	}
	node := exec.CommandContext(t.Context(), "node", filepath.Join(dir, "run.mjs"))
	node.Stdin, node.Stderr = bytes.NewReader(input), t.Output()
	out, err := node.Output()
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(out, &seen); err != nil || len(seen) != len(trials) {
		t.Fatalf("%d results for %d trials: %v", len(seen), len(trials), err)
	}
	return seen
}

func TestXStateAgreesOnRandomCharts(t *testing.T) {
	c := &charter{Rand: rand.New(rand.NewPCG(1, 2))}
	var trials []trial
	for len(trials) < 1000 {
		if tr, ok := randomTrial(t, c); ok {
			trials = append(trials, tr)
		}
	}
	var smallest *trial
	differing, diff := 0, ""
	for i, seen := range runOnXState(t, trials) {
		if d := cmp.Diff(trials[i].seen, seen); d != "" {
			if differing++; smallest == nil || len(trials[i].Machine) < len(smallest.Machine) {
				smallest, diff = &trials[i], d
			}
		}
	}
	if smallest != nil {
		text, _ := smallest.def.Encode("chart.yaml")
		t.Errorf("%d charts differ. The smallest, on %q (-ours +XState's):\n%s\n%s", differing, smallest.Events, diff, text)
	}
}

const shop = `
version: 1
name: shop
threshold: 0.6
data: {vip: {type: bool, default: false}}
to: [hours]
stay: {reply: Pardon., handoff: {after: 2, target: human}}
states:
  re.fund:
    to: [{target: human, when: They are angry., if: "!vip", forget: [number]}, re.fund]
    stay: {handoff: {after: 3, target: hours}}
    states:
      ask:
        collect: {number: {type: pattern, pattern: 'B-\d+', ask: "Which order?"}}
        always: [{if: vip, target: human}, looking]
      looking:
        reply: One moment.
        entry: [{name: find_order, with: {id: number}}]
        on: [{event: [done.find_order, error], target: human, reply: Found.}]
        after: [{delay: 90s, target: human}]
      back: {history: deep}
  hours: {when: They ask when we open., examples: [Open today], always: back, position: {x: 1, y: 2}}
  human: {label: "A <b>person</b>", final: true}
`

func shopFlow(t *testing.T) flow.Definition {
	t.Helper()
	f, err := flow.Parse("shop.yaml", []byte(shop))
	if err != nil {
		t.Fatal(err)
	}
	return f.Definition()
}

func TestPicksAndHandoffsAreNumberedEvents(t *testing.T) {
	machine := machineOf(t, shopFlow(t))
	for path, want := range map[string]string{
		`on.pick\.0.0.target`:                                    "#hours",
		`on.handoff\.0.0.target`:                                 "#human",
		`states.re\.fund.on.pick\.1.0.guard.params.expr`:         "!vip",
		`states.re\.fund.on.pick\.2.0.target`:                    `#re\.fund`,
		`states.re\.fund.on.pick\.2.0.reenter`:                   "true",
		`states.re\.fund.on.handoff\.1.0.target`:                 "#hours",
		`states.re\.fund.states.ask.always.0.guard.params.expr`:  `"number" in known && (vip)`,
		`states.re\.fund.states.looking.entry.0.params.id`:       "number",
		`states.re\.fund.states.looking.after.90000.0.target`:    "#human",
		`states.re\.fund.states.looking.on.error\.\*.0.target`:   "#human",
		`states.re\.fund.states.looking.meta.turnout.reply`:      "One moment.",
		`states.re\.fund.on.pick\.1.0.meta.turnout.forget.0`:     "number",
		`states.re\.fund.states.ask.meta.turnout.collect.0.name`: "number",
	} {
		if got := gjson.Get(machine, path).String(); got != want {
			t.Errorf("%s is %q, want %q", path, got, want)
		}
	}
}

func TestImportingAnExportGivesTheFlowBack(t *testing.T) {
	defs := []flow.Definition{shopFlow(t)}
	for c := (&charter{Rand: rand.New(rand.NewPCG(3, 4))}); len(defs) < 100; {
		def := c.chart()
		if _, err := flow.New(def); err == nil {
			defs = append(defs, def)
		}
	}
	for _, def := range defs {
		imported, err := convert.Parse("machine.json", []byte(machineOf(t, def)), convert.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(convert.Imported{Flow: def}, imported[0]); diff != "" {
			t.Fatal(diff)
		}
	}
}

func TestWhatXStateRunsDifferentlyIsNoted(t *testing.T) {
	f, err := flow.Parse("chart.yaml", []byte(`
version: 1
states:
  both:
    parallel: true
    states:
      left: {on: [{event: again, target: left}]}
      right: {initial: deep, states: {outer: {states: {first: {}, deep: {}}}}}
`))
	if err != nil {
		t.Fatal(err)
	}
	exported, err := convert.XState(f.Definition())
	if notes := exported.Notes; err != nil || len(notes) != 2 || !strings.Contains(notes[0], `"both"`) || !strings.Contains(notes[1], `"right"`) {
		t.Errorf("notes are %q, %v", notes, err)
	}
}
