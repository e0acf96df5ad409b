package browselog

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/internal/jsonsize"
)

// A jevEvent has the fields of all of JevOnly's kinds of event.
type jevEvent struct {
	T    float64
	Step *int

	Goal, URL, Title           string
	Elements                   int `json:"n_elements"`
	Popups                     []string
	Done, OffPath, None        float64
	Risk, Verify               float64
	Ranked                     []jevCandidate
	Status, Action, Desc       string
	ActionKind                 string `json:"action_kind"`
	ActionError                string `json:"action_error"`
	Value, Outcome, Reason     string
	Accepted, Changed, Undone  bool
	Text, Context, Key, Wanted string
	Field, Choice, Error       string
	Screenshot                 []byte
	AfterUndo                  []byte `json:"screenshot_after_undo"`

	Success bool
	Stopped string
	Seconds float64
	Calls   int `json:"jev_calls"`
	Tokens  int `json:"in_tok"`
	Answer  struct{ Text string }
}

type jevCandidate struct {
	ID, Desc string
	P        float64
}

// jevKinds are those that have something to show. Its viewer adds others, which repeat them.
var jevKinds = []string{"start", "observe", "judge", "plan", "approval", "act", "verify", "undo", "key", "note", "copy_trace", "copy", "answer", "end", "error"}

// fromJevOnly converts a line of JevOnly's log.
func fromJevOnly(kind string, line []byte, budget *jsonsize.Budget) ([]Entry, error) {
	if !slices.Contains(jevKinds, kind) {
		return nil, nil
	}
	var j jevEvent
	if err := budget.Unmarshal(line, &j); err != nil {
		return nil, err
	}
	e := j.entry(kind)
	e.At, e.Screenshot = time.UnixMicro(int64(j.T*1e6)).UTC(), j.Screenshot
	if j.Step != nil {
		e.Step = *j.Step
		if e.Kind != agent.EventObserve && e.Kind != agent.EventDecide { // a step is counted once it is taken
			e.Step++
		}
	}
	if kind != "verify" || !j.Undone {
		return []Entry{e}, nil
	}
	undo := e
	undo.Kind, undo.Text, undo.Screenshot = agent.EventUndo, j.Action+": undone", j.AfterUndo
	return []Entry{e, undo}, nil
}

func (j jevEvent) entry(kind string) (e Entry) {
	// JevOnly describes an action in one text, which has to stand for its target.
	action := agent.Action{Verb: agent.Verb(j.ActionKind), Target: agent.Control{Name: cmp.Or(j.Desc, j.Action)}, Value: j.Value}
	switch e.Kind = agent.EventKind(kind); kind {
	case "start":
		e.Goal = j.Goal
	case "observe":
		e.Glance = &agent.Glance{URL: j.URL, Title: j.Title, Controls: j.Elements, Dialog: strings.Join(j.Popups, "\n")}
	case "judge":
		e.Kind, e.Decision = agent.EventDecide, new(turnout.Record)
		addNoul(e.Decision, "done", "Is the task done?", j.Done)
		addNoul(e.Decision, "offpath", "Has the run gone off its path?", j.OffPath)
	case "plan":
		e.Kind, e.Decision = agent.EventDecide, j.plan()
	case "approval":
		e.Risk = &agent.Risk{Action: action, Why: fmt.Sprintf("the model puts the risk at %.0f%%", j.Risk*100)}
		e.Note, e.Text = j.Status, j.Action
	case "act":
		e.Action, e.Text = &action, j.Desc
	case "verify":
		e.Outcome = &agent.Step{Action: action, Undone: j.Undone, Effect: agent.Effect{Problem: j.ActionError, Changed: j.Changed, Verified: j.Accepted}}
		e.Text = fmt.Sprintf("%s: %s (verified at %.0f%%)", j.Action, cmp.Or(j.Outcome, e.Outcome.Outcome()), j.Verify*100)
	case "undo":
		e.Outcome, e.Text = &agent.Step{Action: agent.Action{Verb: agent.Back}, Mistake: j.Reason, Undone: true}, "went back: "+j.Reason
	case "copy", "answer":
		e.Kind, e.Value = agent.EventCopy, &agent.Value{Name: cmp.Or(j.Key, kind), Text: j.Text, Context: j.Context}
	case "key":
		e.Kind, e.Note = agent.EventNote, fmt.Sprintf("keyed %q in %s", j.Choice, j.Field)
	case "copy_trace":
		e.Kind, e.Note = agent.EventNote, "searched the page for "+cmp.Or(j.Wanted, "a value")
	case "end":
		e.Result = j.result()
	default:
		e.Kind, e.Note = agent.EventNote, cmp.Or(j.Text, j.Error)
	}
	return e
}

func (j jevEvent) plan() *turnout.Record {
	question := turnout.Question{ID: "action", Kind: turnout.Choice, Instructions: turnout.Text("What should be done next?")}
	var votes turnout.Distribution
	seen := map[string]bool{}
	for _, c := range slices.Concat(j.Ranked, []jevCandidate{{ID: "none", Desc: "nothing", P: j.None}}) {
		if !seen[c.ID] {
			seen[c.ID] = true
			question.Options = append(question.Options, turnout.Option{ID: c.ID, Name: c.Desc, Description: turnout.Text(c.Desc)})
			votes = append(votes, turnout.Probability{Outcome: c.ID, P: c.P})
		}
	}
	record := new(turnout.Record)
	add(record, question, votes)
	return record
}

func addNoul(record *turnout.Record, id, asking string, yes float64) {
	add(record, turnout.Question{ID: id, Kind: turnout.Noul, Instructions: turnout.Text(asking)},
		turnout.Distribution{{Outcome: turnout.True, P: yes}, {Outcome: turnout.False, P: 1 - yes}})
}

func add(record *turnout.Record, q turnout.Question, votes turnout.Distribution) {
	record.Request.Questions = append(record.Request.Questions, q)
	record.Answers = append(record.Answers, turnout.Answer{Question: q.ID, Provider: "jev", Probabilities: votes, Choice: votes.Ranked()[0].Outcome})
}

func (j jevEvent) result() *agent.Result {
	result := &agent.Result{
		Success: j.Success, Status: agent.Stuck, Reason: j.Stopped, Answer: j.Answer.Text, Values: []agent.Value{}, Steps: []agent.Step{},
		Provider: "jev", Usage: turnout.Usage{Calls: j.Calls, InputTokens: j.Tokens}, ElapsedMS: int64(j.Seconds * 1000),
	}
	switch {
	case j.Success:
		result.Status, result.Reason = agent.Done, ""
	case j.Stopped == "max_steps":
		result.Status = agent.MaxSteps
	}
	return result
}
