package cli

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/spf13/cobra"

	"github.com/turnout/turnout/flow/suite"
	"github.com/turnout/turnout/internal/app"
	"github.com/turnout/turnout/provider"
)

// A testRun is the `flow test` command. Its file cannot be called flow_test.go.
type testRun struct {
	spec    app.SuiteSpec
	opts    suite.Options
	decider providerFlags
	workers workerFlags

	out, junit, markdown, html string

	verbose     bool
	minPassRate float64
	allowKnown  bool
}

func flowTestCommand() *cobra.Command {
	var t testRun
	cmd := &cobra.Command{
		Use:   "test FLOW [CASES]...",
		Short: "Run a flow's cases and report what passed",
		Long: "Run a flow's cases. CASES are YAML or JSON suites, or tables of messages and labels;\n" +
			"by default, the file beside the flow: support.test.yaml for support.yaml.",
		Example: "  turnout flow test support.yaml --out before.json\n  turnout flow test support.yaml --baseline before.json",
		Args:    arguments(1, math.MaxInt),
		RunE:    t.run,
	}
	flags := cmd.Flags()
	flags.StringVar(&t.spec.Baseline, "baseline", "", "label regressions and fixes against an earlier `REPORT`")
	flags.StringVar(&t.out, "out", "", "save the report as JSON in `FILE`")
	flags.StringVar(&t.junit, "junit", "", "save the report as JUnit XML in `FILE`")
	flags.StringVar(&t.markdown, "markdown", "", "save the report as Markdown in `FILE`, for a pull request or a job's summary")
	flags.StringVar(&t.html, "html", "", "save the report as one page of HTML in `FILE`")
	flags.BoolVarP(&t.verbose, "verbose", "v", false, "list every case, trace and gap")
	flags.Float64Var(&t.minPassRate, "min-pass-rate", 1, "succeed if this `SHARE` of the cases passes, from 0 to 1")
	flags.BoolVar(&t.allowKnown, "allow-known-failures", false, "succeed if the only failures also failed in the baseline")
	registerFlowFlags(cmd, &t.spec.FlowSpec)
	registerSuiteFlags(cmd, &t.spec, &t.opts)
	t.decider.register(cmd)
	t.workers.register(cmd)
	return cmd
}

func (t *testRun) run(cmd *cobra.Command, args []string) error {
	if !(t.minPassRate >= 0 && t.minPassRate <= 1) {
		return fmt.Errorf("--min-pass-rate is %v; it must be from 0 to 1, such as 0.9", t.minPassRate)
	}
	if t.allowKnown && t.spec.Baseline == "" {
		return errors.New("--allow-known-failures needs --baseline, to know them from")
	}
	t.spec.Path, t.spec.Files = args[0], args[1:]
	inputs := append([]string{suite.Beside(t.spec.Path), t.decider.Record, t.decider.Replay}, args...)
	if err := checkReportPaths(inputs, t.out, t.junit, t.markdown, t.html); err != nil {
		return err
	}
	loaded, err := t.spec.Load()
	if err != nil {
		return err
	}
	t.opts.Progress = progress(cmd, len(loaded.Cases))
	finish := func(report *suite.Report, err error) error {
		if err != nil {
			return err
		}
		if err := present(cmd, report, func(p page, r *suite.Report) { showReport(p, r, t.verbose) }); err != nil {
			return err
		}
		if err := t.save(report); err != nil {
			return err
		}
		return t.verdict(report)
	}
	if t.workers.wanted(cmd, t.decider, &t.opts.Concurrency, app.DefaultTasksOut) {
		return finish(t.workers.RunSuite(cmd.Context(), loaded, t.opts))
	}
	return t.decider.with(cmd, func(p *provider.Provider) error { return finish(loaded.Run(cmd.Context(), p, t.opts)) })
}

func (t *testRun) save(report *suite.Report) error {
	asJSON := func() ([]byte, error) {
		var text bytes.Buffer
		err := writeJSON(&text, report)
		return text.Bytes(), err
	}
	asMarkdown := func() ([]byte, error) { return report.Markdown(), nil }
	return errors.Join(saveAs(t.out, asJSON), saveAs(t.junit, report.JUnit), saveAs(t.markdown, asMarkdown), saveAs(t.html, report.HTML))
}

func (t *testRun) verdict(report *suite.Report) error {
	if i := slices.IndexFunc(report.Cases, func(r suite.Result) bool { return r.Error != "" }); i >= 0 {
		return fmt.Errorf("%s could not be judged, the first because: %s", count(report.Errors, "case"), report.Cases[i].Error)
	}
	if report.PassRate >= t.minPassRate || t.allowKnown && report.Failed == report.Baseline.Counts[suite.StillFailing] {
		return nil
	}
	return errFailed
}
