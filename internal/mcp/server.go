// Package mcp is the door for coding agents: a Model Context Protocol server,
// on standard input and output or over HTTP.
//
// A caller is a model, which pages can talk into things. So it names secrets
// and files, and only those that whoever started the server has put in reach.
package mcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/internal/app"
	"github.com/turnout/turnout/internal/jevenv"
	"github.com/turnout/turnout/provider"
)

// defaultConcurrency is jev-browser's: each call may hold a page.
const defaultConcurrency = 4

// Options adjust a server. What they leave at zero comes from jev-browser's
// variables, or from a default.
type Options struct {
	Version string
	// Irreversible is Ask by default: a session hands the action back for approval.
	Irreversible agent.Permission
	// Secrets are those that a caller may name. Each has its origin.
	Secrets []agent.Secret
	// FlowDir and UploadDir hold all the files that a caller may name. Either may be empty.
	FlowDir, UploadDir string
	DownloadDir        string

	Concurrency int
	MaxSessions int
	SessionIdle time.Duration
}

// A Server serves the tools. Its sessions are shared by all its clients.
type Server struct {
	Options
	sdk      *sdk.Server
	provider *provider.Provider
	chromium *app.Chromium
	sessions *app.Sessions
	handoff  handoff

	life     context.Context
	busy     chan struct{} // has an item for each call under way
	requests requests
	// The navigating tool has two names, of which one is listed.
	listed, unlisted string
}

// New returns a server whose calls end when ctx does.
func New(ctx context.Context, p *provider.Provider, chromium *app.Chromium, opts Options) (*Server, error) {
	var jev jevenv.Env
	s := &Server{Options: opts, provider: p, chromium: chromium, life: ctx, handoff: newHandoff(&jev)}
	s.listed, s.unlisted = "jev_navigate", "discern_navigate"
	switch names := strings.ToLower(jev.Get("TOOL_NAMES")); names {
	case "discern":
		s.listed, s.unlisted = s.unlisted, s.listed
	case "", "jev":
	default:
		return nil, fmt.Errorf("DISCERN_TOOL_NAMES is %q; use jev or discern", names)
	}
	if setting := jev.Get("BROWSER_MAX_CONCURRENCY"); setting != "" && s.Concurrency == 0 {
		if s.Concurrency, _ = strconv.Atoi(setting); s.Concurrency < 1 {
			return nil, fmt.Errorf("JEV_BROWSER_MAX_CONCURRENCY is %q; write a whole number above 0", setting)
		}
	}
	if err := jev.Err(); err != nil {
		return nil, err
	}
	s.Irreversible = cmp.Or(s.Irreversible, agent.Ask)
	s.busy = make(chan struct{}, cmp.Or(s.Concurrency, defaultConcurrency))
	s.sessions = app.NewSessions(chromium, cmp.Or(s.MaxSessions, app.DefaultMaxSessions), cmp.Or(s.SessionIdle, app.DefaultSessionIdle))

	s.sdk = sdk.NewServer(&sdk.Implementation{Name: "turnout", Version: opts.Version}, &sdk.ServerOptions{
		Instructions: instructions,
		Capabilities: &sdk.ServerCapabilities{Tools: &sdk.ToolCapabilities{}}, // the list never changes
	})
	s.sdk.AddReceivingMiddleware(s.admit)
	s.addTools()
	return s, nil
}

// ServeStdio serves one client until it closes the input, or the server's context ends.
func (s *Server) ServeStdio() error {
	err := s.sdk.Run(s.life, &sdk.StdioTransport{})
	if s.life.Err() != nil || errors.Is(err, io.EOF) {
		err = nil
	}
	return err
}

// admit gives a call its turn, and ends it with the server or with its HTTP request.
func (s *Server) admit(next sdk.MethodHandler) sdk.MethodHandler {
	return func(ctx context.Context, method string, req sdk.Request) (sdk.Result, error) {
		call, ok := req.(*sdk.CallToolRequest)
		if !ok || call.Params == nil {
			return next(ctx, method, req)
		}
		if call.Params.Name == s.unlisted {
			call.Params.Name = s.listed
		}
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		defer context.AfterFunc(s.life, cancel)()
		if call.Extra != nil {
			defer context.AfterFunc(s.requests.context(call.Extra.Header), cancel)()
		}
		select {
		case s.busy <- struct{}{}:
			defer func() { <-s.busy }()
			return next(ctx, method, req)
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// progress returns a function that tells the caller how a call is going, if it asked.
func progress(ctx context.Context, call *sdk.CallToolRequest) func(message string, total int) {
	token, done := call.Params.GetProgressToken(), 0
	return func(message string, total int) {
		if done++; token != nil {
			params := &sdk.ProgressNotificationParams{ProgressToken: token, Progress: float64(done), Total: float64(total), Message: message}
			_ = call.Session.NotifyProgress(ctx, params) // a caller that has gone cancels the call
		}
	}
}

// runOptions are those of any run that a call makes.
func (s *Server) runOptions(ctx context.Context, call *sdk.CallToolRequest) agent.Options {
	tell := progress(ctx, call)
	return agent.Options{Irreversible: s.Irreversible, OnEvent: func(e agent.Event) {
		if e.Kind == agent.EventVerify || e.Kind == agent.EventUndo {
			tell(e.Outcome.String(), 0)
		}
	}}
}
