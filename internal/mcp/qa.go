package mcp

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/agent/qa"
	"github.com/turnout/turnout/internal/app"
)

type qaArgs struct {
	Suite   string   `json:"suite" jsonschema:"The suite file's path, in the server's flow folder."`
	Name    string   `json:"name,omitempty" jsonschema:"Run only cases whose name contains this."`
	Tags    []string `json:"tags,omitempty" jsonschema:"Run only cases with one of these."`
	BaseURL string   `json:"base_url,omitempty" jsonschema:"The site to test, in place of the suite's."`
	Strict  bool     `json:"strict,omitempty" jsonschema:"Fail a case that has no recording or leaves it, and write no recording."`
}

// A qaSummary is as much of a report as a model needs to mend a site or its suite.
type qaSummary struct {
	Success bool `json:"success"`
	qa.Totals
	Usage    turnout.Usage `json:"usage"`
	Problems []string      `json:"problems,omitempty"`
	Notable  []notableCase `json:"first_failed_or_healed"`
}

type notableCase struct {
	Name       string   `json:"name"`
	Line       int      `json:"line,omitempty"`
	Status     string   `json:"status"`
	Why        string   `json:"why,omitempty"`
	URL        string   `json:"url,omitempty"`
	Trace      string   `json:"trace,omitempty"`
	Difference []string `json:"difference,omitempty"`
}

func (s *Server) runSuite(ctx context.Context, call *sdk.CallToolRequest, in qaArgs) (*sdk.CallToolResult, error) {
	path, err := s.suiteFile(in.Suite)
	if err != nil {
		return nil, err
	}
	loaded, err := app.QASpec{Path: path, Selection: qa.Selection{Tags: in.Tags, Name: in.Name}}.Load()
	if err != nil {
		return nil, err
	}
	tell := progress(ctx, call)
	opts := qa.Options{BaseURL: in.BaseURL, OnAttempt: func(name string, _ qa.Attempt, _ bool) { tell(name, len(loaded.Suite.Cases)) }}
	if in.Strict {
		opts.Mode = qa.Strict
	}
	if opts.Getenv, err = s.confine(loaded.Suite); err != nil {
		return nil, err
	}
	report, err := loaded.Run(ctx, s.chromium, s.provider, opts)
	if err != nil {
		return nil, err
	}
	run := report.Summary()
	summary := qaSummary{Success: run.OK(), Totals: report.Totals, Usage: report.Usage, Problems: report.Problems, Notable: []notableCase{}}
	for _, c := range run.Rows() {
		if c.Notable() && len(summary.Notable) < shownFailures {
			summary.Notable = append(summary.Notable, notableCase{
				Name: c.Name, Line: c.Line, Status: c.Status(), Why: c.Why(), URL: c.URL, Trace: c.Trace, Difference: c.Difference,
			})
		}
	}
	return jsonResult(summary)
}

// suiteFile returns the real path of a suite, whose recordings must be in reach too.
func (s *Server) suiteFile(name string) (string, error) {
	paths, err := s.flowFolder().files(name)
	if err != nil {
		return "", err
	}
	if !slices.Contains([]string{".yaml", ".yml", ".json", ".jsonl"}, strings.ToLower(filepath.Ext(paths[0]))) {
		return "", fmt.Errorf("%s is not YAML, JSON or JSON Lines", paths[0])
	}
	return paths[0], filepath.WalkDir(qa.RecordingsDir(paths[0]), func(path string, entry fs.DirEntry, err error) error {
		if errors.Is(err, os.ErrNotExist) {
			return nil
		}
		if err == nil && !entry.IsDir() && !entry.Type().IsRegular() {
			return fmt.Errorf("%s is a link, and may lead out of the server's --flow-dir", path)
		}
		return err
	})
}

// confine holds a suite, which the caller may have written, to what the server
// lets callers do. It returns the only environment that the suite may see: the
// server's secrets, under names that no fact can guess.
func (s *Server) confine(suite *qa.Suite) (getenv func(string) string, err error) {
	variables := map[string]string{}
	lend := func(secrets []qa.Secret) {
		for i, wanted := range secrets {
			at := slices.IndexFunc(s.Secrets, func(given agent.Secret) bool { return given.Name == wanted.Name })
			if at < 0 {
				err = cmp.Or(err, fmt.Errorf("the suite needs a secret that the server lacks; start it with --secret %s=ENV_VAR@ORIGIN", wanted.Name))
				continue
			}
			secrets[i].Env, secrets[i].Origin = "SECRET_"+rand.Text(), s.Secrets[at].Origin
			variables[secrets[i].Env] = s.Secrets[at].Value
		}
	}
	for _, role := range suite.Roles {
		if slices.ContainsFunc(suite.Cases, func(c qa.Case) bool { return c.Role == role.Name }) {
			lend(role.Secrets)
		}
	}
	lend(suite.Secrets)
	err = cmp.Or(err, s.permit("the suite", suite.Settings, suite.Path))
	for _, c := range suite.Cases {
		lend(c.Secrets)
		err = cmp.Or(err, s.permit(fmt.Sprintf("the case %q", c.Name), c.Settings, suite.Path))
	}
	return func(name string) string { return variables[name] }, err
}

// permit refuses settings that upload or change more than the server allows.
func (s *Server) permit(whose string, settings qa.Settings, suitePath string) error {
	for _, name := range settings.Files {
		if _, err := s.uploadFolder().files(filepath.Join(filepath.Dir(suitePath), name)); err != nil {
			return fmt.Errorf("%s uploads a file: %w", whose, err)
		}
	}
	if s.Irreversible != agent.Allow && (settings.Irreversible == agent.Allow || len(settings.Setup)+len(settings.Cleanup) > 0) {
		return fmt.Errorf("%s sends requests or allows irreversible actions; run it with `turnout qa`, or start the server with --irreversible allow", whose)
	}
	return nil
}
