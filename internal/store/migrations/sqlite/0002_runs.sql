-- +goose Up
CREATE TABLE runs (
    id         TEXT PRIMARY KEY,
    flow       TEXT NOT NULL,
    kind       TEXT NOT NULL,
    status     TEXT NOT NULL,
    error      TEXT NOT NULL DEFAULT '',
    done       BIGINT NOT NULL DEFAULT 0,
    total      BIGINT NOT NULL,
    passed     BIGINT NOT NULL DEFAULT 0,
    failed     BIGINT NOT NULL DEFAULT 0,
    errors     BIGINT NOT NULL DEFAULT 0,
    seconds    DOUBLE PRECISION NOT NULL DEFAULT 0,
    created_at BIGINT NOT NULL,
    -- JSON: the digests, models and choice of cases that the run stands on.
    basis      TEXT NOT NULL
);
CREATE INDEX runs_by_flow ON runs (flow, id);

-- What is large stays out of the row that progress rewrites. A run has its input
-- until it ends, and its outcome after.
CREATE TABLE run_documents (
    run     TEXT PRIMARY KEY REFERENCES runs (id) ON DELETE CASCADE,
    input   TEXT,
    outcome TEXT
);

CREATE TABLE run_cases (
    run      TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    position BIGINT NOT NULL,
    summary  TEXT NOT NULL,
    turns    TEXT NOT NULL,
    PRIMARY KEY (run, position)
);
