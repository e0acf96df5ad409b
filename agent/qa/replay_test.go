package qa_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/agent/qa"
)

const inviteSuite = `
version: 1
wait: 300ms
facts: {who: "Guest {unique}"}
secrets: {code: DOOR_CODE}
cases:
  - name: Invite
    steps:
      - Type {who} into Full name
      - Type {code} into Door code
      - Click Add member
    expect: {text: "Added {who}"}
`

func newInvite(t *testing.T) *rig {
	r := newRig(t, inviteSuite, map[string]string{"/": `<a href="/help">Help</a>
		<label>Full name <input name="n" id="n"></label> <label>Door code <input type="password"></label>
		<button class="go" onclick="out.textContent = 'Added ' + n.value">Add member</button>
		<button onclick="out.textContent = 'Added ' + n.value + '!'">Export</button> <p id="out"></p>`})
	r.env["DOOR_CODE"] = "open-sesame-41"
	r.passes(qa.Options{}, qa.Fresh)
	return r
}

var noModel = turnout.DeciderFunc(func(context.Context, turnout.Request) (turnout.Response, error) {
	return turnout.Response{}, errors.New("the model was asked")
})

func TestAReplayAsksNoModelAndItsRecordingHoldsNoValue(t *testing.T) {
	r := newInvite(t)
	recorded := r.recordings()
	if !strings.Contains(recorded, "{who}") || !strings.Contains(recorded, "secret: code") || strings.Contains(recorded, "Guest") || strings.Contains(recorded, "sesame") {
		t.Errorf("the recording is:\n%s", recorded)
	}
	r.edit(`class="go"`, `class="x7"`, `<a href="/help">Help</a>`, ``)
	r.passes(qa.Options{Decider: noModel}, qa.Replayed)
	r.passes(qa.Options{Mode: qa.Strict}, qa.Replayed)
	if r.recordings() != recorded {
		t.Error("a replay rewrote its recording")
	}
}

func TestRewordedLabelsHealOnceUnlessTheRunIsStrict(t *testing.T) {
	r := newInvite(t)
	r.edit("Add member", "Include a colleague", "Full name", "What should we call you?")
	r.fails(qa.Options{Mode: qa.Strict}, "Full name")
	want := []string{
		"- type “{who}” into textbox “Full name”", "+ type “{who}” into textbox “What should we call you?”",
		"- click button “Add member”", "+ click button “Include a colleague”",
	}
	if diff := cmp.Diff(want, r.passes(qa.Options{}, qa.Healed).Difference); diff != "" {
		t.Error(diff)
	}
	r.passes(qa.Options{Mode: qa.Strict}, qa.Replayed)
}

func TestLabelsRewordedOneAfterAnotherHeal(t *testing.T) {
	r := newInvite(t)
	r.edit("Door code", "Entry PIN", "Add member", "Include a colleague", "Full name", "What should we call you?")
	r.passes(qa.Options{}, qa.Healed)
}

func TestWhatIsBrokenIsNotHealed(t *testing.T) {
	for name, test := range map[string]struct{ old, broken, words string }{
		"a dead button":                   {`"out.textContent = 'Added ' + n.value"`, `""`, "nothing changed"},
		"a wrong result":                  {`'Added ' + n.value"`, `'Added nobody'"`, "the nearest is “Added nobody”"},
		"a missing button, its neighbour": {`class="go"`, `hidden`, "nothing here matches"},
		"an opposite":                     {"Add member", "Remove member", "Add member"},
		"a translation's key":             {"Add member", "team.add_member", "no rewording"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newInvite(t)
			recorded := r.recordings()
			r.edit(test.old, test.broken)
			if r.fails(qa.Options{}, test.words); r.recordings() != recorded {
				t.Error("a failure changed the recording")
			}
		})
	}
}

