package store

import (
	"context"
	"fmt"
	"time"
)

// A sweep removes old rows from a table, a batch at a time, so that a turn
// never waits long for the writer.
type sweep struct {
	table string
	// old holds of the rows to remove. In it, $1 is the cutoff.
	old   string
	batch int
}

var (
	oldConversations = sweep{"conversations", `updated_at < $1 AND due_at IS NULL`, 200}
	oldRuns          = sweep{"runs", `created_at < $1 AND NOT ` + unended, 1} // one may have thousands of cases
	oldSuiteRuns     = sweep{"suite_runs", oldRuns.old, 1}
	// A suite run's attempts go when it does.
	oldBrowserRuns = sweep{"browser_runs", `(suite_run IS NULL AND ` + oldRuns.old + ` OR suite_run IN (SELECT id FROM suite_runs WHERE ` + oldSuiteRuns.old + `))`, 5}
)

// Prune removes the conversations that have been idle since cutoff and wait for no
// timer, the ended runs that began before it, and the versions of flows that
// nothing then refers to. If it fails, it returns what it had removed.
func (db *DB) Prune(ctx context.Context, cutoff time.Time) (removed Counts, err error) {
	if removed.Conversations, err = db.sweep(ctx, oldConversations, cutoff); err != nil {
		return removed, err
	}
	if removed.Runs, err = db.sweep(ctx, oldRuns, cutoff); err != nil {
		return removed, err
	}
	if removed.BrowserRuns, err = db.sweep(ctx, oldBrowserRuns, cutoff); err != nil {
		return removed, err
	}
	if removed.SuiteRuns, err = db.sweep(ctx, oldSuiteRuns, cutoff); err != nil {
		return removed, err
	}
	if err := db.dropUnusedFlowVersions(ctx); err != nil {
		return removed, err
	}
	return removed, db.shrink(ctx)
}

// Prunable counts what [DB.Prune] would remove.
func (db *DB) Prunable(ctx context.Context, cutoff time.Time) (n Counts, err error) {
	err = db.Reader.QueryRowContext(ctx, `SELECT (SELECT count(*) FROM conversations WHERE `+oldConversations.old+`),
		(SELECT count(*) FROM runs WHERE `+oldRuns.old+`), (SELECT count(*) FROM browser_runs WHERE `+oldBrowserRuns.old+`),
		(SELECT count(*) FROM suite_runs WHERE `+oldSuiteRuns.old+`)`, cutoff.UnixMicro()).Scan(&n.Conversations, &n.Runs, &n.BrowserRuns, &n.SuiteRuns)
	return n, err
}

// sweep finds each batch on a reader, and checks it again as it deletes, for a
// conversation may have woken up in between.
func (db *DB) sweep(ctx context.Context, s sweep, cutoff time.Time) (removed int, err error) {
	find := fmt.Sprintf(`SELECT id FROM %s WHERE %s AND id > $2 ORDER BY id LIMIT %d`, s.table, s.old, s.batch)
	remove := fmt.Sprintf(`DELETE FROM %s WHERE %s AND id BETWEEN $2 AND $3`, s.table, s.old)
	for last := ""; ; {
		ids, err := collect(ctx, db, scanText, find, cutoff.UnixMicro(), last)
		if err != nil || len(ids) == 0 {
			return removed, err
		}
		last = ids[len(ids)-1]
		n, err := db.exec(ctx, remove, cutoff.UnixMicro(), ids[0], last)
		if err != nil {
			return removed, err
		}
		removed += n
	}
}

func (db *DB) dropUnusedFlowVersions(ctx context.Context) error {
	for {
		n, err := db.exec(ctx, `DELETE FROM flow_versions WHERE digest IN (SELECT digest FROM flow_versions v
			WHERE NOT EXISTS (SELECT 1 FROM conversations WHERE flow_version = v.digest)
			AND NOT EXISTS (SELECT 1 FROM turns WHERE flow_version = v.digest) LIMIT 10)`)
		if err != nil || n == 0 {
			return err
		}
	}
}
