package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/turnout/turnout/agent/qa"
	"github.com/turnout/turnout/internal/app"
	"github.com/turnout/turnout/provider"
)

// A qaRun is the `qa` command.
type qaRun struct {
	spec     app.QASpec
	opts     qa.Options
	given    givenFlags
	decider  providerFlags
	chromium chromiumFlags
	workers  workerFlags

	junit                  string
	strict, rerecord, list bool
}

func qaCommand() *cobra.Command {
	var q qaRun
	cmd := &cobra.Command{
		Use:   "qa SUITE",
		Short: "Run a suite of browser cases, replaying those that have passed before",
		Long: "Run a suite of browser cases: YAML, JSON, or JevOnly's JSON Lines. A case that passes is\n" +
			"recorded beside the suite, and replayed with no model until its page changes.",
		Example: "  turnout qa shop.qa.yaml\n  turnout qa shop.qa.yaml --strict --shard 1/4 --junit qa.xml",
		Args:    arguments(1, 1),
		RunE:    q.run,
	}
	flags := cmd.Flags()
	flags.IntVar(&q.opts.Repeat, "repeat", 1, "run the suite `N` times, to find flaky cases")
	flags.IntVar(&q.opts.Parallel, "parallel", qa.DefaultParallel, "run `N` cases at once")
	flags.IntVar(&q.opts.Retries, "retries", 0, "start a case again up to `N` times, unless it did something irreversible")
	flags.IntVar(&q.opts.MaxSteps, "max-steps", 0, "allow `N` actions from one check to the next, where the suite sets no limit")
	flags.BoolVar(&q.strict, "strict", false, "fail a case that has no recording or leaves it, and ask no model")
	flags.BoolVar(&q.rerecord, "rerecord", false, "follow no recording, and make new ones")
	flags.StringVar(&q.opts.BaseURL, "base-url", "", "test the site at `URL`, in place of the suite's")
	flags.StringArrayVar(&q.given.facts, "fact", nil, "a `NAME=VALUE` in place of the suite's; repeatable")
	registerSelectionFlags(cmd, &q.spec.Tags, &q.spec.Name)
	flags.Func("shard", "run only one `PART` of the cases, such as 1/4", q.setShard)
	flags.BoolVar(&q.list, "list", false, "list the cases that would run, and run none")
	flags.StringVar(&q.opts.Out, "out", "qa-out", "keep the logs and the JSON, Markdown and HTML reports in `DIR`")
	flags.StringVar(&q.junit, "junit", "", "save the report as JUnit XML in `FILE`")
	flags.StringVar(&q.spec.Baseline, "baseline", "", "label regressions and fixes against an earlier `REPORT`")
	q.chromium.register(cmd)
	q.decider.register(cmd)
	q.workers.register(cmd)
	flags.String("variant", "", "")       // JevOnly's, with no effect here
	flags.Bool("no-prefilter", false, "") // likewise
	for _, name := range []string{"variant", "no-prefilter", "attach", "profile"} {
		flags.Lookup(name).Hidden = true
	}
	return cmd
}

func (q *qaRun) setShard(text string) error {
	part, whole, _ := strings.Cut(text, "/")
	q.spec.Shard, _ = strconv.Atoi(part)
	q.spec.Shards, _ = strconv.Atoi(whole)
	if q.spec.Shard < 1 || q.spec.Shard > q.spec.Shards {
		return errors.New("write which part of how many, such as 1/4")
	}
	return nil
}

func (q *qaRun) prepare() (err error) {
	switch {
	case q.opts.Repeat < 1 || q.opts.Parallel < 1:
		return errors.New("--repeat and --parallel must each be 1 or more")
	case q.opts.Retries < 0 || q.opts.MaxSteps < 0:
		return errors.New("--retries and --max-steps cannot be negative")
	case q.opts.Out == "":
		return errors.New("--out is empty; name a folder for the logs and reports")
	case q.strict && q.rerecord:
		return errors.New("--strict and --rerecord cannot be used together: one only follows recordings, and the other follows none")
	case q.strict:
		q.opts.Mode = qa.Strict
	case q.rerecord:
		q.opts.Mode = qa.Rerecord
	}
	q.opts.Facts, err = q.given.readFacts()
	return cmp.Or(err, app.CheckIsolated(q.chromium.Options), q.decider.detect())
}

func (q *qaRun) run(cmd *cobra.Command, args []string) error {
	if err := q.prepare(); err != nil {
		return err
	}
	q.spec.Path = args[0]
	if err := checkReportPaths([]string{q.spec.Path, q.decider.Record, q.decider.Replay}, q.junit); err != nil {
		return err
	}
	loaded, err := q.spec.Load()
	if err != nil {
		return err
	}
	if q.list {
		return present(cmd, listQA(loaded.Suite), showQAList)
	}
	q.decider.Lazy = true
	q.opts.Approve, q.opts.OnAttempt = approver(cmd), qaProgress(cmd, len(loaded.Suite.Cases)*q.opts.Repeat)
	finish := func(report *qa.Report, err error) error {
		if report == nil {
			return err
		}
		saveErr := saveAs(q.junit, report.JUnit) // before printing, which a closed pipe ends
		return cmp.Or(errors.Join(err, saveErr, q.present(cmd, report)), qaVerdict(report))
	}
	if q.workers.wanted(cmd, q.decider, &q.opts.Parallel, qa.MaxParallel) {
		return finish(q.workers.RunQA(cmd.Context(), loaded, q.opts))
	}
	return q.chromium.with(cmd, func(chromium *app.Chromium) error {
		return q.decider.with(cmd, func(p *provider.Provider) error { return finish(loaded.Run(cmd.Context(), chromium, p, q.opts)) })
	})
}

func (q *qaRun) present(cmd *cobra.Command, report *qa.Report) error {
	if !wantsJSON(cmd) {
		showQAReport(newPage(cmd), report.Summary(), q.opts.Out)
		return nil
	}
	text, err := report.JSON()
	if err == nil {
		_, err = cmd.OutOrStdout().Write(text)
	}
	return err
}

// qaVerdict lets a failure outrank an error: something is known to be broken.
func qaVerdict(report *qa.Report) error {
	if report.Failed > 0 {
		return errFailed
	}
	for _, c := range report.Cases {
		if !c.Passed {
			return fmt.Errorf("%s could not be judged, the first because: %s", count(report.Errors, "case"), c.Error)
		}
	}
	if len(report.Problems) > 0 {
		return errors.New(report.Problems[0])
	}
	return nil
}