func TestAReplayReadsItsStepsAgain(t *testing.T) {
	r := newRig(t, `{version: 1, wait: 300ms, cases: [{name: First, steps: [Open the first result], expect: {url: /ants}}]}`,
		map[string]string{"/": `<h2><a href="/ants">Ants</a></h2> <h2><a href="/bees">Bees</a></h2>`, "/ants": "Ants", "/bees": "Bees"})
	r.passes(qa.Options{}, qa.Fresh)
	r.edit(`<h2><a href="/ants">Ants</a></h2> <h2><a href="/bees">Bees</a></h2>`, `<h2><a href="/bees">Bees</a></h2> <h2><a href="/ants">Ants</a></h2>`)
	r.fails(qa.Options{}, "/bees")
}

func TestAParaphraseIsRememberedAndASlowControlAwaited(t *testing.T) {
	r := newRig(t, `{version: 1, cases: [{name: Due, steps: [Click the due date], expect: {text: Friday}}]}`, map[string]string{
		"/": `<button>Owner</button> <button id="b" onclick="b.after('Friday')">Deadline</button><script></script>`,
	})
	r.passes(qa.Options{}, qa.Fresh)
	r.edit(`id="b"`, `id="b" hidden`, "<script>", "<script>setTimeout(() => b.hidden = false, 500)")
	r.passes(qa.Options{Decider: noModel}, qa.Replayed)
}

func TestHealingKeepsAnActionIrreversible(t *testing.T) {
	r := newRig(t, `{version: 1, irreversible: ask, cases: [{name: Post, steps: [Click Publish], expect: {text: Out}}]}`, map[string]string{
		"/": `<button>Bold</button> <button onclick="this.after('Out')">Publish</button> <button>Italic</button>`,
	})
	var asked []string
	answer := func(yes bool) qa.Options {
		return qa.Options{Approve: func(_ context.Context, risk agent.Risk) (bool, error) {
			asked = append(asked, risk.Action.Target.Name)
			return yes, nil
		}}
	}
	r.passes(answer(true), qa.Fresh)
	r.edit(">Publish<", ">Submit<") // words that the gate would let through
	r.fails(answer(false), "declined")
	r.passes(answer(true), qa.Healed)
	r.fails(qa.Options{}, "refused")
	if want := []string{"Publish", "Submit", "Submit"}; !slices.Equal(asked, want) {
		t.Errorf("a person was asked about %q, want %q", asked, want)
	}
}

func TestARecordingThatCannotBeReadIsThatCasesError(t *testing.T) {
	r := newInvite(t)
	r.must(os.WriteFile(filepath.Join(qa.RecordingsDir(r.path), "invite.yaml"), []byte("version: 2\n"), 0o600))
	if got := r.run(qa.Options{}).Cases[0].Error; !strings.Contains(got, "invite.yaml:1: this Turnout reads version 1") {
		t.Errorf("the error is %q", got)
	}
	r.passes(qa.Options{Mode: qa.Rerecord}, qa.Fresh)
}

// planner stands in for a model that plans. For each action it picks the option
// that the next pattern matches, and for its value the one that values matches.
func planner(values string, actions ...string) turnout.Decider {
	return turnout.DeciderFunc(func(_ context.Context, req turnout.Request) (turnout.Response, error) {
		resp := turnout.Response{Usage: turnout.Usage{Calls: 1}}
		for _, q := range req.Questions {
			pattern := values
			if q.ID == "action" && len(actions) > 0 {
				pattern, actions = actions[0], actions[1:]
			}
			outcomes := q.Outcomes()
			pick := slices.IndexFunc(q.Options, func(o turnout.Option) bool {
				return q.Kind == turnout.Choice && regexp.MustCompile(pattern).MatchString(o.Description.String())
			})
			answer := turnout.Answer{Question: q.ID, Provider: "script", Model: "1"}
			for _, outcome := range outcomes {
				answer.Probabilities = append(answer.Probabilities, turnout.Probability{Outcome: outcome})
			}
			answer.Probabilities[(pick+len(outcomes))%len(outcomes)].P = 1 // the last means no, or none
			resp.Answers = append(resp.Answers, answer)
		}
		return resp, nil
	})
}

