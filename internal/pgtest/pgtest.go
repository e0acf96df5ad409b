// Package pgtest gives tests a real PostgreSQL, on a Unix socket of its own.
//
// Most tests need only [Database]. One that stops the server calls [Start].
package pgtest

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5"
)

// Password is in every URL, so that a test can look for it where it must not be.
const Password = "pg-pass-7c1f9a"

const user = "turnout"

// A Server is a running PostgreSQL.
type Server struct {
	bin, dir string
	account  *syscall.SysProcAttr
	settings string
	// remove stops the server and deletes its files. That also happens when this
	// process ends, however it ends.
	remove func() error
}

// shared does not flush its commits, as no test stops it.
var shared = sync.OnceValues(func() (*Server, error) { return start("-c fsync=off") })

// Database returns the URL of a new, empty database on a server that the tests
// of one package share.
func Database(t testing.TB) string {
	t.Helper()
	s, err := shared()
	if err != nil {
		t.Fatal(err)
	}
	return s.Database(t)
}

// Start starts a server for one test alone.
func Start(t testing.TB) *Server {
	t.Helper()
	s, err := start("")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { check(t, s.remove()) })
	return s
}

// Database returns the URL of a new, empty database.
func (s *Server) Database(t testing.TB) string {
	t.Helper()
	ctx, name := context.Background(), "test_"+strings.ToLower(rand.Text())
	conn, err := pgx.Connect(ctx, s.url("postgres"))
	if err == nil {
		_, err = conn.Exec(ctx, "CREATE DATABASE "+name+" STRATEGY wal_log")
		err = errors.Join(err, conn.Close(ctx))
	}
	if err != nil {
		t.Fatal(err)
	}
	return s.url(name)
}

// Stop ends the server as a crash would: with no checkpoint, and no transaction finished.
func (s *Server) Stop(t testing.TB) {
	t.Helper()
	check(t, s.run("pg_ctl", "stop", "--mode=immediate"))
}

// Resume starts a stopped server, and returns once it takes connections.
func (s *Server) Resume(t testing.TB) {
	t.Helper()
	check(t, s.resume())
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Error(err)
	}
}

func (s *Server) url(database string) string {
	return fmt.Sprintf("postgres://%s:%s@/%s?host=%s", user, Password, database, url.QueryEscape(s.dir))
}

func start(settings string) (_ *Server, err error) {
	s := &Server{settings: settings}
	if s.bin, err = findPrograms(); err != nil {
		return nil, err
	}
	// Not under TMPDIR, which may be closed to the server's account, or too long for a socket's name.
	if s.dir, err = os.MkdirTemp("/tmp", "turnout-pg-"); err != nil {
		return nil, err
	}
	if s.account, err = accountFor(s.dir); err != nil {
		return nil, err
	}
	if err := s.removeAtExit(); err != nil {
		return nil, err
	}
	// Text sorts as in English, as on most servers, and not by its bytes, as in SQLite.
	initdb := s.command(filepath.Join(s.bin, "initdb"), "--no-sync", "--username="+user, "--auth=scram-sha-256", "--pwfile=password",
		"--encoding=UTF8", "--locale=C", "--locale-provider=icu", "--icu-locale=en-US")
	if err = os.WriteFile(filepath.Join(s.dir, "password"), []byte(Password), 0o644); err == nil { //nolint:gosec // the folder is private, and its owner may be another
		err = output(initdb)
	}
	if err == nil {
		err = s.resume()
	}
	if err != nil {
		return nil, errors.Join(err, s.remove())
	}
	return s, nil
}

// removeAtExit leaves a shell waiting on a pipe, which closes with this process.
func (s *Server) removeAtExit() error {
	shell := s.command("sh", "-c", `trap '' INT; read -r _; "$0" stop --mode=immediate; rm -rf "$1"`, filepath.Join(s.bin, "pg_ctl"), s.dir)
	pipe, err := shell.StdinPipe()
	if err != nil {
		return err
	}
	s.remove = func() error { return errors.Join(pipe.Close(), shell.Wait()) }
	return shell.Start()
}

func (s *Server) resume() error {
	log := filepath.Join(s.dir, "log")
	options := "-c listen_addresses= -c max_connections=200 -k " + s.dir + " " + s.settings
	if err := s.run("pg_ctl", "start", "--log="+log, "--options="+options); err != nil {
		said, _ := os.ReadFile(log) // only to explain err
		return fmt.Errorf("%w\n%s", err, said)
	}
	return nil
}

func (s *Server) run(program string, args ...string) error {
	return output(s.command(filepath.Join(s.bin, program), args...))
}

func (s *Server) command(path string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(context.Background(), path, args...)
	cmd.Dir, cmd.SysProcAttr = s.dir, s.account
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "LC_ALL=C", "PGDATA=" + filepath.Join(s.dir, "data")}
	return cmd
}

func output(cmd *exec.Cmd) error {
	if said, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", cmd, err, said)
	}
	return nil
}

// findPrograms looks where Debian keeps them, and then on the PATH.
func findPrograms() (dir string, err error) {
	if found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb"); len(found) > 0 {
		return filepath.Dir(found[len(found)-1]), nil
	}
	path, err := exec.LookPath("initdb")
	if err != nil {
		return "", errors.New("the tests need PostgreSQL 15 or later: run .ci/need-postgres, or put its initdb on the PATH")
	}
	path, err = filepath.EvalSymlinks(path)
	return filepath.Dir(path), err
}
