//go:build linux

package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"
)

// A trial is one job of one size, in a folder of its own.
type trial struct {
	*bench // is nil in a library's process
	ctx    context.Context
	dir    string
	size   int
	// address is the site that the browser features visit.
	address string

	server  string
	session *mcp.ClientSession
	closers []func() error
}

// end stops whatever the trial has started.
func (t *trial) end() (err error) {
	for _, closer := range slices.Backward(t.closers) {
		err = errors.Join(err, closer())
	}
	return err
}

// A door is an interface to a feature. Opening it is not timed.
type door struct {
	name     string
	do, open way
}

func (f feature) doors() []door {
	var library way
	if f.library != nil {
		library = func(t *trial) error { return output(t.command(f.name, strconv.Itoa(t.size), t.address)).err }
	}
	doors := []door{
		{"library", library, nil},
		{"CLI", f.cli, nil},
		{"HTTP", f.http, (*trial).serve},
		{"MCP", f.mcp, (*trial).connect},
		{"studio", f.studio, (*trial).serveStudio},
	}
	if f.name == startUp.name { // whose job is the opening itself
		doors[2].open, doors[3].open = nil, nil
	}
	return slices.DeleteFunc(doors, func(d door) bool { return d.do == nil })
}

// turnout runs a command, for its JSON.
func (t *trial) turnout(args ...string) reply {
	return output(t.command(turnoutRole, append(args, "--json")...))
}

func output(cmd *exec.Cmd) reply {
	var complaints bytes.Buffer
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("%w: %.600s%.600s", err, &complaints, out)
	}
	return reply{string(out), err}
}

func (t *trial) write(name, text string) error {
	return os.WriteFile(filepath.Join(t.dir, name), []byte(text), 0o600)
}

func (t *trial) read(name string) reply {
	text, err := os.ReadFile(filepath.Join(t.dir, name))
	return reply{string(text), err}
}

// A reply is what an interface answered, or why it did not.
type reply struct {
	text string
	err  error
}

// get returns the JSON value at a path in gjson's syntax.
func (r reply) get(path string) string { return gjson.Get(r.text, path).String() }

// has fails unless the value at a path is as wanted.
func (r reply) has(path string, want any) error {
	if got := r.get(path); r.err == nil && got != fmt.Sprint(want) {
		return fmt.Errorf("%s is %.80q, not %v, in %.600s", path, got, want, r.text)
	}
	return r.err
}

// says fails unless the reply has some words so many times.
func (r reply) says(words string, times int) error {
	if got := strings.Count(r.text, words); r.err == nil && got != times {
		return fmt.Errorf("%q is there %d times, not %d, in %.600s", words, got, times, r.text)
	}
	return r.err
}

// same fails unless a result is as wanted.
func same[T comparable](what string, got, want T) error {
	if got != want {
		return fmt.Errorf("%s: got %v, not %v", what, got, want)
	}
	return nil
}

// each makes a list of n things.
func each[T any](n int, thing func(i int) T) []T {
	things := make([]T, n)
	for i := range things {
		things[i] = thing(i)
	}
	return things
}

func lines(n int, line func(i int) string) string { return strings.Join(each(n, line), "\n") + "\n" }
