package mcp

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"time"

	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/internal/app"
)

// navigateArgs are jev-browser's, with its bounds and defaults, and then ours.
type navigateArgs struct {
	Task        string  `json:"task" jsonschema:"What to do, in plain language. Never put a password here."`
	StartURL    string  `json:"start_url" jsonschema:"The http(s) address to start at. A session that is there already carries on."`
	MaxSteps    int     `json:"max_steps,omitempty"`
	MaxSeconds  float64 `json:"max_seconds,omitempty"`
	AllowTyping bool    `json:"allow_typing,omitempty"`
	Format      string  `json:"format,omitempty" jsonschema:"Of the final page."`
	MaxChars    int     `json:"max_chars,omitempty" jsonschema:"Of the final page: by default 8000 of text, 16000 of markdown or aria."`
	Screenshot  string  `json:"screenshot,omitempty"`
	credentialArgs

	Session string `json:"session,omitempty" jsonschema:"Keep the page and sign-in under this name. Without it the call has a fresh context."`
	givenArgs
	ExpectURL    []string `json:"expect_url,omitempty" jsonschema:"Succeed only if the final address contains each."`
	ExpectAnswer []string `json:"expect_answer,omitempty" jsonschema:"Succeed only if the answer contains each."`
}

func (navigateArgs) refine(schema *jsonschema.Schema) {
	p := schema.Properties
	schema.AdditionalProperties = nil // jev-browser drops keys that it does not know
	p["task"].MinLength = new(1)
	between(p["max_steps"], 1, 100)
	between(p["max_seconds"], 10, 600)
	between(p["max_chars"], 100, 1_000_000)
	p["max_steps"].Default, p["max_seconds"].Default, p["allow_typing"].Default = json.RawMessage("24"), json.RawMessage("180"), json.RawMessage("true")
	oneOf(p["format"], app.Formats...)
	oneOf(p["screenshot"], "final", "none")
	credentialArgs{}.refine(schema)
}

// givenArgs are what any task may be given.
type givenArgs struct {
	Facts      map[string]string `json:"facts,omitempty" jsonschema:"Values that may be typed, by name."`
	Files      []string          `json:"files,omitempty" jsonschema:"Files that may be uploaded, in the server's upload folder."`
	ExpectText []string          `json:"expect_text,omitempty" jsonschema:"Succeed only if the page then shows each."`
}

func (s *Server) job(goal string, given givenArgs) (job app.Job, err error) {
	job.Task.Goal, job.Expect.Text = goal, given.ExpectText
	for _, name := range slices.Sorted(maps.Keys(given.Facts)) {
		job.Task.Facts = append(job.Task.Facts, agent.Fact{Name: name, Value: given.Facts[name]})
	}
	job.Task.Files, err = s.uploadFolder().files(given.Files...)
	return job, err
}

func (s *Server) navigate(ctx context.Context, call *sdk.CallToolRequest, in navigateArgs) (*sdk.CallToolResult, error) {
	job, err := s.job(in.Task, in.givenArgs)
	if err != nil {
		return nil, err
	}
	job.Expect.URL, job.Expect.Answer = in.ExpectURL, in.ExpectAnswer
	job.Format, job.MaxChars, job.Screenshot = in.Format, in.MaxChars, in.Screenshot == "final"
	job.Options = s.runOptions(ctx, call)
	job.Options.MaxSteps, job.Options.MaxTime = in.MaxSteps, time.Duration(in.MaxSeconds*float64(time.Second))
	job.Options.NoTyping = !in.AllowTyping
	if err := app.CheckTyping(s.provider); err != nil && in.AllowTyping {
		return nil, err
	}
	if err := job.Check(); err != nil {
		return nil, err
	}
	visit, err := s.visit(in.StartURL, in.credentialArgs)
	if err != nil {
		return nil, err
	}

	var outcome *app.Outcome
	if in.Session == "" {
		outcome, err = s.runAlone(ctx, visit, job)
	} else {
		outcome, err = s.runInSession(ctx, in.Session, visit, job)
	}
	if outcome == nil {
		outcome = app.Failure(err)
	}
	result, err := jsonResult(outcome)
	result.IsError = outcome.Status == agent.Errored
	if outcome.Screenshot != nil {
		result.Content = append(result.Content, jpeg(outcome.Screenshot))
	}
	return result, err
}

func (s *Server) runAlone(ctx context.Context, visit app.Visit, job app.Job) (*app.Outcome, error) {
	tab, err := s.chromium.Open(ctx, visit)
	if err != nil {
		return nil, err
	}
	defer tab.Close()
	job.Task.Secrets = visit.Secrets
	return tab.Run(ctx, s.provider, job)
}

func (s *Server) runInSession(ctx context.Context, name string, visit app.Visit, job app.Job) (outcome *app.Outcome, err error) {
	err = s.sessions.Visit(ctx, name, visit, func(session *app.Session, isNew bool) error {
		view, err := session.Observe(ctx)
		if err != nil {
			return err
		}
		if !isNew && view.URL != visit.URL {
			if outcome, err = session.Go(ctx, s.provider, visit.URL, job.Options); err != nil || !outcome.Success {
				return err
			}
		}
		outcome, err = session.Run(ctx, s.provider, job)
		return err
	})
	return outcome, err
}
