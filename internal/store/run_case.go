package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"

	"github.com/turnout/turnout/flow/suite"
	"github.com/turnout/turnout/internal/fault"
	"github.com/turnout/turnout/internal/report"
)

// A CaseSummary is a result without its turns, and what a list needs from them.
type CaseSummary struct {
	suite.Result
	FirstMessage string `json:"first_message"`
	// Expected is the states that the last turn asked for.
	Expected []string `json:"expected,omitempty"`
}

// RunProgress is how far a run has come.
type RunProgress struct {
	Done    int
	Seconds float64
	// Results are those not yet stored, by their cases' positions.
	Results map[int]suite.Result
}

// AdvanceRun stores a run's progress, and is safe to repeat. It fails if the run is no longer running.
func (db *DB) AdvanceRun(ctx context.Context, id string, progress RunProgress) error {
	var rows [][]any
	var outcomes []report.Case
	for position, result := range progress.Results {
		summary := CaseSummary{Result: result}
		summary.FirstMessage, summary.Expected = result.Gist()
		summary.Turns = nil
		summaryJSON, summaryErr := json.Marshal(summary)
		turnsJSON, turnsErr := json.Marshal(result.Turns)
		if err := errors.Join(summaryErr, turnsErr); err != nil {
			return err
		}
		rows = append(rows, []any{id, position, string(summaryJSON), string(turnsJSON)})
		outcomes = append(outcomes, report.Case{Passed: result.Passed, Error: result.Error})
	}
	more := report.Count(outcomes)

	return db.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		result, err := tx.ExecContext(ctx, `UPDATE runs SET done = $1, seconds = $2 WHERE id = $3 AND status = $4`, progress.Done, progress.Seconds, id, Running)
		if err := foundOr(fault.Conflict("run %s is no longer running", id), result, err); err != nil {
			return err
		}
		for _, row := range rows {
			added, err := affected(tx.ExecContext(ctx, `INSERT INTO run_cases (run, position, summary, turns) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`, row...))
			if added == 0 { // it failed, or this progress has been counted
				return err
			}
		}
		_, err = tx.ExecContext(ctx, `UPDATE runs SET passed = passed + $1, failed = failed + $2, errors = errors + $3 WHERE id = $4`, more.Passed, more.Failed, more.Errors, id)
		return err
	})
}

// RunCases returns the summaries of a run's results, in the order of its cases.
func (db *DB) RunCases(ctx context.Context, id string) ([]CaseSummary, error) {
	return collect(ctx, db, scanJSON[CaseSummary], `SELECT summary FROM run_cases WHERE run = $1 ORDER BY position`, id)
}

const selectResults = `SELECT summary, turns FROM run_cases WHERE run = $1 ORDER BY position`

func scanResult(row scanner) (r suite.Result, err error) {
	err = row.Scan(fromJSON{&r}, fromJSON{&r.Turns})
	return r, err
}

// RunResults returns a run's results in full, in the order of its cases.
func (db *DB) RunResults(ctx context.Context, id string) ([]suite.Result, error) {
	return collect(ctx, db, scanResult, selectResults, id)
}

// RunResult returns the one that [DB.RunResults] has at index.
func (db *DB) RunResult(ctx context.Context, id string, index int) (suite.Result, error) {
	result, err := scanResult(db.Reader.QueryRowContext(ctx, selectResults+` LIMIT 1 OFFSET $2`, id, index))
	if errors.Is(err, sql.ErrNoRows) {
		return result, fault.NotFound("run %q has no case %d", id, index)
	}
	return result, err
}
