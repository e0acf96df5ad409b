package cli

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/agent/qa"
	"github.com/turnout/turnout/internal/app"
	"github.com/turnout/turnout/internal/textfile"
	"github.com/turnout/turnout/provider"
)

// A browseRun is the `browse` command, and `run`, which is it under the name
// that jev-browser and JevOnly use.
type browseRun struct {
	job      app.Job
	decider  providerFlags
	chromium chromiumFlags
	given    givenFlags
	compat   compatFlags

	thresholds                  qa.Thresholds
	maxSeconds                  float64
	irreversible, table         string
	log, screenshot, saveSignIn string
	quiet                       bool
}

func browseCommand() *cobra.Command {
	var b browseRun
	return b.register(&cobra.Command{
		Use:   "browse TASK URL",
		Short: "Carry out a task in Chromium",
		Long: "Carry out a task in Chromium. With no key, spell the steps out; a hosted model can also plan them.\n" +
			"The exit status is 0 only if the task was done and every --expect holds.",
		Example: `  turnout browse 'Type Ada into Name, then click Save' http://localhost:3000 --expect-text Saved
  turnout browse 'Sign in' https://shop.example --fact email=ada@example.com --secret password=SHOP_PASSWORD
  turnout browse 'Read the orders table' http://localhost:3000/orders --table csv > orders.csv`,
	})
}

func runCommand() *cobra.Command {
	var b browseRun
	return b.register(&cobra.Command{
		Use:   "run TASK URL",
		Short: "The same as browse --json, for scripts written for jev-browser or JevOnly",
		PreRunE: func(cmd *cobra.Command, _ []string) error {
			if b.table != "" || cmd.Flags().Changed("json") {
				return nil
			}
			return cmd.Flags().Set("json", "true")
		},
	})
}

func (b *browseRun) register(cmd *cobra.Command) *cobra.Command {
	cmd.Args, cmd.RunE = arguments(0, 2), b.run
	flags := cmd.Flags()
	flags.SortFlags = false
	b.given.register(cmd)
	flags.StringArrayVar(&b.job.Expect.Text, "expect-text", nil, "succeed only if the final page shows `TEXT`; repeatable")
	flags.StringArrayVar(&b.job.Expect.URL, "expect-url", nil, "succeed only if the final address contains `TEXT`; repeatable")
	flags.StringArrayVar(&b.job.Expect.Answer, "expect-answer", nil, "succeed only if the answer contains `TEXT`; repeatable")
	flags.StringVar(&b.irreversible, "irreversible", "refuse", "`WHAT` becomes of an action that cannot be taken back: refuse, ask or allow")
	flags.StringVar(&b.job.Policy, "policy", "auto", "`WHO` chooses: vote (the model plans), steps (as spelled out) or auto")
	flags.Func("threshold", "act on a judgement from this `NAME=PROBABILITY`: done, stuck, offpath, verify or risk", b.setThreshold)
	flags.BoolVar(&b.job.Options.NoTyping, "no-typing", false, "type nothing but secrets")
	flags.IntVar(&b.job.Options.MaxSteps, "max-steps", agent.DefaultMaxSteps, "stop after `N` steps")
	flags.Float64Var(&b.maxSeconds, "max-seconds", agent.DefaultMaxTime.Seconds(), "stop after `N` seconds")
	flags.Float64Var(&b.job.Options.MaxCostUSD, "max-cost", agent.DefaultMaxCostUSD, "stop once the models have cost this many `DOLLARS`")
	flags.StringVar(&b.job.Format, "format", "", "return the final page as `FORMAT`: text, markdown, html or aria (default text, with --json)")
	flags.IntVar(&b.job.MaxChars, "max-chars", 0, "return at most `N` characters of the page (default 8000; markdown and aria 16000, html 1000000)")
	flags.StringVar(&b.table, "table", "", "print only the table that was read, as `FORMAT`: csv or json")
	flags.StringVar(&b.screenshot, "screenshot", "", "save the final screen as a JPEG in `FILE`")
	flags.StringVar(&b.log, "log", "", "write every event to `FILE`, as JSON Lines")
	flags.StringVar(&b.saveSignIn, "save-sign-in", "", "after a success, save the cookies and web storage in `FILE`")
	flags.BoolVarP(&b.quiet, "quiet", "q", false, "show no progress")
	b.chromium.register(cmd)
	b.decider.register(cmd)
	b.compat.register(cmd, b)
	return cmd
}

