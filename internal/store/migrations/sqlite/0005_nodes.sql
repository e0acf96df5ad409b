-- +goose Up
-- The process that plays a run, so that the others can tell when nothing does.
ALTER TABLE runs ADD COLUMN node TEXT NOT NULL DEFAULT '';
ALTER TABLE suite_runs ADD COLUMN node TEXT NOT NULL DEFAULT '';
ALTER TABLE browser_runs ADD COLUMN node TEXT NOT NULL DEFAULT '';
CREATE INDEX runs_unended ON runs (node) WHERE status IN ('queued', 'running');
CREATE INDEX suite_runs_unended ON suite_runs (node) WHERE status IN ('queued', 'running');
CREATE INDEX browser_runs_unended ON browser_runs (node) WHERE status IN ('queued', 'running');
