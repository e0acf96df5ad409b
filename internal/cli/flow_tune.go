package cli

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/turnout/turnout/flow/suite"
	"github.com/turnout/turnout/internal/app"
	"github.com/turnout/turnout/provider"
)

func flowTuneCommand() *cobra.Command {
	var (
		spec    app.SuiteSpec
		opts    suite.TuneOptions
		decider providerFlags
	)
	cmd := &cobra.Command{
		Use:   "tune FLOW [CASES]...",
		Short: "Show right moves, wrong moves and stays by threshold, and recommend one",
		Args:  arguments(1, math.MaxInt),
		RunE: func(cmd *cobra.Command, args []string) error {
			if !(opts.WrongMoveCost > 0) || math.IsInf(opts.WrongMoveCost, 1) {
				return fmt.Errorf("--wrong-move-cost is %v; it must be a number above 0", opts.WrongMoveCost)
			}
			spec.Path, spec.Files = args[0], args[1:]
			loaded, err := spec.Load()
			if err != nil {
				return err
			}
			opts.Progress = progress(cmd, len(loaded.Cases))
			return decider.with(cmd, func(p *provider.Provider) error {
				tuning, err := suite.Tune(cmd.Context(), loaded.Flow, p, loaded.Cases, opts)
				if err != nil {
					return err
				}
				return present(cmd, tuning, showTuning)
			})
		},
	}
	cmd.Flags().Float64Var(&opts.WrongMoveCost, "wrong-move-cost", suite.DefaultWrongMoveCost, "count one wrong move as `N` wrong stays")
	registerSuiteFlags(cmd, &spec, &opts.Options)
	decider.register(cmd)
	return cmd
}

func showTuning(p page, t *suite.Tuning) {
	rows := make([][]string, len(t.Rows))
	for i, row := range t.Rows {
		rows[i] = []string{fmt.Sprintf("%.2f", row.Threshold)}
		if row.Threshold == t.Current {
			rows[i][0] += " now"
		}
		for _, n := range []int{row.RightMoves, row.WrongMoves, row.RightStays, row.WrongStays, row.Passed} {
			rows[i] = append(rows[i], strconv.Itoa(n))
		}
	}
	best := slices.IndexFunc(t.Rows, func(r suite.Row) bool { return r.Threshold == t.Recommended })
	p.table([]string{"Threshold", "Right moves", "Wrong moves", "Right stays", "Wrong stays", "Cases passed"}, rows, 1, best)
	p.gap()
	p.line(plain, "%s on %s %s; %s.", count(t.Total, "case"), t.Provider, t.Model, describeUsage(t.Usage))
	if t.Rows[0].WrongMoves == 0 {
		p.line(wary, "No case moves wrongly at any threshold, so they say little about the risk of a low one.\nAdd messages that are unclear or off topic.")
	}
	advice := "set"
	if t.Recommended == t.Current {
		advice = "keep"
	}
	p.line(good.Bold(true), "Recommended: %s threshold: %v, counting a wrong move as %v wrong stays.", advice, t.Recommended, t.WrongMoveCost)
}
