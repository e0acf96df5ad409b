package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/turnout/turnout/internal/app"
	"github.com/turnout/turnout/internal/store"
)

// A history is the one that a `history` command works on, whether or not a server has it open.
type history struct{ dir, db string }

func historyCommand() *cobra.Command {
	var h history
	cmd := group("history", "Back up, restore and prune the server's conversations and runs",
		h.backupCommand(), h.restoreCommand(), h.pruneCommand())
	cmd.PersistentFlags().StringVar(&h.dir, "dir", ".", "use the history of the flows in `DIR`")
	cmd.PersistentFlags().Func("db", "use the history in `FILE`, or at a postgres:// URL (default DIR/.turnout/history.db)", setHistory(&h.db))
	return cmd
}

// with runs work on the history, which it creates if need be.
func (h *history) with(cmd *cobra.Command, work func(*store.DB) error) error {
	db, err := app.OpenHistory(cmd.Context(), h.dir, h.db)
	if err != nil {
		return err
	}
	return errors.Join(work(db), db.Close())
}

// mustExist keeps a mistyped path from passing for an empty history.
func (h *history) mustExist(cmd *cobra.Command, _ []string) error {
	place := cmp.Or(h.db, app.DefaultHistory(h.dir))
	found, err := store.Exists(cmd.Context(), place)
	if err == nil && !found {
		return fmt.Errorf("there is no history in %s; name the served folder with --dir, or the file or URL with --db", store.Describe(place))
	}
	return err
}

type savedBackup struct {
	File string `json:"file"`
	store.Counts
}

func (h *history) backupCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "backup [FILE]",
		Short:   "Write the history to a new file",
		Args:    arguments(0, 1),
		PreRunE: h.mustExist,
		RunE: func(cmd *cobra.Command, args []string) error {
			return h.with(cmd, func(db *store.DB) (err error) {
				saved := savedBackup{File: firstOr(args, app.BackupName())}
				if saved.Counts, err = app.BackupTo(cmd.Context(), db, saved.File); err != nil {
					return err
				}
				return present(cmd, saved, func(p page, s savedBackup) { p.line(good, "Saved %s to %s", describeCounts(s.Counts), s.File) })
			})
		},
	}
}

func (h *history) restoreCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "restore FILE",
		Short: "Add what a backup holds to the history",
		Args:  arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			file, err := os.Open(args[0])
			if err != nil {
				return err
			}
			defer file.Close()
			return h.with(cmd, func(db *store.DB) error {
				restored, err := db.Restore(cmd.Context(), file)
				if err != nil {
					return fmt.Errorf("%s: %w", args[0], err)
				}
				return present(cmd, restored, showRestored)
			})
		},
	}
}

func showRestored(p page, r store.Restored) {
	p.line(good, "Restored %s", describeCounts(r.Counts))
	if r.Skipped != (store.Counts{}) {
		p.line(plain, "Already here, and left as they are: %s", describeCounts(r.Skipped))
	}
}

func (h *history) pruneCommand() *cobra.Command {
	var days int
	var dryRun bool
	cmd := &cobra.Command{
		Use:     "prune --older-than-days N",
		Short:   "Remove idle conversations and old runs",
		Args:    arguments(0, 0),
		PreRunE: h.mustExist,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return h.with(cmd, func(db *store.DB) error {
				removed, err := app.Prune(cmd.Context(), db, days, dryRun)
				if err != nil {
					return err
				}
				verb := "Removed"
				if dryRun {
					verb = "Would remove"
				}
				return present(cmd, removed, func(p page, n store.Counts) { p.line(plain, "%s %s", verb, describeCounts(n)) })
			})
		},
	}
	cmd.Flags().IntVar(&days, "older-than-days", 0, "remove what has not changed for `N` days")
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "only count what would be removed")
	_ = cmd.MarkFlagRequired("older-than-days") // defined above
	return cmd
}

func describeCounts(n store.Counts) string {
	return count(n.Conversations, "conversation") + " and " + count(n.Runs+n.BrowserRuns+n.SuiteRuns, "run")
}
