package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/turnout/turnout/agent/browser"
	"github.com/turnout/turnout/agent/qa"
	"github.com/turnout/turnout/internal/jevenv"
	"github.com/turnout/turnout/internal/textfile"
	"github.com/turnout/turnout/provider"
)

// The reports that a run leaves beside its logs.
const (
	qaReportJSON     = "qa-report.json"
	qaReportMarkdown = "qa-report.md"
	QAReportHTML     = "qa-report.html"
)

// A QASpec names a browser suite, and which of its cases to run.
type QASpec struct {
	Path string
	qa.Selection
	// Baseline is the path of an earlier report to compare with.
	Baseline string
}

// A QA is a browser suite that is ready to run.
type QA struct {
	Suite *qa.Suite
	// Baseline, if set, is what the outcome is compared with.
	Baseline *qa.Report
}

// Load reads every file that the spec names, so the baseline may be a report that the run replaces.
func (s QASpec) Load() (*QA, error) {
	whole, err := qa.Load(s.Path)
	if err != nil {
		return nil, err
	}
	var q QA
	if q.Suite, err = whole.Select(s.Selection); err != nil {
		return nil, err
	}
	if s.Baseline != "" {
		if q.Baseline, err = qa.LoadReport(s.Baseline); err != nil {
			return nil, err
		}
	}
	return &q, nil
}

// Run plays the cases, compares the outcome with the baseline, and saves the
// reports in opts.Out if that is set. A strict run needs no provider. If ctx
// ends, Run returns an error and the report of what was done, which says so.
func (q *QA) Run(ctx context.Context, c *Chromium, p *provider.Provider, opts qa.Options) (*qa.Report, error) {
	if err := q.prepare(c, p, &opts); err != nil {
		return nil, err
	}
	return q.run(ctx, isolatedPages{c}, opts)
}

func (q *QA) run(ctx context.Context, b qa.Browser, opts qa.Options) (*qa.Report, error) {
	report, err := qa.Run(ctx, b, q.Suite, traced(ctx, opts))
	if report == nil {
		return nil, err
	}
	if err != nil && ctx.Err() != nil {
		report.Problems = append(report.Problems, "the run was interrupted before its end")
	}
	if q.Baseline != nil {
		report.Compare(q.Baseline)
	}
	if opts.Out != "" {
		err = errors.Join(err, saveQAReport(report, opts.Out))
	}
	return report, err
}

// prepare completes the options, and finds the faults that would otherwise be every case's.
func (q *QA) prepare(c *Chromium, p *provider.Provider, opts *qa.Options) error {
	if err := cmp.Or(CheckIsolated(c.opts), checkVariables(q.Suite)); err != nil {
		return err
	}
	opts.Getenv = withoutOwnKeys(opts.Getenv)
	if p != nil {
		if err := CheckTyping(p); err != nil {
			return err
		}
		opts.Decider = p
		opts.Writer, _ = p.Writer() // having none is fine
	}
	if err := makeOut(opts.Out); err != nil || len(q.Suite.Cases) == 0 {
		return err
	}
	_, err := c.browser()
	return err
}

func makeOut(dir string) error {
	if dir == "" {
		return nil
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return fmt.Errorf("the folder for logs and reports: %w", err)
	}
	return nil
}

// CheckIsolated refuses a browser in which a suite's cases would share cookies.
func CheckIsolated(opts browser.Options) error {
	if opts.Attach != "" || opts.ProfileDir != "" || new(jevenv.Env).Get("PROFILE_DIR") != "" {
		return errors.New("a suite cannot use an attached browser or a kept profile, where its cases would share cookies; " +
			"drop --attach, --profile and JEV_PROFILE_DIR, and sign in with a role")
	}
	return nil
}

// isolatedPages is a [qa.Browser] that outlives a crash of Chromium.
type isolatedPages struct{ *Chromium }

func (c isolatedPages) Open(ctx context.Context, url string, opts browser.PageOptions) (*browser.Page, error) {
	b, err := c.browser()
	if err != nil {
		return nil, err
	}
	return b.Open(ctx, url, opts)
}

func saveQAReport(r *qa.Report, dir string) error {
	save := func(name string, text []byte, err error) error {
		if err != nil {
			return err
		}
		return textfile.Write(filepath.Join(dir, name), text)
	}
	json, jsonErr := r.JSON()
	html, htmlErr := r.HTML(dir)
	return errors.Join(save(qaReportJSON, json, jsonErr), save(qaReportMarkdown, r.Markdown(), nil), save(QAReportHTML, html, htmlErr))
}
