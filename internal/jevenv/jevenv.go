// Package jevenv reads jev-browser's variables, each of which has two names:
// JEV_X and DISCERN_X.
package jevenv

import (
	"cmp"
	"fmt"
	"os"
	"strings"
)

// An Env reads variables, and remembers the first whose two names disagree.
// The zero value reads the process's environment.
type Env struct {
	// Getenv reads the environment. Nil means [os.Getenv].
	Getenv func(string) string
	err    error
}

// Get returns the value of JEV_name or DISCERN_name, without the spaces that pasting leaves.
func (e *Env) Get(name string) string { return strings.TrimSpace(e.Exact(name)) }

// Exact is [Env.Get] for a password, in which spaces count.
func (e *Env) Exact(name string) string {
	getenv := e.Getenv
	if getenv == nil {
		getenv = os.Getenv
	}
	jev, discern := getenv("JEV_"+name), getenv("DISCERN_"+name)
	if jev != "" && discern != "" && jev != discern {
		e.fail(fmt.Errorf("JEV_%s and DISCERN_%[1]s are one setting, and have different values; unset one", name))
	}
	return cmp.Or(jev, discern)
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

func (e *Env) fail(err error) { e.err = cmp.Or(e.err, err) }
