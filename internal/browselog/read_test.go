package browselog_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/turnout/turnout/internal/browselog"
	"github.com/turnout/turnout/internal/fault"
)

func read(log string) (entries []browselog.Entry, err error) {
	err = browselog.Read(strings.NewReader(log), func(e browselog.Entry) { entries = append(entries, e) })
	return entries, err
}

const browseLog = `{"kind":"start","at":"2026-01-02T03:04:05Z","step":0,"version":1,"goal":"click Save"}
{"kind":"act","at":"2026-01-02T03:04:06Z","step":1,"action":{"verb":"click","target":{"role":"button","name":"Save"}}}
`

func TestALogIsReadAsPeopleSaveIt(t *testing.T) {
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(browseLog)
	for _, log := range []string{browseLog, "\ufeff" + browseLog, wide, strings.ReplaceAll(browseLog, "\n", "\r\n\r\n"), browseLog + `{"kind":"ver`} {
		if entries, err := read(log); err != nil || len(entries) != 2 || entries[1].Text != "click button “Save”" {
			t.Errorf("%.20q: got %+v, %v", log, entries, err)
		}
	}
}

func TestALinePastTheLimitIsRefused(t *testing.T) {
	if _, err := read(browseLog + strings.Repeat("a", 33<<20)); err == nil || !strings.Contains(err.Error(), "line 3 is longer than 32 MB") {
		t.Errorf("got %v", err)
	}
}

func TestWhatIsNoLogIsRefused(t *testing.T) {
	for log, want := range map[string]string{
		"":                                 "no events",
		"name,total\n":                     "line 1: this is no event",
		browseLog + "{\n" + browseLog:      "line 3: this is no event",
		`{"id": "a-case", "goal": "look"}`: "no event",
		`{"format": "x", "version": 2}`:    "upgrade Turnout",
		`{"kind": "start", "t": 1e13, "step": 0}`:               "year",
		`{"kind": "end", "at": "2026-01-02T03:04:05Z"}`:         "does not say",
		`{"kind": "observe", "t": 1, "screenshot": "PGh0bWw+"}`: "not a JPEG",
	} {
		if _, err := read(log); !errors.Is(err, fault.ErrInvalid) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", log, err, want)
		}
	}
}

func TestJevOnlysLogIsConverted(t *testing.T) {
	entries, err := read(`{"kind": "start", "t": 1700000000.5, "goal": "Find the total", "start": null, "thresholds": {"done": 0.7}}
{"kind": "observe", "t": 1700000001, "step": 0, "url": "http://shop.test/", "title": null, "n_elements": 3, "popups": null, "screenshot": "/9j/4A=="}
{"kind": "jev", "t": 1700000001, "seq": 3, "answers": {"done": 0.1}, "state": {}}
{"kind": "judge", "t": 1700000001, "step": 0, "done": 0.1, "offpath": 0.8}
{"kind": "plan", "t": 1700000001, "step": 0, "none": 0.1, "ranked": [{"id": "e1", "p": 0.7, "desc": "button Pay"}]}
{"kind": "approval", "t": 1700000002, "step": 0, "status": "allowed", "action": "button Pay", "risk": 0.9}
{"kind": "act", "t": 1700000002, "step": 0, "id": "e1", "desc": "button Pay", "action_kind": "click", "value": null, "risk": null}
{"kind": "verify", "t": 1700000003, "step": 0, "action": "button Pay", "verify": 0.2, "changed": true, "outcome": null, "undone": true, "screenshot_after_undo": "/9j/4Q=="}
{"kind": "key", "t": 1700000003, "step": 1, "field": "Search", "choice": "tea"}
{"kind": "answer", "t": 1700000004, "step": 1, "text": "$41", "context": "Total $41"}
{"kind": "end", "t": 1700000005, "success": false, "stopped": "max_steps", "steps": 2, "jev_calls": 7, "answer": {"text": "$41"}, "in_tok": 900}
`)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, e := range entries {
		line := fmt.Sprint(e.Step, " ", e.Kind, " ", e.Text, e.Note, e.Goal)
		switch {
		case e.Decision != nil:
			line += e.Decision.Answers[len(e.Decision.Answers)-1].Choice
		case e.Value != nil:
			line += e.Value.Text
		case e.Result != nil:
			line += fmt.Sprint(e.Result.Status, " ", e.Result.Answer, " ", e.Result.Usage.Calls)
		case e.Screenshot != nil:
			line += "(picture)"
		}
		got = append(got, line)
	}
	want := []string{
		"0 start Find the total", "0 observe (picture)", "0 decide true", "0 decide e1", "1 approval button Payallowed", "1 act button Pay",
		"1 verify button Pay: the page changed; undone (verified at 20%)", "1 undo button Pay: undone(picture)",
		`2 note keyed "tea" in Search`, "2 copy $41", "0 end max_steps $41 7",
	}
	if diff := cmp.Diff(want, got); diff != "" || entries[0].At.UnixMilli() != 1700000000500 {
		t.Error(entries[0].At, diff)
	}
}

func TestAVoteAmongVeryManyIsReadWithEachOnce(t *testing.T) {
	const many = 100_000 // minutes, were each compared with all before it
	var ranked strings.Builder
	for i := range many {
		fmt.Fprintf(&ranked, `{"id":"e%d"},`, i)
	}
	entries, err := read(`{"kind":"plan","t":1,"ranked":[` + ranked.String() + `{"id":"e0"}]}`)
	if err != nil {
		t.Fatal(err)
	}
	if got := len(entries[0].Decision.Request.Questions[0].Options); got != many+1 {
		t.Errorf("got %d options, want those and none", got)
	}
}
