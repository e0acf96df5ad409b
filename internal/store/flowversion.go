package store

import (
	"context"
	"database/sql"
	"fmt"

	"github.com/turnout/turnout/flow"
)

// A FlowVersion is a flow's definition, ready to be stored once under its digest.
type FlowVersion struct {
	// Digest covers the threshold, unlike [flow.Flow.Digest], but not the layout:
	// dragging a state makes no new version.
	Digest     string
	definition string
}

// NewFlowVersion encodes a flow. That takes time in proportion to its
// examples, so keep the result.
func NewFlowVersion(f *flow.Flow) (FlowVersion, error) {
	def := f.Definition()
	def.Version, def.Threshold = flow.Version, new(f.Threshold())
	definition, err := toJSON(def)
	return FlowVersion{Digest: digestOf(fmt.Sprint(f.Digest(), " ", f.Threshold())), definition: definition}, err
}

const hasFlowVersion statement = `SELECT count(*) FROM flow_versions WHERE digest = $1`

// keepFlowVersion stores v unless it is there. Call it in the transaction that
// refers to v, for pruning removes the versions that nothing refers to.
func (db *DB) keepFlowVersion(ctx context.Context, tx *sql.Tx, v FlowVersion) error {
	var found int
	if err := db.in(ctx, tx, hasFlowVersion).QueryRowContext(ctx, v.Digest).Scan(&found); err != nil || found > 0 {
		return err
	}
	_, err := tx.ExecContext(ctx, `INSERT INTO flow_versions (digest, definition) VALUES ($1, $2) ON CONFLICT DO NOTHING`, v.Digest, v.definition)
	return err
}

// Definition returns the version of a flow that has the given digest.
func (db *DB) Definition(ctx context.Context, digest string) (flow.Definition, error) {
	var def flow.Definition
	err := db.Reader.QueryRowContext(ctx, `SELECT definition FROM flow_versions WHERE digest = $1`, digest).Scan(fromJSON{&def})
	if err != nil {
		return def, fmt.Errorf("reading version %s of the flow: %w", digest, err)
	}
	return def, nil
}
