package cli

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/turnout/turnout/internal/app"
	"github.com/turnout/turnout/reflex/lab"
)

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

func parseDollars(text string) (float64, error) {
	dollars, err := strconv.ParseFloat(strings.TrimPrefix(text, "$"), 64)
	if err != nil || !(dollars > 0) || math.IsInf(dollars, 1) {
		return 0, errors.New("write an amount of dollars above 0, such as 2.50")
	}
	return dollars, nil
}
