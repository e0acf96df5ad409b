package app

import (
	"github.com/turnout/turnout/agent"
)

// An Outcome is how a job went. Its JSON has every field of jev-browser's result.
type Outcome struct {
	Status  agent.Status `json:"status"`
	Success bool         `json:"success"`
	// Reason says why the job fell short, and Error repeats it for a fault.
	Reason     string      `json:"reason,omitempty"`
	Error      string      `json:"error,omitempty"`
	Candidates []string    `json:"candidates,omitempty"`
	Unmet      []string    `json:"unmet,omitempty"`
	Refused    *agent.Risk `json:"refused,omitempty"`
	// Approval, in a session, is what lets the refused action through.
	Approval string `json:"approval,omitempty"`

	Answer    string        `json:"answer"`
	Values    []agent.Value `json:"values"`
	Downloads []string      `json:"downloads,omitempty"`

	FinalURL           string      `json:"final_url"`
	FinalTitle         string      `json:"final_title"`
	Format             string      `json:"format,omitempty"`
	MaxChars           int         `json:"max_chars,omitempty"`
	Page               *Page       `json:"page"`
	ExtractionProblems []string    `json:"extraction_problems,omitempty"`
	BotProtection      *agent.Wall `json:"bot_protection,omitempty"`
	PasswordFilled     bool        `json:"password_filled,omitempty"`
	ScreenshotPath     string      `json:"screenshot_path,omitempty"`
	// VideoPath is always null.
	VideoPath *string `json:"video_path"`

	Steps          []Step         `json:"steps"`
	Console        []ConsoleEvent `json:"console_events"`
	ConsoleDropped int            `json:"console_events_dropped"`

	Usage     Usage  `json:"usage"`
	ElapsedMS int64  `json:"elapsed_ms"`
	Provider  string `json:"provider"`
	Model     string `json:"model"`
	// JevProvider and JudgmentProvider are Provider, as jev-browser names it.
	JevProvider      string  `json:"jev_provider"`
	JudgmentProvider string  `json:"judgment_provider"`
	TypingProvider   *string `json:"typing_provider"`
	TypingModel      *string `json:"typing_model"`
	// Degraded reports that the typing model failed, as Warnings tell.
	Degraded bool      `json:"degraded"`
	Warnings []Warning `json:"warnings"`

	// View is the last that was observed, and Screenshot a JPEG of it.
	View       agent.View `json:"-"`
	Screenshot []byte     `json:"-"`
}

// A Step is one action of a run, or its decision to stop.
type Step struct {
	Number   int    `json:"step"`
	AtMS     int64  `json:"t_ms"`
	URL      string `json:"url"`
	Proposed string `json:"proposed_action"`
	// Executed is null if nothing was sent.
	Executed *string `json:"executed_action"`
	Detail   string  `json:"detail"`
	Outcome  string  `json:"outcome"`
	agent.Judgement
	Worked       bool   `json:"worked"`
	Irreversible bool   `json:"irreversible,omitempty"`
	Undone       bool   `json:"undone,omitempty"`
	Mistake      string `json:"recovery_reason,omitempty"`
	Problem      string `json:"action_error,omitempty"`
}

// A ConsoleEvent is a fault that a page reported, with the step that it followed.
type ConsoleEvent struct {
	Step int    `json:"step"`
	Type string `json:"type"`
	Text string `json:"text"`
	Page string `json:"page"`
}

// Usage is what a job took. The first two count decisions, and Calls the typing model's too.
type Usage struct {
	JevCalls      int     `json:"jev_calls"`
	JudgmentCalls int     `json:"judgment_calls"`
	Calls         int     `json:"calls"`
	InputTokens   int     `json:"input_tokens"`
	OutputTokens  int     `json:"output_tokens"`
	CostUSD       float64 `json:"est_cost_usd"`
}

// A Warning is a failure of the typing model.
type Warning struct {
	Code     string `json:"code"`
	Step     int    `json:"step"`
	Message  string `json:"message"`
	Provider string `json:"provider"`
	Model    string `json:"model"`
}

// Failure returns the outcome of a job that err kept from starting.
func Failure(err error) *Outcome {
	return &Outcome{
		Status: agent.Errored, Reason: err.Error(), Error: err.Error(),
		Values: []agent.Value{}, Steps: []Step{}, Console: []ConsoleEvent{}, Warnings: []Warning{},
	}
}
