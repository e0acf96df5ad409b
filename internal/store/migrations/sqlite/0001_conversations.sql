-- Times are microseconds since 1970. Flags are 0 or 1. JSON is text that no query looks into.

-- +goose Up
CREATE TABLE flow_versions (
    digest     TEXT PRIMARY KEY,
    definition TEXT NOT NULL
);

-- The options of a question, which are the same turn after turn.
CREATE TABLE option_sets (
    flow_version TEXT NOT NULL REFERENCES flow_versions ON DELETE CASCADE,
    digest       TEXT NOT NULL,
    options      TEXT NOT NULL,
    PRIMARY KEY (flow_version, digest)
);

-- A turn changes no indexed column of its conversation.
CREATE TABLE conversations (
    id            TEXT PRIMARY KEY,
    flow          TEXT NOT NULL,
    flow_version  TEXT NOT NULL REFERENCES flow_versions,
    source        TEXT NOT NULL,
    provider      TEXT NOT NULL,
    version       BIGINT NOT NULL, -- counts changes, so that the loser of a race can tell
    turn_count    BIGINT NOT NULL,
    created_at    BIGINT NOT NULL,
    updated_at    BIGINT NOT NULL,
    greeting      TEXT NOT NULL,
    first_message TEXT NOT NULL,
    snapshot      TEXT NOT NULL
);
CREATE INDEX conversations_by_flow ON conversations (flow, id);
CREATE INDEX conversations_by_source ON conversations (source, id);
CREATE INDEX conversations_by_flow_and_source ON conversations (flow, source, id);
CREATE INDEX conversations_by_flow_version ON conversations (flow_version);

CREATE TABLE turns (
    conversation    TEXT NOT NULL REFERENCES conversations ON DELETE CASCADE,
    number          BIGINT NOT NULL,
    flow            TEXT NOT NULL,
    flow_version    TEXT NOT NULL REFERENCES flow_versions,
    idempotency_key TEXT,
    to_review       BIGINT NOT NULL,
    taken_at        BIGINT NOT NULL,
    turn            TEXT NOT NULL,
    snapshot        TEXT NOT NULL, -- the conversation before the turn
    decision        TEXT,
    PRIMARY KEY (conversation, number)
);
CREATE UNIQUE INDEX turns_by_key ON turns (conversation, idempotency_key) WHERE idempotency_key IS NOT NULL;
CREATE INDEX turns_by_flow_version ON turns (flow_version);
CREATE INDEX turns_to_review ON turns (taken_at, conversation, number) WHERE to_review = 1;
CREATE INDEX turns_to_review_by_flow ON turns (flow, taken_at, conversation, number) WHERE to_review = 1;
