package store

import "context"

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

// A Size is how much a history holds.
type Size struct {
	Counts
	Turns int   `json:"turns"`
	Bytes int64 `json:"bytes"`
}

// Size counts everything, which takes time in proportion to the history.
func (db *DB) Size(ctx context.Context) (s Size, err error) {
	err = db.Reader.QueryRowContext(ctx, `SELECT (SELECT count(*) FROM conversations), (SELECT count(*) FROM turns),
		(SELECT count(*) FROM runs), (SELECT count(*) FROM browser_runs), (SELECT count(*) FROM suite_runs)`,
	).Scan(&s.Conversations, &s.Turns, &s.Runs, &s.BrowserRuns, &s.SuiteRuns)
	if err == nil {
		s.Bytes, err = db.bytes(ctx)
	}
	return s, err
}
