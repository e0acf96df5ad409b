-- +goose Up
-- JSON: when and with what data the conversation began, and the actions that this called for.
ALTER TABLE conversations ADD COLUMN opening TEXT NOT NULL DEFAULT '{}';

-- When to fire its earliest timer: at the deadline or, after a failure, later. NULL if it has none.
ALTER TABLE conversations ADD COLUMN due_at BIGINT;
CREATE INDEX conversations_by_due_at ON conversations (due_at) WHERE due_at IS NOT NULL;
