package cli

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/turnout/turnout/internal/app"
	"github.com/turnout/turnout/reflex/lab"
)

func labCommand() *cobra.Command {
	return group("lab", "Fly drones, and compare pilots, shields and planners on the same seeds", labRunCommand(), labCompareCommand(), labReplayCommand())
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
		log.Models = models
		if folder || seeds.Len() > 1 {
			return log.Write(filepath.Join(path, fmt.Sprintf("seed-%d.json", log.Seed)))
		}
		return log.Write(path)
	}, nil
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
