package mcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/turnout/turnout/internal/app"
)

const (
	maxSessionName = 64
	// maxChars is the most of a page that any call returns.
	maxChars = 1_000_000
	// tableChars holds about a thousand rows.
	tableChars = 50_000
)

type sessionArgs struct {
	Session string `json:"session" jsonschema:"The session's name."`
}

// inSession calls use with its turn at a session.
func (s *Server) inSession(ctx context.Context, name string, use func(*app.Session) (*sdk.CallToolResult, error)) (result *sdk.CallToolResult, err error) {
	err = s.sessions.With(ctx, name, func(session *app.Session) error {
		result, err = use(session)
		return err
	})
	return result, err
}

type openArgs struct {
	Session string `json:"session" jsonschema:"A name of your choosing, new or in use."`
	URL     string `json:"url"`
	Find    string `json:"find,omitempty" jsonschema:"Words to rank the options by."`
	credentialArgs
}

func (s *Server) open(ctx context.Context, call *sdk.CallToolRequest, in openArgs) (result *sdk.CallToolResult, _ error) {
	visit, err := s.visit(in.URL, in.credentialArgs)
	if err != nil {
		return nil, err
	}
	err = s.sessions.Visit(ctx, in.Session, visit, func(session *app.Session, isNew bool) error {
		before, err := session.Observe(ctx)
		if err != nil {
			return err
		}
		view := before
		if !isNew {
			outcome, err := session.Go(ctx, s.provider, in.URL, s.runOptions(ctx, call))
			if err != nil {
				return err
			}
			if view = outcome.View; !outcome.Success && (view.URL != in.URL || outcome.Refused != nil) {
				result = describeOutcome(before, outcome, in.Find)
				return nil
			}
		}
		var r reply
		r.page(view, in.Find)
		result = r.result()
		return nil
	})
	return result, err
}

type actArgs struct {
	sessionArgs
	Do     string  `json:"do,omitempty" jsonschema:"One step or several, spelled out: type Ada into Name, then click Save."`
	Option string  `json:"option,omitempty" jsonschema:"Or the ID of an offered option."`
	Value  *string `json:"value,omitempty" jsonschema:"The option's text, choice or key; for a drag, a direction or the option to drop on."`
	Secret string  `json:"secret,omitempty" jsonschema:"Or the name of a secret of the session's, for the option to type."`
	givenArgs
}

func (s *Server) act(ctx context.Context, call *sdk.CallToolRequest, in actArgs) (*sdk.CallToolResult, error) {
	if (in.Do == "") == (in.Option == "") || in.Do != "" && (in.Value != nil || in.Secret != "") {
		return nil, errors.New("give either do, or option with its value or secret")
	}
	job, err := s.job(in.Do, in.givenArgs)
	if err != nil {
		return nil, err
	}
	job.Policy, job.Options = "steps", s.runOptions(ctx, call)
	return s.inSession(ctx, in.Session, func(session *app.Session) (*sdk.CallToolResult, error) {
		before, err := session.Observe(ctx)
		if err != nil {
			return nil, err
		}
		if in.Option != "" {
			pick := app.Pick{Option: in.Option, Value: in.Value, Secret: in.Secret, File: cmp.Or(job.Task.Files...)}
			if job.Task, job.Actions, err = pick.In(before); err != nil {
				return nil, err
			}
		}
		outcome, err := session.Run(ctx, s.provider, job)
		if err != nil && len(outcome.Steps) == 0 {
			return nil, err
		}
		return describeOutcome(before, outcome, ""), nil
	})
}

type approveArgs struct {
	sessionArgs
	Approval string `json:"approval" jsonschema:"The code that came with the action."`
}

func (s *Server) approve(ctx context.Context, call *sdk.CallToolRequest, in approveArgs) (*sdk.CallToolResult, error) {
	return s.inSession(ctx, in.Session, func(session *app.Session) (*sdk.CallToolResult, error) {
		before, err := session.Observe(ctx)
		if err != nil {
			return nil, err
		}
		outcome, err := session.Approve(ctx, s.provider, in.Approval, s.runOptions(ctx, call))
		if outcome == nil {
			return nil, err
		}
		return describeOutcome(before, outcome, ""), nil
	})
}

