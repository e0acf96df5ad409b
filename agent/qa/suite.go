package qa

import (
	"errors"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/agent/vote"
)

// Version is the version of the suite file format.
const Version = 1

// A Suite is cases, and what they share. In any of its texts {name} stands for
// a fact, a secret or a value read earlier. Three facts are built in: {run} is
// the same for all cases of one run, {unique} is new each time a case starts, and {base_url}.
type Suite struct {
	Version int    `json:"version"`
	Name    string `json:"name,omitempty"`
	// BaseURL is what other addresses are relative to.
	BaseURL string `json:"base_url,omitempty"`
	Settings
	Roles []Role `json:"roles,omitempty"`
	Cases []Case `json:"cases"`

	// Path is the suite's file, beside which its recordings are kept. Without one, none are.
	Path string `json:"-"`
}

// Settings may be given for a suite or for a case, whose own come first.
type Settings struct {
	Facts   []Fact   `json:"facts,omitempty"`
	Secrets []Secret `json:"secrets,omitempty"`
	// Files may be uploaded. They are in the suite's folder, or below it.
	Files []string `json:"files,omitempty" file:"single"`
	// Setup is sent before the suite or the case, and Cleanup after it, however it went.
	Setup   []Request `json:"setup,omitempty"`
	Cleanup []Request `json:"cleanup,omitempty"`

	Irreversible agent.Permission `json:"irreversible,omitempty"`
	// Wait is how long checks are given to come true, and Timeout how long a case may take: 5s, 2m.
	Wait    string `json:"wait,omitempty"`
	Timeout string `json:"timeout,omitempty"`
	// MaxSteps bounds the actions from one check to the next.
	MaxSteps   int        `json:"max_steps,omitempty"`
	Thresholds Thresholds `json:"thresholds,omitzero" file:"inline"`
}

// Thresholds are the probabilities from which a model's judgements are acted
// on, as `turnout browse --threshold` names them. Zero means the default.
type Thresholds struct {
	Done    float64 `json:"done,omitempty"`
	Stuck   float64 `json:"stuck,omitempty"`
	OffPath float64 `json:"offpath,omitempty"`
	Verify  float64 `json:"verify,omitempty"`
	Risk    float64 `json:"risk,omitempty"`
}

// Check refuses a threshold that is no probability, or that no action could pass.
func (t Thresholds) Check() error {
	inRange := min(t.Done, t.Stuck, t.OffPath, t.Verify, t.Risk) >= 0 && max(t.Done, t.Stuck, t.OffPath, t.Risk) <= 1 && t.Verify < 1
	if !inRange {
		return errors.New("each threshold must be between 0 and 1")
	}
	return nil
}

// Votes returns the thresholds that a planning model is held to.
func (t Thresholds) Votes() vote.Options {
	votes := vote.Options{GoalMet: t.Done, Stuck: t.Stuck, OffPath: t.OffPath}
	if t.Verify > 0 { // how sure that an action worked, where the policy asks whether it failed
		votes.Failed = 1 - t.Verify
	}
	return votes
}

// A Fact is a value that may be typed or checked. One that is named like a
// password or a token is kept secret.
type Fact struct {
	Name  string `json:"name" file:"key"`
	Value string `json:"value,omitempty" file:"short"`
	// Env names a variable that, if it is set, replaces Value.
	Env string `json:"env,omitempty"`
}

// A Secret is a value from the environment that reaches no model, log, report or recording.
type Secret struct {
	Name string `json:"name" file:"key"`
	Env  string `json:"env" file:"short"`
	// Origin is the only place where it may be typed or sent; by default, that
	// of the base URL, or else of the case's start.
	Origin string `json:"origin,omitempty"`
}

// A Script is what to do in a page, and what must then hold.
type Script struct {
	// Start is the first page; by default, the base URL.
	Start string `json:"start,omitempty"`
	// Task says what to do in one text, which a model that can plan is free to
	// plan. Steps spell it out, with checks between them. A script may have
	// neither, and only check its first page.
	Task   string `json:"task,omitempty"`
	Steps  []Step `json:"steps,omitempty"`
	Expect Checks `json:"expect,omitzero"`
}

// A Role is a way to sign in. Its script runs once, and its cases start with
// the cookies and web storage that it ended with.
type Role struct {
	Name    string   `json:"name" file:"key"`
	Facts   []Fact   `json:"facts,omitempty"`
	Secrets []Secret `json:"secrets,omitempty"`
	Script
}

// A Case is one test.
type Case struct {
	Name string   `json:"name"`
	Tags []string `json:"tags,omitempty" file:"inline"`
	Role string   `json:"role,omitempty"`
	// Group names cases that run one after another, in order, and stay in one shard.
	Group string `json:"group,omitempty"`
	Settings
	Script

	// Line is where the case stands in its file.
	Line int `json:"-"`
}

// A Step is something to do, checks that must hold before the case goes on, or
// the one and then the other.
type Step struct {
	Do     string `json:"do,omitempty" file:"short"`
	Expect Checks `json:"expect,omitzero"`
}

// Checks must all hold at once. Only code judges them.
type Checks struct {
	// Text must be on the page, and NoText must not. Letter case counts.
	Text   []string `json:"text,omitempty" file:"single"`
	NoText []string `json:"no_text,omitempty" file:"single"`
	// URL must be part of the page's address.
	URL      []string       `json:"url,omitempty" file:"single"`
	Controls []ControlCheck `json:"controls,omitempty"`
	// Answer must be part of a value that the case has read.
	Answer []string `json:"answer,omitempty" file:"single"`
	// Error must be part of an error that the page shows or met. A server error
	// that no check names fails the case.
	Error []string `json:"error,omitempty" file:"single"`
	// NoConsoleErrors covers all of the case so far.
	NoConsoleErrors bool `json:"no_console_errors,omitempty"`
}

// A ControlCheck is about every control with a name, of which there must be one
// at least, unless it is to be absent.
type ControlCheck struct {
	Name string `json:"name" file:"key"`
	// Is names a state, such as checked, disabled or absent.
	Is string `json:"is,omitempty" file:"short"`
	// Value is all that a field must hold.
	Value *string `json:"value,omitempty"`
	// In is text of the control's row or section.
	In string `json:"in,omitempty"`
}

// A Request prepares a site for cases, or tidies up after them.
type Request struct {
	// Send is a method and an address: POST /api/reset.
	Send    string  `json:"send" file:"short"`
	Headers []Entry `json:"headers,omitempty"`
	// User and Password are sent as basic authentication.
	User     string `json:"user,omitempty"`
	Password string `json:"password,omitempty"`
	// JSON or Form is the body.
	JSON map[string]any `json:"json,omitempty"`
	Form []Entry        `json:"form,omitempty"`
	// Status lists the answers that count as success; by default, any below 400.
	Status []int `json:"status,omitempty" file:"single"`
	// Save makes facts of parts of a JSON answer, each found by a path such as items.0.id.
	Save []Entry `json:"save,omitempty"`
}

// An Entry is a name and a text, written as part of a mapping.
type Entry struct {
	Name  string `json:"name" file:"key"`
	Value string `json:"value" file:"short"`
}
