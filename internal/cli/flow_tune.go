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
		Long: "Show right moves, wrong moves and stays by threshold, and recommend one.\n" +
			"With --provider local,jev, do the same for the hand-over point. That asks the\nhosted model about nearly every turn, once.",
		Args: arguments(1, math.MaxInt),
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
				tuning, err := loaded.Tune(cmd.Context(), p, opts)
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
	if t.HandOver != nil {
		p.gap()
		showHandOver(p, t.HandOver, t.Current)
	}
}

func showHandOver(p page, h *suite.HandOverTuning, threshold float64) {
	percent := func(n, of int) string {
		if of == 0 {
			return "-"
		}
		return fmt.Sprintf("%.1f%%", 100*float64(n)/float64(of))
	}
	rows := make([][]string, len(h.Rows))
	for i, row := range h.Rows {
		rows[i] = []string{
			fmt.Sprintf("%.2f", row.Point), percent(row.Local, row.Turns), percent(row.LocalRight, row.Local), percent(row.Right, row.Turns),
			strconv.Itoa(row.WrongMoves), fmt.Sprintf("$%.6f", row.CostUSD),
		}
		if row.Point == h.Current {
			rows[i][0] += " now"
		}
	}
	best := slices.IndexFunc(h.Rows, func(r suite.HandOverRow) bool { return r.Point == h.Recommended })
	p.table([]string{"Hand-over", "Answered locally", "Of those, right", "All right", "Wrong moves", "Cost"}, rows, 1, best)
	p.gap()
	if h.Recommended == h.Current {
		p.line(good.Bold(true), "Recommended: keep the hand-over point at %v, for threshold %v.", h.Current, threshold)
		return
	}
	p.line(good.Bold(true), "Recommended: pass --hand-over %v, or set TURNOUT_HAND_OVER=%[1]v, for threshold %v.", h.Recommended, threshold)
}
