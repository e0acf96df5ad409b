package store

import (
	"context"
	"database/sql"
)

// A statement is a query that runs on every turn, and so is parsed only once.
type statement string

// prepare readies the statements ahead of time, because the writer has no
// connection to spare for that during a transaction.
func (db *DB) prepare(ctx context.Context) (err error) {
	db.prepared = map[statement]*sql.Stmt{}
	for s, pool := range map[statement]*sql.DB{
		selectConversation: db.Reader, selectTurnByKey: db.Reader,
		hasFlowVersion: db.Writer, hasOptionSet: db.Writer,
		insertConversation: db.Writer, advanceConversation: db.Writer, insertTurn: db.Writer,
	} {
		if db.prepared[s], err = pool.PrepareContext(ctx, string(s)); err != nil {
			return err
		}
	}
	return nil
}

// in returns one of the writer's statements for use in tx.
func (db *DB) in(ctx context.Context, tx *sql.Tx, s statement) *sql.Stmt {
	return tx.StmtContext(ctx, db.prepared[s])
}

// A scanner is a [sql.Row] or a [sql.Rows].
type scanner interface{ Scan(dest ...any) error }

// collect runs a query on the readers and scans every row. The slice is never nil.
func collect[T any](ctx context.Context, db *DB, scan func(scanner) (T, error), query string, args ...any) ([]T, error) {
	rows, err := db.Reader.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	items := []T{}
	for rows.Next() {
		item, err := scan(rows)
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	return items, rows.Err()
}

func scanText(row scanner) (text string, err error) {
	err = row.Scan(&text)
	return text, err
}

// scanJSON scans a row whose one column is JSON.
func scanJSON[T any](row scanner) (v T, err error) {
	err = row.Scan(fromJSON{&v})
	return v, err
}

// exec writes one statement, and returns how many rows it changed.
func (db *DB) exec(ctx context.Context, query string, args ...any) (n int, err error) {
	err = db.write(ctx, func(ctx context.Context, tx *sql.Tx) (err error) {
		n, err = affected(tx.ExecContext(ctx, query, args...))
		return err
	})
	return n, err
}

// affected returns how many rows a statement changed.
func affected(result sql.Result, err error) (int, error) {
	if err != nil {
		return 0, err
	}
	n, err := result.RowsAffected()
	return int(n), err
}

// foundOr returns missing for a statement that succeeded but changed no row.
func foundOr(missing error, result sql.Result, err error) error {
	n, err := affected(result, err)
	if err == nil && n == 0 {
		return missing
	}
	return err
}
