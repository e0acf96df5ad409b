-- +goose Up
-- Work that is out with workers. These rows last only as long as their submitter waits, and are in no backup.
CREATE TABLE batches (
    id           TEXT PRIMARY KEY,
    brief        TEXT NOT NULL,
    max_cost_usd DOUBLE PRECISION NOT NULL,
    spent_usd    DOUBLE PRECISION NOT NULL DEFAULT 0,
    seen_at      BIGINT NOT NULL
);

CREATE TABLE batch_tasks (
    batch  TEXT NOT NULL REFERENCES batches ON DELETE CASCADE,
    n      BIGINT NOT NULL,
    offer  BIGINT NOT NULL,
    -- A name that is new for each claim. Only its bearer may write the note and the result.
    holder TEXT UNIQUE,
    beats  BIGINT NOT NULL DEFAULT 0,
    input  TEXT NOT NULL,
    note   TEXT NOT NULL DEFAULT '',
    result TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (batch, n)
);

CREATE TABLE batch_workers (
    id      TEXT PRIMARY KEY,
    seen_at BIGINT NOT NULL
);

-- When each model's host may next be sent a request.
CREATE TABLE batch_paces (
    host    TEXT PRIMARY KEY,
    free_at BIGINT NOT NULL
);
