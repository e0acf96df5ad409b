package store

import (
	"context"
	"database/sql"
)

// A table is part of the history.
type table struct {
	name string
	// owner is the table whose rows this one's are part of, if any. Such a table's
	// first column is its owner's first.
	owner string
	// where leaves rows out of a backup.
	where string
	// binary names the column, if any, that a backup spells in base64.
	binary string
}

// A run that has not ended is left out, since its job would not come with it.
const (
	ofEndedRun        = ` WHERE run IN (SELECT id FROM runs WHERE NOT ` + unended + `)`
	endedBrowserRuns  = ` WHERE NOT ` + unended + ` AND (suite_run IS NULL OR suite_run IN (SELECT id FROM suite_runs WHERE NOT ` + unended + `))`
	ofEndedBrowserRun = ` WHERE run IN (SELECT id FROM browser_runs` + endedBrowserRuns + `)`
)

// tables lists every table of the history, each after those that it refers to.
var tables = []table{
	{name: "flow_versions"},
	{name: "option_sets"},
	{name: "conversations"},
	{name: "turns", owner: "conversations"},
	{name: "runs", where: ` WHERE NOT ` + unended},
	{name: "run_documents", owner: "runs", where: ofEndedRun},
	{name: "run_cases", owner: "runs", where: ofEndedRun},
	{name: "suite_runs", where: ` WHERE NOT ` + unended},
	{name: "suite_reports", owner: "suite_runs"},
	{name: "browser_runs", where: endedBrowserRuns},
	{name: "browser_entries", owner: "browser_runs", where: ofEndedBrowserRun},
	{name: "browser_frames", owner: "browser_runs", where: ofEndedBrowserRun, binary: "jpeg"},
}

func (t table) columns(ctx context.Context, tx *sql.Tx) ([]string, error) {
	rows, err := tx.QueryContext(ctx, `SELECT * FROM `+t.name+` LIMIT 0`)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	return rows.Columns()
}
