-- +goose Up
CREATE TABLE suite_runs (
    id         TEXT PRIMARY KEY,
    suite      TEXT NOT NULL,
    status     TEXT NOT NULL,
    error      TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    summary    TEXT NOT NULL -- JSON: what was asked for, and the counts so far
);
CREATE INDEX suite_runs_by_suite ON suite_runs (suite, id);

-- A run gets its report as it ends.
CREATE TABLE suite_reports (
    run    TEXT PRIMARY KEY REFERENCES suite_runs (id) ON DELETE CASCADE,
    report TEXT NOT NULL
);

-- A run that was watched, a log that was uploaded, or one attempt of a suite run.
CREATE TABLE browser_runs (
    id         TEXT PRIMARY KEY,
    suite_run  TEXT REFERENCES suite_runs (id) ON DELETE CASCADE,
    status     TEXT NOT NULL,
    error      TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    summary    TEXT NOT NULL -- JSON: what was asked for, and how it stands
);
CREATE INDEX browser_runs_by_suite_run ON browser_runs (suite_run, id);

CREATE TABLE browser_entries (
    run   TEXT NOT NULL REFERENCES browser_runs (id) ON DELETE CASCADE,
    seq   BIGINT NOT NULL,
    entry TEXT NOT NULL,
    PRIMARY KEY (run, seq)
);

-- A frame has the number of the first entry that shows it.
CREATE TABLE browser_frames (
    run  TEXT NOT NULL REFERENCES browser_runs (id) ON DELETE CASCADE,
    seq  BIGINT NOT NULL,
    jpeg BLOB NOT NULL,
    PRIMARY KEY (run, seq)
);
