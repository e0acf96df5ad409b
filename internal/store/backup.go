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