func (b *browseRun) setThreshold(setting string) error {
	name, number, _ := strings.Cut(setting, "=")
	p, err := strconv.ParseFloat(number, 64)
	if err != nil || !(p > 0 && p <= 1) || name == "verify" && p == 1 {
		return errors.New("write a name and a probability between 0 and 1, such as done=0.9")
	}
	t := &b.thresholds
	threshold := map[string]*float64{"done": &t.Done, "stuck": &t.Stuck, "offpath": &t.OffPath, "verify": &t.Verify, "risk": &t.Risk}[name]
	if threshold == nil {
		return fmt.Errorf("there is no threshold %q; use done, stuck, offpath, verify or risk", name)
	}
	*threshold = p
	b.job.Votes, b.job.Options.RiskThreshold = t.Votes(), t.Risk
	return nil
}

func (b *browseRun) run(cmd *cobra.Command, args []string) error {
	visit, err := b.prepare(cmd, args)
	if err != nil {
		return err
	}
	if err := b.decider.detect(); err != nil {
		return err
	}
	watch, err := newWatcher(cmd, b.log, b.quiet)
	if err != nil {
		return err
	}
	b.job.Options.OnEvent, b.job.OnPassword, b.job.Options.Approve = watch.hear, watch.forget, approver(cmd)
	err = b.chromium.with(cmd, func(chromium *app.Chromium) error {
		return b.decider.with(cmd, func(p *provider.Provider) error { return b.browse(cmd, chromium, p, visit) })
	})
	if logErr := watch.close(); logErr != nil {
		return logErr
	}
	return err
}

// prepare checks the input, and completes the job.
func (b *browseRun) prepare(cmd *cobra.Command, args []string) (app.Visit, error) {
	goal, address, err := b.compat.resolve(cmd, args, b)
	if err != nil {
		return app.Visit{}, err
	}
	opts := &b.job.Options
	if opts.Irreversible, err = parsePermission(b.irreversible); err != nil {
		return app.Visit{}, err
	}
	opts.MaxTime = time.Duration(min(b.maxSeconds, (24*time.Hour).Seconds()) * float64(time.Second))
	switch {
	case opts.MaxSteps < 1 || opts.MaxTime <= 0 || !(opts.MaxCostUSD > 0) || cmd.Flags().Changed("max-chars") && b.job.MaxChars < 1:
		return app.Visit{}, errors.New("--max-steps, --max-seconds, --max-cost and --max-chars must each be above 0")
	case b.table != "" && !slices.Contains(app.TableFormats, b.table):
		return app.Visit{}, fmt.Errorf("--table is %q; use csv or json", b.table)
	case b.table != "" && wantsJSON(cmd):
		return app.Visit{}, errors.New("--table prints the table alone; leave it out, as --json has every table in values")
	}
	if b.job.Format == "" && wantsJSON(cmd) {
		b.job.Format = "text"
	}
	b.job.Screenshot = b.screenshot != ""
	if err := b.job.Check(); err != nil {
		return app.Visit{}, err
	}
	var visit app.Visit
	b.job.Task, visit, err = b.given.resolve(cmd, goal, address)
	return visit, err
}

func (b *browseRun) browse(cmd *cobra.Command, chromium *app.Chromium, p *provider.Provider, visit app.Visit) error {
	if err := app.CheckTyping(p); err != nil && !b.job.Options.NoTyping {
		return err
	}
	ctx := cmd.Context()
	tab, err := chromium.Open(ctx, visit)
	if err != nil {
		return errors.Join(err, b.report(cmd, app.Failure(err)))
	}
	defer tab.Close()

	outcome, err := tab.Run(ctx, p, b.job)
	if outcome.Screenshot != nil {
		if err = textfile.Write(b.screenshot, outcome.Screenshot); err == nil {
			outcome.ScreenshotPath = b.screenshot
		}
	}
	if outcome.Success && b.saveSignIn != "" {
		err = errors.Join(err, tab.SaveSignIn(ctx, b.saveSignIn))
	}
	reportErr := b.report(cmd, outcome)
	if err != nil {
		return err
	}
	return reportErr
}

// report prints the outcome, and returns errFailed if the task was not completed.
func (b *browseRun) report(cmd *cobra.Command, o *app.Outcome) error {
	var err error
	switch {
	case o.Status == agent.Errored && wantsJSON(cmd):
		return writeJSON(cmd.OutOrStdout(), o)
	case o.Status == agent.Errored:
		return nil // the error says it all
	case b.table != "":
		err = printTable(cmd, o, b.table)
	default:
		err = present(cmd, o, showOutcome)
	}
	if err != nil || o.Success {
		return err
	}
	if wantsJSON(cmd) || b.table != "" {
		errorPage(cmd).line(bad, "turnout: %s: %s", o.Status, o.Reason)
	}
	return errFailed
}
