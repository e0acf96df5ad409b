package qa

import (
	"time"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/internal/report"
)

// reportVersion is the version of a Report's JSON.
const reportVersion = 1

// Totals counts a report's cases: Total, Passed, Failed, Errors and PassRate.
type Totals = report.Totals

// A Report is the outcome of a run. It holds no secret.
type Report struct {
	Version int       `json:"version"`
	Suite   string    `json:"suite"`
	At      time.Time `json:"at"`
	Totals
	// Healed and Flaky name the cases that are so.
	Healed []string `json:"healed"`
	Flaky  []string `json:"flaky"`
	// Problems are what went wrong outside any case, such as a clean-up.
	Problems []string `json:"problems,omitempty"`

	Repeat  int     `json:"repeat"`
	Seconds float64 `json:"seconds"`
	// Usage includes that of the sign-ins.
	Usage turnout.Usage `json:"usage"`
	// Provider and Model are those that decided, and empty if none was asked.
	Provider string `json:"provider"`
	Model    string `json:"model"`

	// Baseline is set by [Report.Compare].
	Baseline *Baseline `json:"baseline,omitempty"`

	// SignIns are the results of the roles that were needed. They are not counted as cases.
	SignIns []Result `json:"sign_ins,omitempty"`
	// Cases are in the suite's order.
	Cases []Result `json:"cases"`
}

// A Result is how one case went, over all its attempts.
type Result struct {
	Name string   `json:"name"`
	File string   `json:"file,omitempty"`
	Line int      `json:"line,omitempty"`
	Tags []string `json:"tags,omitempty"`
	// Digest identifies what the case does and expects.
	Digest string `json:"digest"`

	// Passed reports that the last attempt of every repeat passed. Otherwise
	// Failure says what did not hold, or Error why the case could not be judged.
	Passed  bool   `json:"passed"`
	Failure string `json:"failure,omitempty"`
	Error   string `json:"error,omitempty"`
	// Flaky reports that some attempts passed and some did not.
	Flaky bool `json:"flaky"`
	// Healed reports that an attempt passed after leaving its recording.
	Healed bool `json:"healed"`
	// Change is set by a comparison with a baseline.
	Change report.Change `json:"change,omitempty"`

	// Steps and Seconds are the medians of the attempts, and Usage is their sum.
	Steps    int           `json:"steps"`
	Seconds  float64       `json:"seconds"`
	Usage    turnout.Usage `json:"usage"`
	Attempts []Attempt     `json:"attempts"`
}

// A Course says what an attempt owed to a recording.
type Course string

// The courses of an attempt.
const (
	Fresh    Course = "fresh"    // some of it had no recording
	Replayed Course = "replayed" // it kept to its recording
	Healed   Course = "healed"   // the page had changed, and it found another way
)

// An Attempt is one playing of a case, in a browser context of its own.
type Attempt struct {
	// Repeat counts from 1, and Retry from 0 within each repeat.
	Repeat int `json:"repeat"`
	Retry  int `json:"retry"`

	Passed  bool   `json:"passed"`
	Failure string `json:"failure,omitempty"`
	Error   string `json:"error,omitempty"`
	Course  Course `json:"course"`
	// Difference is how the actions differ from the recording, a line each:
	// "- " before one that was recorded, and "+ " before one that was taken.
	Difference []string `json:"difference,omitempty"`
	// Irreversible reports that such an action was sent, which rules out a retry.
	Irreversible bool `json:"irreversible,omitempty"`

	// Trace has a line for each action and each check.
	Trace  []string `json:"trace"`
	URL    string   `json:"url,omitempty"`
	Answer string   `json:"answer,omitempty"`

	Steps    int           `json:"steps"`
	Seconds  float64       `json:"seconds"`
	Usage    turnout.Usage `json:"usage"`
	Provider string        `json:"provider,omitempty"`
	Model    string        `json:"model,omitempty"`

	// Log and Screenshot are the names of files in [Options.Out]. Only an attempt
	// that did not pass has a screenshot.
	Log        string `json:"log,omitempty"`
	Screenshot string `json:"screenshot,omitempty"`
}
