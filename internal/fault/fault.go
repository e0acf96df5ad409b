// Package fault marks errors that are the caller's doing, so that a door can
// answer each kind in its own way. The message stays as it was written.
package fault

import (
	"errors"
	"fmt"
)

// The kinds, for [errors.Is].
var (
	ErrInvalid   = errors.New("invalid")
	ErrNotFound  = errors.New("not found")
	ErrConflict  = errors.New("conflict")
	ErrForbidden = errors.New("forbidden")
)

type marked struct {
	error
	kind error
}

func (m marked) Unwrap() []error { return []error{m.error, m.kind} }

// Invalid marks err as bad input. It returns nil for nil.
func Invalid(err error) error {
	if err == nil {
		return nil
	}
	return marked{err, ErrInvalid}
}

// NotFound returns an error about something that does not exist.
func NotFound(format string, args ...any) error {
	return marked{fmt.Errorf(format, args...), ErrNotFound}
}

// Conflict returns an error about a request that lost a race, or does not fit how things stand.
func Conflict(format string, args ...any) error {
	return marked{fmt.Errorf(format, args...), ErrConflict}
}

// Forbidden returns an error about something that the caller may not do.
func Forbidden(format string, args ...any) error {
	return marked{fmt.Errorf(format, args...), ErrForbidden}
}
