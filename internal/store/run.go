package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"time"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/flow/suite"
	"github.com/turnout/turnout/internal/fault"
)

// A RunKind says whether a run judges its cases or tries them at every threshold.
type RunKind string

// The kinds of run.
const (
	Test RunKind = "test"
	Tune RunKind = "tune"
)

// A RunStatus says how far a run has come. The last three are final.
type RunStatus string

// The statuses of a run.
const (
	Queued  RunStatus = "queued"
	Running RunStatus = "running"
	Done    RunStatus = "done"
	Stopped RunStatus = "stopped"
	Failed  RunStatus = "failed"
)

// A Run is one playing of a flow's cases.
type Run struct {
	ID     string    `json:"id"`
	Flow   string    `json:"flow"`
	Kind   RunKind   `json:"kind" enum:"test,tune"`
	Status RunStatus `json:"status" enum:"queued,running,done,stopped,failed"`
	// Error says why the run ended early, unless somebody stopped it.
	Error string `json:"error,omitempty"`
	// Done counts the cases that have been played, of Total.
	Done      int       `json:"done"`
	Total     int       `json:"total"`
	Passed    int       `json:"passed"`
	Failed    int       `json:"failed"`
	Errors    int       `json:"errors"`
	Seconds   float64   `json:"seconds"`
	CreatedAt time.Time `json:"created_at"`
	Basis     RunBasis  `json:"-"`
}

// Ended reports whether the run's status is final.
func (r Run) Ended() bool { return r.Status != Queued && r.Status != Running }

// A RunBasis is how things stood when a run was asked for. Its models are
// those that were asked for; a report names those that answered.
type RunBasis struct {
	suite.Fingerprint
	// Only names the cases that were chosen, unless all were.
	Only []string `json:"only,omitempty"`
}

// A RunOutcome is what came of a run. Its report's cases are stored apart.
type RunOutcome struct {
	Report *suite.Report `json:"report,omitempty"`
	Matrix []suite.Cell  `json:"matrix,omitempty"`
	Tuning *suite.Tuning `json:"tuning,omitempty"`
}

// runInput is the copy of a flow and its cases that a run plays.
type runInput struct {
	Flow  flow.Definition `json:"flow"`
	Cases []suite.Case    `json:"cases"`
}

const (
	selectRuns = `SELECT id, flow, kind, status, error, done, total, passed, failed, errors, seconds, created_at, basis FROM runs `
	unended    = `status IN ('queued', 'running')`
)

func scanRun(row scanner) (r Run, err error) {
	err = row.Scan(&r.ID, &r.Flow, &r.Kind, &r.Status, &r.Error, &r.Done, &r.Total, &r.Passed, &r.Failed, &r.Errors,
		&r.Seconds, fromMicros{&r.CreatedAt}, fromJSON{&r.Basis})
	return r, err
}

func ofRun(id string, err error) error {
	if errors.Is(err, sql.ErrNoRows) {
		return fault.NotFound("there is no run %.60q; it may have been deleted", id)
	}
	return err
}

// CreateRun stores a queued run of the named flow, with a copy of what it is to play.
func (db *DB) CreateRun(ctx context.Context, name string, kind RunKind, basis RunBasis, f *flow.Flow, cases []suite.Case) (Run, error) {
	run := Run{ID: NewID(), Flow: name, Kind: kind, Status: Queued, Total: len(cases), CreatedAt: Now(), Basis: basis}
	basisJSON, basisErr := json.Marshal(basis)
	input, inputErr := json.Marshal(runInput{Flow: f.Definition(), Cases: cases})
	if err := errors.Join(basisErr, inputErr); err != nil {
		return Run{}, err
	}
	return run, db.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, `INSERT INTO runs (id, flow, kind, status, total, created_at, basis, node) VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`,
			run.ID, name, kind, Queued, run.Total, run.CreatedAt.UnixMicro(), string(basisJSON), db.node)
		if err == nil {
			_, err = tx.ExecContext(ctx, `INSERT INTO run_documents (run, input) VALUES ($1, $2)`, run.ID, string(input))
		}
		return err
	})
}

// ClaimRun marks a queued run as running on this node, and reports whether it now
// is. It never does so on two nodes, and is safe to repeat.
func (db *DB) ClaimRun(ctx context.Context, id string) (bool, error) {
	claimed, err := db.exec(ctx, `UPDATE runs SET status = $2, node = $3 WHERE id = $1 AND (status = $4 OR status = $2 AND node = $3)`,
		id, Running, db.node, Queued)
	return err == nil && claimed == 1, err
}

// EndRun gives a run its final status and its outcome, unless it has ended already.
func (db *DB) EndRun(ctx context.Context, id string, status RunStatus, why string, outcome RunOutcome) error {
	encoded, err := json.Marshal(outcome)
	if err != nil {
		return err
	}
	return db.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		ended, err := affected(tx.ExecContext(ctx, `UPDATE runs SET status = $1, error = $2 WHERE id = $3 AND `+unended, status, why, id))
		if ended == 1 {
			_, err = tx.ExecContext(ctx, `UPDATE run_documents SET input = NULL, outcome = $1 WHERE run = $2`, string(encoded), id)
		}
		return err
	})
}

// DeleteRun removes a run and its results.
func (db *DB) DeleteRun(ctx context.Context, id string) error {
	_, err := db.exec(ctx, `DELETE FROM runs WHERE id = $1`, id)
	return err
}

// Run returns a run.
func (db *DB) Run(ctx context.Context, id string) (Run, error) {
	run, err := scanRun(db.Reader.QueryRowContext(ctx, selectRuns+`WHERE id = $1`, id))
	return run, ofRun(id, err)
}

// Runs lists those of one flow and kind. Either may be empty, for all.
func (db *DB) Runs(ctx context.Context, flowName string, kind RunKind, paging Paging) (Page[Run], error) {
	var f filter
	f.andIfSet("flow = ?", flowName)
	f.andIfSet("kind = ?", string(kind))
	f.andIfSet("id < ?", paging.Cursor)
	runs, err := collect(ctx, db, scanRun, selectRuns+f.where()+` ORDER BY id DESC`+paging.limit(), f.args...)
	return pageOf(paging, runs, func(r Run) string { return r.ID }), err
}

// UnendedRuns returns the runs that a node plays, or took and nobody plays yet.
func (db *DB) UnendedRuns(ctx context.Context, node string) ([]Run, error) {
	return collect(ctx, db, scanRun, selectRuns+`WHERE node = $1 AND `+unended, node)
}

// RunInput returns the flow and the cases of a run that has not ended.
func (db *DB) RunInput(ctx context.Context, id string) (*flow.Flow, []suite.Case, error) {
	var input runInput
	if err := db.Reader.QueryRowContext(ctx, `SELECT input FROM run_documents WHERE run = $1`, id).Scan(fromJSON{&input}); err != nil {
		return nil, nil, ofRun(id, err)
	}
	f, err := flow.New(input.Flow)
	return f, input.Cases, err
}

// RunOutcome returns what came of a run, which is nothing until it has ended.
func (db *DB) RunOutcome(ctx context.Context, id string) (outcome RunOutcome, err error) {
	err = db.Reader.QueryRowContext(ctx, `SELECT outcome FROM run_documents WHERE run = $1`, id).Scan(fromJSON{&outcome})
	return outcome, ofRun(id, err)
}
