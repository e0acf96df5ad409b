package store

import (
	"context"
	"database/sql"
	"time"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/agent/qa"
	"github.com/turnout/turnout/internal/browselog"
)

// An Origin says how a browser run came into the history.
type Origin string

// The origins.
const (
	FromViewer Origin = "viewer"
	FromUpload Origin = "upload"
	FromSuite  Origin = "suite"
)

// A BrowserRun is the agent's work on one page. It holds no secret.
type BrowserRun struct {
	ID       string `json:"id"`
	Source   Origin `json:"source" enum:"viewer,upload,suite"`
	SuiteRun string `json:"suite_run,omitempty"`
	URL      string `json:"url"`
	// Task is, for an attempt of a suite run, the name of its log, and Title names its case.
	Task   string    `json:"task"`
	Title  string    `json:"title,omitempty"`
	Status RunStatus `json:"status" enum:"running,done,stopped,failed"`
	// Error says why the run could not go on, unless somebody stopped it.
	Error string `json:"error,omitempty"`

	Success bool         `json:"success"`
	Outcome agent.Status `json:"outcome,omitempty"`
	Answer  string       `json:"answer,omitempty"`
	// Irreversible reports that such an action was sent.
	Irreversible bool          `json:"irreversible,omitempty"`
	Steps        int           `json:"steps"`
	Seconds      float64       `json:"seconds"`
	Usage        turnout.Usage `json:"usage"`
	CreatedAt    time.Time     `json:"created_at"`

	Pending *Approval    `json:"pending,omitempty"`
	Spec    *BrowserSpec `json:"spec,omitempty"`
	// Suggested are checks that held at the end, and not at the start.
	Suggested qa.Checks `json:"suggested,omitzero"`
}

// An Approval is a step that waits for a person's word.
type Approval struct {
	// Seq is that of the entry that asks.
	Seq       int        `json:"seq"`
	Risk      agent.Risk `json:"risk"`
	ExpiresAt time.Time  `json:"expires_at"`
}

// A BrowserSpec says what a watched run is to do. Zero means the default.
type BrowserSpec struct {
	URL     string        `json:"url"`
	Task    string        `json:"task"`
	Facts   []agent.Fact  `json:"facts,omitempty" maxItems:"200"`
	Secrets []TypedSecret `json:"secrets,omitempty" maxItems:"50"`
	Expect  struct {
		Text   []string `json:"text,omitempty"`
		URL    []string `json:"url,omitempty"`
		Answer []string `json:"answer,omitempty"`
	} `json:"expect,omitzero"`

	MaxSteps     int              `json:"max_steps,omitempty" minimum:"0" maximum:"200"`
	MaxSeconds   float64          `json:"max_seconds,omitempty" minimum:"0" maximum:"3600"`
	MaxCostUSD   float64          `json:"max_cost_usd,omitempty" minimum:"0"`
	Thresholds   qa.Thresholds    `json:"thresholds,omitzero"`
	Policy       string           `json:"policy,omitempty" enum:"auto,vote,steps"`
	Irreversible agent.Permission `json:"irreversible,omitempty" enum:"ask,refuse,allow" doc:"By default, ask."`
	Provider     string           `json:"provider,omitempty" doc:"By default, the one in use."`
}

// A TypedSecret has a value only in the request that starts a run.
type TypedSecret struct {
	Name   string `json:"name"`
	Value  string `json:"value,omitempty" maxLength:"4096" writeOnly:"true"`
	Origin string `json:"origin,omitempty"`
}

const selectBrowserRuns = `SELECT summary, status, error FROM browser_runs `

func scanBrowserRun(row scanner) (r BrowserRun, err error) {
	if err = row.Scan(fromJSON{&r}, &r.Status, &r.Error); r.Status != Running {
		r.Pending = nil
	}
	return r, err
}

// SaveBrowserRun stores how a run stands, and some of its entries with their
// pictures. What was stored of either is replaced.
func (db *DB) SaveBrowserRun(ctx context.Context, run BrowserRun, entries ...browselog.Entry) error {
	summary, err := toJSON(run)
	if err != nil {
		return err
	}
	rows := make([]entryRow, len(entries))
	for i, e := range entries {
		if rows[i], err = encodeEntry(e); err != nil {
			return err
		}
	}
	return db.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, `INSERT INTO browser_runs (id, suite_run, status, error, created_at, summary, node) VALUES ($1, NULLIF($2, ''), $3, $4, $5, $6, $7)
			ON CONFLICT (id) DO UPDATE SET status = excluded.status, error = excluded.error, summary = excluded.summary`,
			run.ID, run.SuiteRun, run.Status, run.Error, run.CreatedAt.UnixMicro(), summary, db.node)
		if err != nil {
			return err
		}
		for _, row := range rows {
			if err := row.save(ctx, tx, run.ID); err != nil {
				return err
			}
		}
		return nil
	})
}

// BrowserRun returns a run.
func (db *DB) BrowserRun(ctx context.Context, id string) (BrowserRun, error) {
	run, err := scanBrowserRun(db.Reader.QueryRowContext(ctx, selectBrowserRuns+`WHERE id = $1`, id))
	return run, ofRun(id, err)
}

// BrowserRuns lists those that are no part of a suite run.
func (db *DB) BrowserRuns(ctx context.Context, paging Paging) (Page[BrowserRun], error) {
	var f filter
	f.and("suite_run IS NULL")
	f.andIfSet("id < ?", paging.Cursor)
	runs, err := collect(ctx, db, scanBrowserRun, selectBrowserRuns+f.where()+` ORDER BY id DESC`+paging.limit(), f.args...)
	return pageOf(paging, runs, func(r BrowserRun) string { return r.ID }), err
}

// Attempts returns the browser runs of a suite run, oldest first.
func (db *DB) Attempts(ctx context.Context, suiteRun string) ([]BrowserRun, error) {
	return collect(ctx, db, scanBrowserRun, selectBrowserRuns+`WHERE suite_run = $1 ORDER BY id`, suiteRun)
}

// DeleteBrowserRun removes a run, with its entries and frames.
func (db *DB) DeleteBrowserRun(ctx context.Context, id string) error {
	_, err := db.exec(ctx, `DELETE FROM browser_runs WHERE id = $1`, id)
	return err
}
