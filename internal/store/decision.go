package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"

	"github.com/turnout/turnout"
)

// A decision is a [turnout.Record] less the parts that are stored elsewhere,
// which in a large flow are nearly all of it.
type decision struct {
	turnout.Record
	// OptionSets stands in for the options of each question.
	OptionSets []string `json:"option_sets"`
	// AsInTurn lists the answers whose probabilities are the turn's own.
	AsInTurn []int `json:"as_in_turn,omitempty"`
}

// An optionSet is a row of the table option_sets.
type optionSet struct {
	flowVersion, digest, options string
}

func encodeDecision(t Turn) (sql.NullString, []optionSet, error) {
	if t.Decision == nil {
		return sql.NullString{}, nil, nil
	}
	d := decision{Record: *t.Decision}
	d.Request.Questions, d.Answers = slices.Clone(d.Request.Questions), slices.Clone(d.Answers)

	var sets []optionSet
	for i, q := range d.Request.Questions {
		options, err := toJSON(q.Options)
		if err != nil {
			return sql.NullString{}, nil, err
		}
		sets = append(sets, optionSet{flowVersion: t.FlowVersion, digest: digestOf(options), options: options})
		d.OptionSets, d.Request.Questions[i].Options = append(d.OptionSets, sets[i].digest), nil
	}
	for i, a := range d.Answers {
		if slices.Equal(a.Probabilities, t.Probabilities) {
			d.AsInTurn, d.Answers[i].Probabilities = append(d.AsInTurn, i), nil
		}
	}
	encoded, err := toJSON(d)
	return sql.NullString{String: encoded, Valid: true}, sets, err
}

const hasOptionSet statement = `SELECT count(*) FROM option_sets WHERE flow_version = $1 AND digest = $2`

func (db *DB) keepOptionSet(ctx context.Context, tx *sql.Tx, set optionSet) error {
	var found int
	if err := db.in(ctx, tx, hasOptionSet).QueryRowContext(ctx, set.flowVersion, set.digest).Scan(&found); err != nil || found > 0 {
		return err
	}
	_, err := tx.ExecContext(ctx, `INSERT INTO option_sets (flow_version, digest, options) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`,
		set.flowVersion, set.digest, set.options)
	return err
}

// restoreDecision makes d whole again, as the decision of t.
func (db *DB) restoreDecision(ctx context.Context, d *decision, t *Turn) error {
	for i := range min(len(d.Request.Questions), len(d.OptionSets)) {
		row := db.Reader.QueryRowContext(ctx, `SELECT options FROM option_sets WHERE flow_version = $1 AND digest = $2`, t.FlowVersion, d.OptionSets[i])
		err := row.Scan(fromJSON{&d.Request.Questions[i].Options})
		if errors.Is(err, sql.ErrNoRows) { // the turn exists, so this must not pass for its absence
			err = errors.New("they are missing")
		}
		if err != nil {
			return fmt.Errorf("reading the options of turn %d: %w", t.Number, err)
		}
	}
	for i := range d.Answers {
		if slices.Contains(d.AsInTurn, i) {
			d.Answers[i].Probabilities = t.Probabilities
		}
	}
	t.Decision = &d.Record
	return nil
}
