package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/turnout/turnout/internal/app"
	"github.com/turnout/turnout/internal/textfile"
	"github.com/turnout/turnout/reflex/lab"
)

func labCommand() *cobra.Command {
	return group("lab", "Fly drones, and compare pilots, shields and planners on the same seeds", labRunCommand(), labCompareCommand(), labReplayCommand())
}

// labFlags are the flags of the commands that fly.
type labFlags struct {
	setup   lab.Setup
	sweep   lab.Sweep
	decider providerFlags
}

func (f *labFlags) register(cmd *cobra.Command, seeds lab.Seeds) {
	registerSetupFlags(cmd, &f.setup)
	flags := cmd.Flags()
	f.sweep.Seeds = seeds
	setSeeds := func(text string) (err error) {
		f.sweep.Seeds, err = lab.ParseSeeds(text)
		return err
	}
	flags.Func("seeds", fmt.Sprintf("fly a mission on each of these `SEEDS`, such as 7 or 1-200 (default %s)", seeds), setSeeds)
	flags.Func("seed", "", setSeeds)
	flags.Lookup("seed").Hidden = true
	flags.Func("max-cost", fmt.Sprintf("stop once the models have cost this many `DOLLARS` (default %g)", lab.DefaultMaxCostUSD), func(text string) (err error) {
		f.sweep.MaxCostUSD, err = parseDollars(text)
		return err
	})
	flags.Func("parallel", "fly `N` missions at once (default one a core, or 8 with a model)", func(text string) (err error) {
		if f.sweep.Parallel, err = strconv.Atoi(text); err != nil || f.sweep.Parallel < 1 {
			return errors.New("write a number, 1 or more")
		}
		return nil
	})
	flags.Func("deadline", "the `TIME` after which the rules pilot takes over from a model (default 1s)", func(text string) (err error) {
		if f.sweep.Options.Deadline, err = time.ParseDuration(text); err != nil || f.sweep.Options.Deadline <= 0 {
			return errors.New("write a time with its unit, such as 3s")
		}
		return nil
	})
	f.decider.register(cmd)
}

// with calls use with a lab for the set-ups, once f.sweep is ready to fly them.
func (f *labFlags) with(cmd *cobra.Command, setups []lab.Setup, use func(app.Lab) error) error {
	if err := f.prepare(cmd, setups); err != nil {
		return err
	}
	return app.WithLab(cmd.Context(), f.decider.Config, setups, use)
}

func (f *labFlags) prepare(cmd *cobra.Command, setups []lab.Setup) error {
	piloted := false
	for i, s := range setups {
		piloted = piloted || s.Pilot == lab.Model
		if s.Pilot == lab.Model && s.LatencyMS == nil && f.decider.Record+f.decider.Replay != "" {
			// Measured times never repeat, and so neither would the questions.
			setups[i].LatencyMS = new(lab.DefaultLatencyMS)
		}
	}
	f.sweep.Setups = setups
	if err := f.sweep.Check(); err != nil {
		return err
	}
	if !piloted && f.decider.Provider != "" {
		fmt.Fprintln(cmd.ErrOrStderr(), "turnout: code flies, and not the provider; --pilot model has that pick the actions")
	}
	f.sweep.Progress, f.decider.Progress = progress(cmd, len(setups)*f.sweep.Seeds.Len()), cmd.ErrOrStderr()
	return nil
}

// labVerdict tells a result, however many drones it lost, from a sweep that was not flown as asked.
func labVerdict(stopped string, credits ...lab.Credit) error {
	for _, c := range credits {
		if c.Failed {
			return fmt.Errorf("a model never answered, so these figures are code's. %s", strings.Join(c.Caveats, ". "))
		}
	}
	if stopped != "" {
		return errFailed
	}
	return nil
}

func labRunCommand() *cobra.Command {
	var f labFlags
	var logs string
	cmd := &cobra.Command{
		Use:     "run",
		Short:   "Fly one set-up on some seeds",
		Example: "  turnout lab run --drones 15 --seeds 1-200\n  turnout lab run --pilot baseline --no-shield --log mission.json",
		Args:    arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			return f.with(cmd, []lab.Setup{f.setup}, func(l app.Lab) (err error) {
				if f.sweep.Keep, err = logKeeper(logs, f.sweep.Seeds, l.Models); err != nil {
					return err
				}
				run, err := l.Run(cmd.Context(), f.sweep)
				if err != nil {
					return err
				}
				return cmp.Or(present(cmd, run, showLabRun), labVerdict(run.Stopped, run.Credit))
			})
		},
	}
	f.register(cmd, lab.Seeds{First: 42, Last: 42})
	cmd.Flags().StringVar(&logs, "log", "", "save the mission's log as `PATH` or, for several seeds, each one's in that folder")
	cmd.Flags().BoolVar(&f.sweep.Options.Live, "realtime", false, "keep to the clock, and fly on while a model thinks")
	return cmd
}

// logKeeper returns what saves logs in a file or a folder, or nil if there is no path.
func logKeeper(path string, seeds lab.Seeds, models lab.Models) (func(*lab.Log) error, error) {
	if path == "" {
		return nil, nil
	}
	info, err := os.Stat(path)
	folder := err == nil && info.IsDir() || os.IsPathSeparator(path[len(path)-1])
	if !folder && seeds.Len() > 1 && (err == nil || strings.HasPrefix(filepath.Ext(path), ".json")) {
		return nil, fmt.Errorf("--log names the file %s, which cannot hold %d missions; name a folder, or one seed", path, seeds.Len())
	}
	return func(log *lab.Log) error {
		if log.Models = models; folder || seeds.Len() > 1 {
			return log.Write(filepath.Join(path, fmt.Sprintf("seed-%d.json", log.Seed)))
		}
		return log.Write(path)
	}, nil
}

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

func labReplayCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "replay LOG",
		Short: "Fly a mission's log again, with no model, and check that it ends the same",
		Args:  arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			replay, err := app.ReplayMission(args[0])
			if err != nil {
				return err
			}
			if err := present(cmd, replay, showLabReplay); err != nil || replay.Identical {
				return err
			}
			return errFailed
		},
	}
}
