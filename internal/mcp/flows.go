package mcp

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/flow/suite"
	"github.com/turnout/turnout/internal/app"
)

const (
	// maxMessages is as many as a conversation remembers.
	maxMessages = 100
	// shownFailures are enough to work on before the next run.
	shownFailures = 10
)

type flowArgs struct {
	Flow string `json:"flow" jsonschema:"The flow file's path, in the server's flow folder."`
}

// flowFiles returns the real paths of a flow and of files of cases. By default
// those are beside the flow, and must be in reach too.
func (s *Server) flowFiles(flowPath string, cases ...string) (string, []string, error) {
	reach := s.flowFolder()
	paths, err := reach.files(append([]string{flowPath}, cases...)...)
	if err != nil {
		return "", nil, err
	}
	for _, path := range paths {
		if !slices.Contains([]string{".yaml", ".yml", ".json", ".csv", ".tsv"}, strings.ToLower(filepath.Ext(path))) {
			return "", nil, fmt.Errorf("%s is not YAML, JSON, CSV or TSV", path)
		}
	}
	if beside, err := filepath.EvalSymlinks(suite.Beside(paths[0])); err == nil {
		if _, ok := reach.resolve(beside); !ok {
			return "", nil, fmt.Errorf("%s leads out of the server's --flow-dir", suite.Beside(paths[0]))
		}
	}
	return paths[0], paths[1:], nil
}

func (s *Server) checkFlow(_ context.Context, _ *sdk.CallToolRequest, in flowArgs) (*sdk.CallToolResult, error) {
	path, _, err := s.flowFiles(in.Flow)
	if err != nil {
		return nil, err
	}
	checkup, err := app.CheckFlow(path)
	if err != nil {
		return nil, err
	}
	return jsonResult(checkup)
}

type chatArgs struct {
	flowArgs
	Messages []string       `json:"messages" jsonschema:"What the user says, turn by turn. '/event NAME JSON' sends an event, and '/wait 30s' lets time pass."`
	State    string         `json:"state,omitempty" jsonschema:"The state to start in, if not the initial one."`
	Data     map[string]any `json:"data,omitempty" jsonschema:"What the application supplies at the start."`
}

func (chatArgs) refine(schema *jsonschema.Schema) {
	schema.Properties["messages"].MaxItems = new(maxMessages)
}

func (s *Server) chat(ctx context.Context, _ *sdk.CallToolRequest, in chatArgs) (*sdk.CallToolResult, error) {
	path, _, err := s.flowFiles(in.Flow)
	if err != nil {
		return nil, err
	}
	spec := app.ChatSpec{FlowSpec: app.FlowSpec{Path: path}, State: in.State, Data: in.Data}
	f, err := spec.Load()
	if err != nil {
		return nil, err
	}
	chat, err := app.NewChat(ctx, f, s.provider, spec)
	if err != nil {
		return nil, err
	}
	var r reply
	r.said(chat.Opening)
	for i, message := range in.Messages {
		if chat.Conversation().Done {
			r.line("The conversation ended, with %d of the messages not sent.", len(in.Messages)-i)
			break
		}
		turns, err := chat.Say(ctx, message)
		if err != nil {
			return nil, err
		}
		turn := suite.Join(turns)
		summary := turn.Summary()
		if turn.Provider != "" {
			summary += fmt.Sprintf(" [%s %s]", turn.Provider, turn.Model)
		}
		r.line("> %s\n  %s", message, summary)
		r.said(turn)
	}
	return r.result(), nil
}

func (r *reply) said(turn flow.Turn) {
	for _, effect := range suite.Effects(turn) {
		r.line("  %s", effect)
	}
	r.line("%s", turn.Reply)
}

type testArgs struct {
	flowArgs
	Cases     []string `json:"cases,omitempty" jsonschema:"Files of cases; by default, the one beside the flow."`
	Name      string   `json:"name,omitempty" jsonschema:"Run only cases whose name contains this."`
	Tags      []string `json:"tags,omitempty" jsonschema:"Run only cases with one of these."`
	Threshold *float64 `json:"threshold,omitempty" jsonschema:"The confidence to move at, in place of the flow's."`
}

// A testSummary is as much of a report as a model needs to mend a flow.
type testSummary struct {
	suite.Totals
	DecidedBy []suite.Share  `json:"decided_by"`
	Coverage  suite.Coverage `json:"coverage"`
	Failures  []failedCase   `json:"first_failures"`
}

type failedCase struct {
	Name  string   `json:"name"`
	Line  int      `json:"line,omitempty"`
	Why   []string `json:"why,omitempty"`
	Error string   `json:"error,omitempty"`
	Trace string   `json:"trace"`
}

func (s *Server) testFlow(ctx context.Context, call *sdk.CallToolRequest, in testArgs) (*sdk.CallToolResult, error) {
	path, cases, err := s.flowFiles(in.Flow, in.Cases...)
	if err != nil {
		return nil, err
	}
	loaded, err := app.SuiteSpec{FlowSpec: app.FlowSpec{Path: path, Threshold: in.Threshold}, Files: cases, Tags: in.Tags, Name: in.Name}.Load()
	if err != nil {
		return nil, err
	}
	tell := progress(ctx, call)
	report, err := loaded.Run(ctx, s.provider, suite.Options{Progress: func(_, total int) { tell("", total) }})
	if err != nil {
		return nil, err
	}
	summary := testSummary{Totals: report.Totals, DecidedBy: report.DecidedBy, Coverage: report.Coverage, Failures: []failedCase{}}
	for _, c := range report.Cases {
		if !c.Passed && len(summary.Failures) < shownFailures {
			summary.Failures = append(summary.Failures, failedCase{Name: c.Name, Line: c.Line, Why: c.Failures, Error: c.Error, Trace: c.Trace()})
		}
	}
	return jsonResult(summary)
}