type optionsArgs struct {
	sessionArgs
	Find   string `json:"find,omitempty" jsonschema:"Words to rank them by."`
	Offset int    `json:"offset,omitempty" jsonschema:"How many to skip."`
}

func (optionsArgs) refine(schema *jsonschema.Schema) { schema.Properties["offset"].Minimum = new(0.0) }

func (s *Server) options(ctx context.Context, _ *sdk.CallToolRequest, in optionsArgs) (*sdk.CallToolResult, error) {
	return s.inSession(ctx, in.Session, func(session *app.Session) (*sdk.CallToolResult, error) {
		view, err := session.Observe(ctx)
		if err != nil {
			return nil, err
		}
		var r reply
		r.place(view)
		choices := app.Choices(view, in.Find)
		if more := r.options("Options:", choices[min(in.Offset, len(choices)):], listedOptions); more > 0 {
			r.line("… %d more, from offset %d", more, in.Offset+listedOptions)
		}
		return r.result(), nil
	})
}

type readArgs struct {
	sessionArgs
	Format   string `json:"format,omitempty" jsonschema:"csv and json read a table or list; the others, the page."`
	Table    string `json:"table,omitempty" jsonschema:"Which table: words that describe it, or its read option."`
	Offset   int    `json:"offset,omitempty" jsonschema:"Characters to skip."`
	MaxChars int    `json:"max_chars,omitempty"`
}

func (readArgs) refine(schema *jsonschema.Schema) {
	oneOf(schema.Properties["format"], slices.Concat(app.Formats, app.TableFormats)...)
	schema.Properties["offset"].Minimum = new(0.0)
	between(schema.Properties["max_chars"], 1, maxChars)
}

func (s *Server) read(ctx context.Context, _ *sdk.CallToolRequest, in readArgs) (*sdk.CallToolResult, error) {
	return s.inSession(ctx, in.Session, func(session *app.Session) (*sdk.CallToolResult, error) {
		if in.Table != "" || slices.Contains(app.TableFormats, in.Format) {
			return s.readTable(ctx, session, in)
		}
		limit := min(app.DefaultMaxChars(in.Format), tableChars)
		page, err := session.Content(ctx, in.Format, in.Offset, cmp.Or(in.MaxChars, limit))
		if err != nil {
			return nil, err
		}
		return excerptResult(page, in.Offset), nil
	})
}

// readTable answers with the table alone, and then with which table that was.
func (s *Server) readTable(ctx context.Context, session *app.Session, in readArgs) (*sdk.CallToolResult, error) {
	value, err := session.ReadTable(ctx, s.provider, in.Table)
	if err != nil {
		return nil, err
	}
	text, err := app.FormatTable(*value.Table, in.Format)
	if err != nil {
		return nil, err
	}
	about := fmt.Sprintf("%d rows of %s", len(value.Table.Rows), value.Context)
	if value.Table.Truncated {
		about += ", which goes on past them"
	}
	result := excerptResult(app.Excerpt(text, in.Offset, cmp.Or(in.MaxChars, tableChars)), in.Offset)
	result.Content = append(result.Content, &sdk.TextContent{Text: about})
	return result, nil
}

func (s *Server) screenshot(ctx context.Context, _ *sdk.CallToolRequest, in sessionArgs) (*sdk.CallToolResult, error) {
	return s.inSession(ctx, in.Session, func(session *app.Session) (*sdk.CallToolResult, error) {
		image, err := session.Screenshot(ctx)
		return &sdk.CallToolResult{Content: []sdk.Content{jpeg(image)}}, err
	})
}

func (s *Server) close(ctx context.Context, _ *sdk.CallToolRequest, in sessionArgs) (*sdk.CallToolResult, error) {
	return textResult("Closed."), s.sessions.Close(ctx, in.Session)
}
