-- The tables of migrations/sqlite up to this number, whose comments say what they hold.
-- Text that is indexed sorts by its bytes, as it does there, whatever the server's language.

-- +goose Up
CREATE TABLE flow_versions (
    digest     TEXT COLLATE "C" PRIMARY KEY,
    definition TEXT NOT NULL
);

CREATE TABLE option_sets (
    flow_version TEXT COLLATE "C" NOT NULL REFERENCES flow_versions ON DELETE CASCADE,
    digest       TEXT COLLATE "C" NOT NULL,
    options      TEXT NOT NULL,
    PRIMARY KEY (flow_version, digest)
);

CREATE TABLE conversations (
    id            TEXT COLLATE "C" PRIMARY KEY,
    flow          TEXT COLLATE "C" NOT NULL,
    flow_version  TEXT COLLATE "C" NOT NULL REFERENCES flow_versions,
    source        TEXT COLLATE "C" NOT NULL,
    provider      TEXT NOT NULL,
    version       BIGINT NOT NULL,
    turn_count    BIGINT NOT NULL,
    created_at    BIGINT NOT NULL,
    updated_at    BIGINT NOT NULL,
    greeting      TEXT NOT NULL,
    first_message TEXT NOT NULL,
    snapshot      TEXT NOT NULL,
    opening       TEXT NOT NULL DEFAULT '{}',
    due_at        BIGINT
);
CREATE INDEX conversations_by_flow ON conversations (flow, id);
CREATE INDEX conversations_by_source ON conversations (source, id);
CREATE INDEX conversations_by_flow_and_source ON conversations (flow, source, id);
CREATE INDEX conversations_by_flow_version ON conversations (flow_version);
CREATE INDEX conversations_by_due_at ON conversations (due_at) WHERE due_at IS NOT NULL;

CREATE TABLE turns (
    conversation    TEXT COLLATE "C" NOT NULL REFERENCES conversations ON DELETE CASCADE,
    number          BIGINT NOT NULL,
    flow            TEXT COLLATE "C" NOT NULL,
    flow_version    TEXT COLLATE "C" NOT NULL REFERENCES flow_versions,
    idempotency_key TEXT COLLATE "C",
    to_review       BIGINT NOT NULL,
    taken_at        BIGINT NOT NULL,
    turn            TEXT NOT NULL,
    snapshot        TEXT NOT NULL,
    decision        TEXT,
    PRIMARY KEY (conversation, number)
);
CREATE UNIQUE INDEX turns_by_key ON turns (conversation, idempotency_key) WHERE idempotency_key IS NOT NULL;
CREATE INDEX turns_by_flow_version ON turns (flow_version);
CREATE INDEX turns_to_review ON turns (taken_at, conversation, number) WHERE to_review = 1;
CREATE INDEX turns_to_review_by_flow ON turns (flow, taken_at, conversation, number) WHERE to_review = 1;

CREATE TABLE runs (
    id         TEXT COLLATE "C" PRIMARY KEY,
    flow       TEXT COLLATE "C" NOT NULL,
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
    basis      TEXT NOT NULL
);
CREATE INDEX runs_by_flow ON runs (flow, id);

CREATE TABLE run_documents (
    run     TEXT COLLATE "C" PRIMARY KEY REFERENCES runs (id) ON DELETE CASCADE,
    input   TEXT,
    outcome TEXT
);

CREATE TABLE run_cases (
    run      TEXT COLLATE "C" NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    position BIGINT NOT NULL,
    summary  TEXT NOT NULL,
    turns    TEXT NOT NULL,
    PRIMARY KEY (run, position)
);

CREATE TABLE suite_runs (
    id         TEXT COLLATE "C" PRIMARY KEY,
    suite      TEXT COLLATE "C" NOT NULL,
    status     TEXT NOT NULL,
    error      TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    summary    TEXT NOT NULL
);
CREATE INDEX suite_runs_by_suite ON suite_runs (suite, id);

CREATE TABLE suite_reports (
    run    TEXT COLLATE "C" PRIMARY KEY REFERENCES suite_runs (id) ON DELETE CASCADE,
    report TEXT NOT NULL
);

CREATE TABLE browser_runs (
    id         TEXT COLLATE "C" PRIMARY KEY,
    suite_run  TEXT COLLATE "C" REFERENCES suite_runs (id) ON DELETE CASCADE,
    status     TEXT NOT NULL,
    error      TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    summary    TEXT NOT NULL
);
CREATE INDEX browser_runs_by_suite_run ON browser_runs (suite_run, id);

CREATE TABLE browser_entries (
    run   TEXT COLLATE "C" NOT NULL REFERENCES browser_runs (id) ON DELETE CASCADE,
    seq   BIGINT NOT NULL,
    entry TEXT NOT NULL,
    PRIMARY KEY (run, seq)
);

CREATE TABLE browser_frames (
    run  TEXT COLLATE "C" NOT NULL REFERENCES browser_runs (id) ON DELETE CASCADE,
    seq  BIGINT NOT NULL,
    jpeg BYTEA NOT NULL,
    PRIMARY KEY (run, seq)
);
