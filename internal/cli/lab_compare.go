package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/turnout/turnout/internal/app"
	"github.com/turnout/turnout/internal/textfile"
	"github.com/turnout/turnout/reflex/lab"
)

func labCompareCommand() *cobra.Command {
	var f labFlags
	var workers workerFlags
	var out string
	cmd := &cobra.Command{
		Use:   "compare SETUP SETUP...",
		Short: "Fly set-ups on the same seeds, and say how each differs from the first",
		Long: "Fly set-ups on the same seeds, and give each one's difference from the first with a 95% interval.\n\n" +
			"A set-up is terms with commas between: a pilot, a planner, no-shield, shield, unknown, or\n" +
			"NAME=VALUE for drones, pilot, planner, scenario, latency, gate, advice or seconds.\n" +
			"The flags of those names apply to every set-up that does not say otherwise.",
		Example: "  turnout lab compare baseline,no-shield baseline rules --drones 15\n  turnout lab compare rules rules,cautious rules,route --seeds 1-500 --out results",
		Args:    arguments(2, lab.MaxSetups),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			setups := make([]lab.Setup, len(args))
			for i, text := range args {
				if setups[i], err = parseSetup(f.setup, text); err != nil {
					return err
				}
			}
			if workers.wanted(cmd, f.decider, &f.sweep.Parallel, app.DefaultTasksOut) {
				if err := f.prepare(cmd, setups); err != nil {
					return err
				}
				return compareSetups(cmd, workers.Compare, f.sweep, out)
			}
			return f.with(cmd, setups, func(l app.Lab) error { return compareSetups(cmd, l.Compare, f.sweep, out) })
		},
	}
	f.register(cmd, lab.Seeds{First: 1, Last: 100})
	workers.register(cmd)
	cmd.Flags().StringVar(&out, "out", "", "save comparison.json, comparison.csv and comparison.svg in `DIR`")
	return cmd
}

func compareSetups(cmd *cobra.Command, compare func(context.Context, lab.Sweep) (*lab.Comparison, error), sweep lab.Sweep, out string) error {
	if out != "" { // before anything is paid for
		if err := os.MkdirAll(out, 0o777); err != nil {
			return fmt.Errorf("--out must name a folder: %w", err)
		}
	}
	c, err := compare(cmd.Context(), sweep)
	if err != nil {
		return err
	}
	if out != "" {
		err = saveComparison(c, filepath.Join(out, "comparison"))
	}
	var credits []lab.Credit
	for _, e := range c.Entries {
		credits = append(credits, e.Credit)
	}
	return cmp.Or(err, present(cmd, c, showComparison), labVerdict(c.Stopped, credits...))
}

func saveComparison(c *lab.Comparison, stem string) error {
	text, err := json.MarshalIndent(c, "", "  ")
	if err != nil {
		return err
	}
	return errors.Join(textfile.Write(stem+".json", append(text, '\n')), textfile.Write(stem+".csv", c.CSV()), textfile.Write(stem+".svg", c.SVG()))
}
