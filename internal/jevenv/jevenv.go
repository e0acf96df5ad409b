// Package jevenv reads jev-browser's variables, each of which has two names:
// JEV_X and DISCERN_X.
package jevenv

import (
	"fmt"
	"strings"

	"github.com/turnout/turnout/internal/hosted"
)

// An Env reads variables, and remembers the first whose two names disagree.
// The zero value reads the process's environment.
type Env struct {
	// Getenv reads the environment. Nil means [os.Getenv].
	Getenv func(string) string
	err    error
}

// Get returns the value of JEV_name or DISCERN_name.
func (e *Env) Get(name string) string {
	env := hosted.Options{Getenv: e.Getenv}
	jev, discern := "JEV_"+name, "DISCERN_"+name
	value := env.Env(jev, discern)
	if other := env.Env(discern); other != "" && other != value {
		e.fail(fmt.Errorf("%s and %s are one setting, and have different values; unset one", jev, discern))
	}
	return value
}

// On reports whether a switch is set to 1 or true.
func (e *Env) On(name string) bool {
	switch strings.ToLower(e.Get(name)) {
	case "1", "true":
		return true
	case "", "0", "false":
	default:
		e.fail(fmt.Errorf("JEV_%s must be 1, true, 0 or false", name))
	}
	return false
}

// Err returns the first fault among the variables that were read. It quotes no value.
func (e *Env) Err() error { return e.err }

func (e *Env) fail(err error) {
	if e.err == nil {
		e.err = err
	}
}
