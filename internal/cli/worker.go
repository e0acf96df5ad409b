package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/turnout/turnout/internal/app"
	"github.com/turnout/turnout/internal/store"
)

func workerCommand() *cobra.Command {
	var (
		spec     app.WorkerSpec
		decider  providerFlags
		chromium chromiumFlags
	)
	cmd := &cobra.Command{
		Use:   "worker --db URL",
		Short: "Play the cases and missions that others submit to a PostgreSQL database",
		Long: "Play what `flow test`, `qa` and `lab compare` submit with --db, until interrupted.\n" +
			"Models, keys and secrets are the worker's own; no job can choose them.",
		Example: "  turnout worker --db postgres://turnout@db/turnout --parallel 8 --allow-env 'SHOP_*'",
		Args:    arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			decider.Progress = cmd.ErrOrStderr()
			spec.Provider, spec.Browser, spec.Say = decider.Config, chromium.Options, sayer(cmd)
			spec.Ready = func(models string) {
				spec.Say(fmt.Sprintf("working for %s, %d at once, with %s", store.Describe(spec.DB), spec.Parallel, models))
			}
			return app.Work(cmd.Context(), spec)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&spec.DB, "db", "", "take jobs from the PostgreSQL database at `URL`")
	flags.IntVar(&spec.Parallel, "parallel", app.DefaultWorkerParallel, "play `N` cases at once")
	flags.IntVar(&spec.Rate, "rate", app.DefaultWorkerRate, "all workers together send a model's host at most `N` requests a minute; 0 for no limit")
	flags.StringSliceVar(&spec.Variables, "allow-env", nil, "let browser suites read the variable `NAME`, in which * stands for anything; repeatable")
	chromium.register(cmd)
	decider.register(cmd)
	for _, name := range []string{"attach", "profile", "record", "replay"} { // each is refused, with the reason
		flags.Lookup(name).Hidden = true
	}
	return cmd
}

// sayer returns what tells the user news that is no part of a command's result.
func sayer(cmd *cobra.Command) func(string) {
	return func(news string) { fmt.Fprintln(cmd.ErrOrStderr(), "turnout:", printable(news)) }
}

// workerFlags are the flags of the commands that can submit to workers.
type workerFlags struct{ app.Workers }

// register adds --db and, unless the command has a cap of its own, --max-cost.
func (f *workerFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.DB, "db", "", "have the workers of the PostgreSQL database at `URL` do the playing")
	if flags.Lookup("max-cost") != nil {
		return
	}
	flags.Func("max-cost", "with --db, ask the models no more once they have cost this many `DOLLARS`", func(text string) (err error) {
		f.MaxCostUSD, err = parseDollars(text)
		return err
	})
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if f.MaxCostUSD > 0 && !flags.Changed("db") {
			return errors.New("--max-cost is kept by workers, and so needs --db")
		}
		return nil
	}
}

// wanted reports whether the command is to submit. If so it readies f and,
// unless the user has set that, raises parallel to most.
func (f *workerFlags) wanted(cmd *cobra.Command, decider providerFlags, parallel *int, most int) bool {
	if !cmd.Flags().Changed("db") {
		return false
	}
	if !cmd.Flags().Changed("parallel") {
		*parallel = most
	}
	f.Provider, f.Say = decider.Config, sayer(cmd)
	return true
}