func newPlanned(t *testing.T) *rig {
	r := newRig(t, `{version: 1, wait: 300ms, facts: {city: Leeds}, cases: [{name: Fare, task: "Find what the trip to the given city costs", expect: {answer: "$"}}]}`, map[string]string{
		"/": `<table><tr><td>York</td><td><button onclick="out.textContent = 'Fare: $99'">Show</button></td></tr>
			<tr><td>Leeds</td><td><button onclick="out.textContent = 'Fare: $12'">Show</button></td></tr></table><p id="out"></p>`,
	})
	r.passes(qa.Options{Decider: planner(`^“\$12”`, "click.*Leeds", "^copy")}, qa.Fresh)
	return r
}

func TestAPlanIsReplayedByMeaningAndReadsItsValuesAfresh(t *testing.T) {
	r := newPlanned(t)
	r.edit("$12", "$14", "<table>", "<table><tr><td>Hull</td><td><button>Show</button></td></tr>")
	if got := r.passes(qa.Options{Decider: noModel}, qa.Replayed).Answer; got != "$14" {
		t.Errorf("the answer is %q", got)
	}
	if got := r.passes(qa.Options{Decider: noModel, Facts: []agent.Fact{{Name: "city", Value: "York"}}}, qa.Replayed).Answer; got != "$99" {
		t.Errorf("for York, the answer is %q", got)
	}
	r.fails(qa.Options{Facts: []agent.Fact{{Name: "city", Value: "Bath"}}}, "cannot plan another way")
}

func TestAPlannerTakesOverWhereAControlIsGoneButNotWhereOneIsDead(t *testing.T) {
	r := newPlanned(t)
	r.edit(`"out.textContent = 'Fare: $12'"`, `"0"`)
	r.fails(qa.Options{Decider: noModel}, "though it worked when it was recorded")

	r.edit(`"0"`, `"out.textContent = 'Fare: $12'"`, "<table>", `<button onclick="t.hidden = false">Routes</button><table id="t" hidden>`)
	r.fails(qa.Options{Mode: qa.Strict}, "the page has changed")
	healed := r.passes(qa.Options{Decider: planner(`^“\$12”`, "click.*Routes", "click.*Leeds", "^copy")}, qa.Healed)
	if want := []string{"+ click button “Routes”"}; !slices.Equal(healed.Difference, want) {
		t.Errorf("the difference is %q", healed.Difference)
	}
	r.passes(qa.Options{Decider: noModel}, qa.Replayed)
}

func TestALostButtonIsNotReplacedByALinkThatSoundsLikeIt(t *testing.T) {
	r := newRig(t, `{version: 1, cases: [{name: a, steps: [Click Create report], expect: {url: /reports}}]}`, map[string]string{
		"/": `<a href="/reports">Reports</a> <a href="/help">Help</a> <form action="/reports/new"><button>Create report</button></form>`, "/reports": "All", "/reports/new": "New",
	})
	r.passes(qa.Options{}, qa.Fresh)
	r.edit("<button>Create report</button>", "")
	r.fails(qa.Options{}, "nothing here matches")
}

func TestAControlThatHasMovedIntoAPopoverIsFound(t *testing.T) {
	const button = `<button onclick="document.body.append('Printed')">Print</button>`
	r := newRig(t, `{version: 1, cases: [{name: a, steps: [Click Print], expect: {text: Printed}}]}`, map[string]string{"/": button})
	r.passes(qa.Options{}, qa.Fresh)
	r.edit(button, `<button popovertarget="m">Tools</button><div id="m" popover>`+button+`</div>`)
	r.passes(qa.Options{}, qa.Healed)
}

func TestWhatIsTypedIntoAPasswordFieldIsKeptNowhere(t *testing.T) {
	r := newRig(t, `{version: 1, facts: {door: {env: DOOR}}, cases: [{name: a, steps: ["Type {door} into Code"], expect: {text: Code}}]}`,
		map[string]string{"/": `<label>Code <input type="password"></label>`})
	r.env["DOOR"] = "open-sesame-41"
	out := t.TempDir()
	r.passes(qa.Options{Out: out}, qa.Fresh)
	if kept := r.textIn(out) + r.recordings(); strings.Contains(kept, "sesame") {
		t.Errorf("it was kept:\n%s", kept)
	}
	r.passes(qa.Options{}, qa.Replayed)
}
