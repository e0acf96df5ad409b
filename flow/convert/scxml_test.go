package convert_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/flow/convert"
	"github.com/turnout/turnout/internal/testenv"
)

// A player drives a flow by events alone, on a clock of its own.
type player struct {
	*testing.T
	flow    *flow.Flow
	conv    flow.Conversation
	now     time.Time
	actions []string
}

// play saves a definition, reads it back and starts it.
func play(t *testing.T, def flow.Definition, data map[string]any) *player {
	t.Helper()
	text, err := def.Encode("chart.yaml")
	if err != nil {
		t.Fatal(err)
	}
	p := &player{T: t}
	if p.flow, err = flow.Parse("chart.yaml", text); err == nil {
		err = p.begin(data)
	}
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return p
}

func (p *player) begin(data map[string]any) error {
	p.now = time.Unix(1e9, 0)
	return p.took(p.flow.Begin(flow.Start{Data: data, Now: p.now}))
}

func (p *player) took(conv flow.Conversation, turn flow.Turn, err error) error {
	p.conv = conv
	for _, call := range turn.Actions {
		p.actions = append(p.actions, call.Name)
	}
	return err
}

// try sends an event or, for one like +5s, waits.
func (p *player) try(event string) error {
	models := flow.Models{Now: func() time.Time { return p.now }}
	if !strings.HasPrefix(event, "+") {
		return p.took(p.flow.Signal(p.Context(), models, p.conv, flow.Event{Name: event}))
	}
	wait, err := time.ParseDuration(event)
	end := p.now.Add(wait)
	for due, ok := p.conv.Due(); err == nil && ok && !due.After(end); due, ok = p.conv.Due() {
		p.now = due
		err = p.took(p.flow.Tick(p.Context(), models, p.conv))
	}
	p.now = end
	return err
}

func (p *player) send(event string) {
	p.Helper()
	if err := p.try(event); err != nil {
		p.Fatal(err)
	}
}

func sorted(ids []string) string { return strings.Join(slices.Sorted(slices.Values(ids)), " ") }

func TestSCIONsConformanceCases(t *testing.T) {
	charts, _ := filepath.Glob(filepath.Join(testenv.Data(t, "statecharts"), "*", "*.scxml"))
	if len(charts) < 59 {
		t.Fatalf("found %d charts, want 59", len(charts))
	}
	for _, path := range charts {
		t.Run(filepath.Base(filepath.Dir(path))+"/"+filepath.Base(path), func(t *testing.T) {
			var script struct {
				InitialConfiguration []string
				Events               []struct {
					Event             flow.Event
					NextConfiguration []string
				}
			}
			text, _ := os.ReadFile(strings.TrimSuffix(path, ".scxml") + ".json")
			if err := json.Unmarshal(text, &script); err != nil {
				t.Fatal(err)
			}
			imported, err := convert.Import(path, convert.Options{})
			if err != nil {
				t.Fatal(err)
			}
			p := play(t, imported[0].Flow, nil)
			if got, want := sorted(p.conv.State), sorted(script.InitialConfiguration); got != want {
				t.Fatalf("started in %s, want %s", got, want)
			}
			for _, step := range script.Events {
				p.send(step.Event.Name)
				if got, want := sorted(p.conv.State), sorted(step.NextConfiguration); got != want {
					t.Fatalf("%s led to %s, want %s", step.Event.Name, got, want)
				}
			}
		})
	}
}

// A chartCase is a chart, some events, and where they lead.
type chartCase struct {
	name, chart, events string
	data                map[string]any
	states, actions     string
	// notes holds a part of each note, in order.
	notes []string
}

func (c chartCase) run(t *testing.T, path, text string) {
	t.Run(c.name, func(t *testing.T) {
		imported, err := convert.Parse(path, []byte(text), convert.Options{})
		if err != nil {
			t.Fatal(err)
		}
		p := play(t, imported[0].Flow, c.data)
		for event := range strings.FieldsSeq(c.events) {
			p.send(event)
		}
		if states, actions := sorted(p.conv.State), strings.Join(p.actions, " "); states != c.states || actions != c.actions {
			t.Errorf("in %q after the actions %q, want %q after %q", states, actions, c.states, c.actions)
		}
		if notes := imported[0].Notes; !slices.EqualFunc(notes, c.notes, strings.Contains) {
			t.Errorf("notes are %q, want %q", notes, c.notes)
		}
	})
}

