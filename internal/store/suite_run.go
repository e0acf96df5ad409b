package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/agent/qa"
)

// A SuiteRun is one playing of a browser suite.
type SuiteRun struct {
	ID string `json:"id"`
	// Suite is the name of the suite's file.
	Suite  string    `json:"suite"`
	Status RunStatus `json:"status" enum:"running,done,stopped,failed"`
	Error  string    `json:"error,omitempty"`
	Spec   SuiteSpec `json:"spec"`
	// Done counts each repeat of each case, of Total. The counts after them are of
	// those too, until the run has a report, and then of its cases.
	Done      int           `json:"done"`
	Total     int           `json:"total"`
	Passed    int           `json:"passed"`
	Failed    int           `json:"failed"`
	Errors    int           `json:"errors"`
	Healed    int           `json:"healed"`
	Flaky     int           `json:"flaky"`
	Seconds   float64       `json:"seconds"`
	Usage     turnout.Usage `json:"usage"`
	CreatedAt time.Time     `json:"created_at"`
}

// A SuiteSpec says which of a suite's cases to run, and how.
type SuiteSpec struct {
	Cases    []string `json:"cases,omitempty" doc:"By their exact names; by default, all."`
	Tags     []string `json:"tags,omitempty" doc:"Keeps the cases with any of them."`
	Mode     qa.Mode  `json:"mode,omitempty" enum:"heal,strict,rerecord"`
	BaseURL  string   `json:"base_url,omitempty"`
	Repeat   int      `json:"repeat,omitempty" minimum:"0" maximum:"100"`
	Retries  int      `json:"retries,omitempty" minimum:"0" maximum:"10"`
	Provider string   `json:"provider,omitempty" doc:"By default, the one in use."`
}

const selectSuiteRuns = `SELECT summary, status, error FROM suite_runs `

func scanSuiteRun(row scanner) (r SuiteRun, err error) {
	err = row.Scan(fromJSON{&r}, &r.Status, &r.Error)
	return r, err
}

// SaveSuiteRun stores how a run stands and, once, the report that it ended with.
func (db *DB) SaveSuiteRun(ctx context.Context, run SuiteRun, report *qa.Report) error {
	summary, summaryErr := toJSON(run)
	text, reportErr := toJSON(report)
	if err := errors.Join(summaryErr, reportErr); err != nil {
		return err
	}
	return db.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, `INSERT INTO suite_runs (id, suite, status, error, created_at, summary, node) VALUES ($1, $2, $3, $4, $5, $6, $7)
			ON CONFLICT (id) DO UPDATE SET status = excluded.status, error = excluded.error, summary = excluded.summary`,
			run.ID, run.Suite, run.Status, run.Error, run.CreatedAt.UnixMicro(), summary, db.node)
		if err == nil && report != nil {
			_, err = tx.ExecContext(ctx, `INSERT INTO suite_reports (run, report) VALUES ($1, $2) ON CONFLICT DO NOTHING`, run.ID, text)
		}
		return err
	})
}

// SuiteRun returns a run.
func (db *DB) SuiteRun(ctx context.Context, id string) (SuiteRun, error) {
	run, err := scanSuiteRun(db.Reader.QueryRowContext(ctx, selectSuiteRuns+`WHERE id = $1`, id))
	return run, ofRun(id, err)
}

// SuiteRuns lists the runs of one suite and status. Either may be empty, for all.
func (db *DB) SuiteRuns(ctx context.Context, suite string, status RunStatus, paging Paging) (Page[SuiteRun], error) {
	var f filter
	f.andIfSet("suite = ?", suite)
	f.andIfSet("status = ?", string(status))
	f.andIfSet("id < ?", paging.Cursor)
	runs, err := collect(ctx, db, scanSuiteRun, selectSuiteRuns+f.where()+` ORDER BY id DESC`+paging.limit(), f.args...)
	return pageOf(paging, runs, func(r SuiteRun) string { return r.ID }), err
}

// SuiteReport returns a run's report, or nil if it has none.
func (db *DB) SuiteReport(ctx context.Context, id string) (report *qa.Report, err error) {
	err = db.Reader.QueryRowContext(ctx, `SELECT report FROM suite_reports WHERE run = $1`, id).Scan(fromJSON{&report})
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	}
	return report, err
}

// DeleteSuiteRun removes a run, with its report and its attempts. Those go one
// at a time, as their pictures would hold up the writer.
func (db *DB) DeleteSuiteRun(ctx context.Context, id string) error {
	attempts, err := db.Attempts(ctx, id)
	if err != nil {
		return err
	}
	for _, attempt := range attempts {
		if err := db.DeleteBrowserRun(ctx, attempt.ID); err != nil {
			return err
		}
	}
	_, err = db.exec(ctx, `DELETE FROM suite_runs WHERE id = $1`, id)
	return err
}
