package store

import (
	"compress/gzip"
	"context"
	"database/sql"
	"encoding/json"
	"io"
)

// A backup is gzipped JSON Lines: a backupHeader; for each table a
// backupSection and then its rows, as arrays; and a last section that only
// counts the rows. Raise backupVersion with any change to the tables.
const (
	backupFormat  = "turnout-history"
	backupVersion = 4
)

type backupHeader struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

type backupSection struct {
	Table   string   `json:"table,omitempty"`
	Columns []string `json:"columns,omitempty"`
	Rows    *int     `json:"rows,omitempty"`
}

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

// Counts says how much of a history something touched.
type Counts struct {
	Conversations int `json:"conversations"`
	Runs          int `json:"runs"`
	// BrowserRuns includes the attempts of SuiteRuns.
	BrowserRuns int `json:"browser_runs"`
	SuiteRuns   int `json:"suite_runs"`
}

func countsOf(rows map[string]int) Counts {
	return Counts{Conversations: rows["conversations"], Runs: rows["runs"], BrowserRuns: rows["browser_runs"], SuiteRuns: rows["suite_runs"]}
}

// Backup writes the history as it was at one moment. Turns go on meanwhile.
func (db *DB) Backup(ctx context.Context, w io.Writer) (Counts, error) {
	tx, err := db.Reader.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true})
	if err != nil {
		return Counts{}, err
	}
	defer func() { _ = tx.Rollback() }() // it only reads

	zipped, _ := gzip.NewWriterLevel(w, gzip.BestSpeed) // fails only for a bad level
	lines := json.NewEncoder(zipped)
	lines.SetEscapeHTML(false)
	if err := lines.Encode(backupHeader{backupFormat, backupVersion}); err != nil {
		return Counts{}, err
	}
	rows, total := map[string]int{}, 0
	for _, t := range tables {
		if rows[t.name], err = t.dump(ctx, tx, lines); err != nil {
			return Counts{}, err
		}
		total += rows[t.name]
	}
	if err := lines.Encode(backupSection{Rows: &total}); err != nil {
		return Counts{}, err
	}
	return countsOf(rows), zipped.Close()
}

func (t table) dump(ctx context.Context, tx *sql.Tx, lines *json.Encoder) (n int, err error) {
	rows, err := tx.QueryContext(ctx, `SELECT * FROM `+t.name+t.where)
	if err != nil {
		return 0, err
	}
	defer rows.Close()
	columns, err := rows.Columns()
	if err != nil {
		return 0, err
	}
	if err := lines.Encode(backupSection{Table: t.name, Columns: columns}); err != nil {
		return 0, err
	}
	values, targets := make([]any, len(columns)), make([]any, len(columns))
	for i := range values {
		targets[i] = &values[i]
	}
	for ; rows.Next(); n++ {
		if err := rows.Scan(targets...); err != nil {
			return n, err
		}
		if err := lines.Encode(values); err != nil {
			return n, err
		}
	}
	return n, rows.Err()
}
