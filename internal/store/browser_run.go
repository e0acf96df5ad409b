package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/agent/qa"
	"github.com/turnout/turnout/internal/browselog"
	"github.com/turnout/turnout/internal/fault"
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
	// Task is, for an attempt of a suite run, the name of its log.
	Task   string    `json:"task"`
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

const (
	selectBrowserRuns = `SELECT summary, status, error FROM browser_runs `
	// entriesAtOnce bounds the memory that reading a long run takes.
	entriesAtOnce = 200
)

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
	texts := make([]string, len(entries))
	for i := 0; i < len(entries) && err == nil; i++ {
		entry := entries[i]
		entry.Screenshot = nil
		texts[i], err = toJSON(entry)
	}
	if err != nil {
		return err
	}
	return db.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, `INSERT INTO browser_runs (id, suite_run, status, error, created_at, summary, node) VALUES ($1, NULLIF($2, ''), $3, $4, $5, $6, $7)
			ON CONFLICT (id) DO UPDATE SET status = excluded.status, error = excluded.error, summary = excluded.summary`,
			run.ID, run.SuiteRun, run.Status, run.Error, run.CreatedAt.UnixMicro(), summary, db.node)
		for i := 0; i < len(entries) && err == nil; i++ {
			e := entries[i]
			_, err = tx.ExecContext(ctx, `INSERT INTO browser_entries (run, seq, entry) VALUES ($1, $2, $3)
				ON CONFLICT (run, seq) DO UPDATE SET entry = excluded.entry`, run.ID, e.Seq, texts[i])
			if err == nil && len(e.Screenshot) > 0 {
				_, err = tx.ExecContext(ctx, `INSERT INTO browser_frames (run, seq, jpeg) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`, run.ID, e.Seq, e.Screenshot)
			}
		}
		return err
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

// EachEntry calls take with a run's entries after the given one, in order and
// without their pictures. No connection is held meanwhile.
func (db *DB) EachEntry(ctx context.Context, id string, after int, take func(browselog.Entry) error) error {
	scan := func(row scanner) (e browselog.Entry, err error) {
		err = row.Scan(fromJSON{&e})
		return e, err
	}
	for {
		entries, err := collect(ctx, db, scan, `SELECT entry FROM browser_entries WHERE run = $1 AND seq > $2 ORDER BY seq LIMIT $3`, id, after, entriesAtOnce)
		for i := 0; i < len(entries) && err == nil; i++ {
			after, err = entries[i].Seq, take(entries[i])
		}
		if err != nil || len(entries) < entriesAtOnce {
			return err
		}
	}
}

// Frame returns the JPEG that was on a run's screen at the given entry.
func (db *DB) Frame(ctx context.Context, id string, seq int) (jpeg []byte, err error) {
	err = db.Reader.QueryRowContext(ctx, `SELECT jpeg FROM browser_frames WHERE run = $1 AND seq <= $2 ORDER BY seq DESC LIMIT 1`, id, seq).Scan(&jpeg)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, fault.NotFound("run %.60q has no such picture", id)
	}
	return jpeg, err
}

// FailBrowsing marks as failed the browser runs and the suite runs that a node
// has not ended, and returns their IDs.
func (db *DB) FailBrowsing(ctx context.Context, node, why string) (browserRuns, suiteRuns []string, err error) {
	fail := func(table string) ([]string, error) {
		ids, err := collect(ctx, db, scanText, `SELECT id FROM `+table+` WHERE node = $1 AND `+unended, node)
		for i := 0; i < len(ids) && err == nil; i++ {
			_, err = db.exec(ctx, `UPDATE `+table+` SET status = $1, error = $2 WHERE id = $3 AND `+unended, Failed, why, ids[i])
		}
		return ids, err
	}
	if browserRuns, err = fail("browser_runs"); err == nil {
		suiteRuns, err = fail("suite_runs")
	}
	return browserRuns, suiteRuns, err
}