func TestSCXML(t *testing.T) {
	const scripted = `<state id="a"><transition event="t" cond="user.isAdmin()" target="b"/></state><state id="b"/>`
	for _, c := range []chartCase{
		{name: "exit, transition and entry raise in that order", events: "t", states: "e", chart: `
			<state id="a"><onexit><raise event="x"/></onexit><transition event="t" target="b"><raise event="y"/></transition></state>
			<state id="b"><onentry><raise event="z"/></onentry><transition event="x" target="c"/></state>
			<state id="c"><transition event="y" target="d"/></state><state id="d"><transition event="z" target="e"/></state><final id="e"/>`},
		{name: "a final child finishes its parent", events: "t", states: "end", notes: []string{"with no id"}, chart: `
			<state id="p"><initial><transition target="a"/></initial><final id="f"/><state id="a"><transition event="t" target="f"/></state>
			<transition event="done.state.p" target="end"/></state><final id="end"/><state/>`},
		{name: "an internal transition does not exit", events: "t", states: "b", chart: `
			<state id="p"><onexit><raise event="left"/></onexit><state id="a"/><state id="b"/>
			<transition event="t" type="internal" target="b"/><transition event="left" target="out"/></state><state id="out"/>`},
		{name: "In and data", events: "t", states: "a2 b", chart: `
			<datamodel><data id="n" expr="2"/><data id="who" expr="'me'"/></datamodel><parallel id="p"><state id="b"/><state id="r">
			<state id="a"><transition event="t" cond="!In('b')" target="a1"/><transition event="t" cond="In('b') &amp;&amp; n > 1 &amp;&amp; who === 'me'" target="a2"/></state>
			<state id="a1"/><state id="a2"/></state></parallel>`},
		{name: "a script stays a guard", chart: scripted, events: "t", states: "a", notes: []string{"cond_line_1"}},
		{name: "which the application can open", chart: scripted, data: map[string]any{"cond_line_1": true}, events: "t", states: "b", notes: []string{"user.isAdmin()"}},
		{name: "a send follows a raise", states: "c", notes: []string{"is a raise"}, chart: `
			<state id="a"><onentry><send event="late"/><raise event="soon"/></onentry><transition event="soon" target="b"/></state>
			<state id="b"><transition event="late" target="c"/></state><state id="c"/>`},
		{name: "delayed sends", events: "t +10ms +999ms", states: "c", notes: []string{`timer of "b"`, `timer of "c"`}, chart: `
			<state id="a"><transition event="t" target="b"><send event="s" delay="10ms"/></transition></state>
			<state id="b"><transition event="s" target="c"/></state>
			<state id="c"><onentry><send event="s" delayexpr="'1s'"/></onentry><transition event="s" target="d"/></state><state id="d"/>`},
		{name: "the rest is listed", states: "a", notes: []string{"<script>", "<invoke>", "<assign>", "<send>"}, chart: `
			<script>x()</script><state id="a"><invoke><content><scxml><state id="a"/></scxml></content></invoke>
			<onentry><assign location="x" expr="1"/><send event="e" target="#_parent"/></onentry></state>`},
	} {
		c.run(t, "chart.xml", `<?xml version="1.0" encoding="ISO-8859-1"?><scxml xmlns="http://www.w3.org/2005/07/scxml">`+c.chart+`</scxml>`)
	}
}

func TestABadChartIsRefusedWithItsPlace(t *testing.T) {
	for text, want := range map[string]string{
		"<scxml>\n<state id='a'>":                                    "chart:2: this is not well-formed",
		"<scxml><state id='a'/>\n<state id='a'/></scxml>":            `chart:2: line 1 already has a state "a"`,
		"<scxml><state>\n<transition target='b'/></state></scxml>":   `chart:2: state "b" is not defined`,
		"<scxml>" + strings.Repeat("<state>", 1000):                  "nested more than",
		`{"states": {"a": {"states": {"b": {"on": {"GO": "a"}}}}}}`:  `in a.b, the target "a" is not a state`,
		`{"states": {"a": {"always": "b"}, "b": {"always": "a"}}}`:   "always",
		`{"states": {"a": {"meta": {"turnout": {"examples": 1}}}}}`:  "in a, meta.turnout",
		`{"states": {"a": {}, "a": {"type": "final"}}, "id": "two"}`: `"a"`,
	} {
		if _, err := convert.Parse("chart", []byte(text), convert.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60s: got %v, want %q", text, err, want)
		}
	}
}
