// Package yamlfile reads YAML and JSON files that people write by hand into
// structs, strictly and with errors that say where and what to do, and writes
// such structs back: afresh with [Encode], or into the text that they came from
// with [Update].
//
// Text is taken as it was typed: no, 007 and 1.10 are not turned into false, 7
// and 1.1. A list of one may be written as its item. A map[string]any holds
// what package json would put in it.
//
// A field's key is in its json tag, as is omitempty or omitzero, which keeps an
// empty list. An embedded struct's keys are the outer one's. A file tag adds:
//
//	key     a list of this struct is written as a mapping, with this field as the key
//	short   the struct may be written as this field's value alone
//	inline  the field is written on one line when it is short
//	single  like inline, and a list of one is written as its item
package yamlfile

import (
	"fmt"
)

// A Source remembers where each decoded value stood. The nil Source stands for
// values that came from no file.
type Source struct {
	name  string
	lines map[any]int // by pointer to the value
}

// Line returns the line of the value that ptr points to, or 0 if the file did
// not set it.
func (s *Source) Line(ptr any) int {
	if s == nil {
		return 0
	}
	return s.lines[ptr]
}

// Errorf returns an error that starts with the place of the value that ptr points to.
func (s *Source) Errorf(ptr any, format string, args ...any) error {
	if s == nil {
		return fmt.Errorf(format, args...)
	}
	return errorAt(s.name, s.Line(ptr), format, args...)
}

// An Error is a mistake in a file.
type Error struct {
	File string
	Line int // 0 if the mistake has no one place
	Err  error
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return fmt.Sprintf("%s: %v", e.File, e.Err)
	}
	return fmt.Sprintf("%s:%d: %v", e.File, e.Line, e.Err)
}

func (e *Error) Unwrap() error { return e.Err }

func errorAt(name string, line int, format string, args ...any) error {
	return &Error{File: name, Line: line, Err: fmt.Errorf(format, args...)}
}
