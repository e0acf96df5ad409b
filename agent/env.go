package agent

import (
	"context"
	"errors"
)

// An Env is a place where an agent works. One run uses it at a time.
type Env interface {
	// Observe returns what a person would see there now.
	Observe(ctx context.Context) (View, error)
	// Act does one thing, waits for that thing's own effects, and reports them.
	// An action that merely did not work is an [Effect.Problem]. An error is
	// [ErrStale], or a fault from which the run cannot go on.
	Act(ctx context.Context, action Action) (Effect, error)
}

// ErrStale means that the target is gone, or no longer means what it did when
// it was observed. Nothing was sent.
var ErrStale = errors.New("the target changed after it was observed")

// An Effect is what came of an action.
type Effect struct {
	// Problem says why the action did not work: "it is covered by the cookie banner".
	Problem string `json:"problem,omitempty"`
	// Changed reports that the action had some effect that could be observed.
	Changed bool `json:"changed"`
	// Verified reports that code saw the intended effect, as when a field holds
	// the text that was typed. Otherwise only a model can say whether it worked.
	Verified bool `json:"verified,omitempty"`
	// Submitted reports that data was sent away. That is never undone.
	Submitted bool `json:"submitted,omitempty"`
	// Notes tell of what a view would not show: an alert's text, a new tab.
	Notes []string `json:"notes,omitempty"`
	// Files are the paths of downloads that the action completed.
	Files []string `json:"files,omitempty"`
	// Table is what a [Read] found.
	Table *Table `json:"-"`
	// Undo, if set, puts things back as they were, and fails if it could not.
	Undo func(ctx context.Context) error `json:"-"`
}

// A Table is a table or a list, read whole. A list has one column.
type Table struct {
	// Columns is empty if the table has no header.
	Columns []string   `json:"columns,omitempty"`
	Rows    [][]string `json:"rows"`
	// Truncated reports that reading stopped at a limit, not at the end.
	Truncated bool `json:"truncated,omitempty"`
}
