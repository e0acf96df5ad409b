package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"

	"github.com/turnout/turnout/internal/lazy"
)

const (
	// poolSize lets five processes share PostgreSQL's default of 100 connections.
	// A URL's pool_max_conns overrides it.
	poolSize = 12
	// connectTimeout keeps a request from hanging on a host that is gone.
	connectTimeout = 5 * time.Second
	// writeTimeout is as long as a write waits for SQLite's lock.
	writeTimeout = 30 * time.Second
	// writeAttempts is for a write that loses a race, which the next attempt sees the end of.
	writeAttempts = 3
)

// raceCodes are PostgreSQL's for a deadlock, a failure to serialize, and a foreign
// key, which pruning can break by removing a version of a flow as it comes back into use.
var raceCodes = []string{"40P01", "40001", "23503"}

// errBadURL quotes nothing, as a URL that does not parse has no part known to be safe.
var errBadURL = errors.New("the URL is not valid: write postgres://user:password@host:5432/database, with %-escapes for such signs as / ? # @ and % in the password, and check its options and the files that they name")

// serverAddress matches the ways in which people name a database server, though only a
// URL is opened. Any other would become a SQLite file that has the password in its name.
var serverAddress = lazy.Compile(`(?i)` + strings.Join([]string{
	`://`,
	`^postgres(?:ql)?:`,      // a URL that lacks a slash
	`^[^/\\]+:[^/\\]*@`,      // user:password@host, with no scheme
	`^[^/\\]{2,}:\d+(?:/|$)`, // host:5432/database
	`(?:^|[\s;])(?:host|server|service|dbname|user|password) *=`, // libpq's keywords, or .NET's
}, "|"))

// IsURL reports whether a history's place is meant as a server, and not a file.
func IsURL(place string) bool { return serverAddress.MatchString(place) }

// Describe returns a history's place for a message: a URL loses its user, password and options.
func Describe(place string) string {
	if !IsURL(place) {
		return place
	}
	u, err := url.Parse(place)
	// A later "@" means that an unescaped password has spilled into the other parts.
	if err != nil || !strings.HasPrefix(place, u.Scheme+"://") || strings.Contains(u.Path+u.RawQuery+u.Fragment, "@") {
		return "PostgreSQL"
	}
	return u.Scheme + "://" + u.Host + u.Path
}

// postgres is the engine of a history on a server.
type postgres struct {
	pool *pgxpool.Pool
	sql  *sql.DB

	notes   chan Note   // yet to be sent
	dropped atomic.Bool // a note found no room
}

// Pool returns the connections to PostgreSQL, or nil if the history is in SQLite.
func (db *DB) Pool() *pgxpool.Pool {
	if p, ok := db.engine.(*postgres); ok {
		return p.pool
	}
	return nil
}

func openPostgres(ctx context.Context, place string) (*DB, error) {
	config, err := poolConfig(place)
	if err != nil {
		return nil, err
	}
	pool, err := pgxpool.NewWithConfig(context.WithoutCancel(ctx), config)
	if err != nil {
		return nil, err
	}
	var encoding string
	if err = pool.QueryRow(ctx, `SHOW server_encoding`).Scan(&encoding); err == nil && encoding != "UTF8" {
		err = fmt.Errorf("its encoding is %s, which cannot hold every message; create the database with ENCODING 'UTF8'", encoding)
	}
	if err != nil {
		pool.Close()
		return nil, err
	}
	p := &postgres{pool: pool, notes: make(chan Note, notesBacklog), sql: sql.OpenDB(connector{stdlib.GetPoolConnector(pool), pool})}
	p.sql.SetMaxIdleConns(0) // the pool keeps them
	return &DB{Writer: p.sql, Reader: p.sql, engine: p}, nil
}

func poolConfig(place string) (*pgxpool.Config, error) {
	if !strings.HasPrefix(place, "postgres://") && !strings.HasPrefix(place, "postgresql://") {
		return nil, errors.New("a history is a file's path, or a URL like postgres://user@host:5432/database")
	}
	config, err := pgxpool.ParseConfig(place)
	if err != nil || strings.Contains(config.ConnConfig.Database+config.ConnConfig.Host, "@") {
		return nil, errBadURL
	}
	if !strings.Contains(place, "pool_max_conns=") {
		config.MaxConns = poolSize
	}
	conn := config.ConnConfig
	conn.ConnectTimeout = cmp.Or(conn.ConnectTimeout, connectTimeout)
	conn.RuntimeParams["application_name"] = cmp.Or(conn.RuntimeParams["application_name"], "turnout")
	return config, nil
}

func (p *postgres) close() error {
	defer p.pool.Close()
	return p.sql.Close()
}

// write gives each change a transaction of its own. PostgreSQL shares a flush
// among those itself, and two nodes' groups of changes could deadlock.
func (p *postgres) write(ctx context.Context, c change) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), writeTimeout)
	defer cancel()
	for attempt := 1; ; attempt++ {
		err := transact(ctx, p.sql, c)
		if err != nil && ctx.Err() != nil {
			return unavailable(err)
		}
		if refusal, ok := errors.AsType[*pgconn.PgError](err); !ok || !slices.Contains(raceCodes, refusal.Code) || attempt == writeAttempts {
			return err
		}
	}
}

// lockKey is the number of the advisory lock that is named $1.
const lockKey = `hashtextextended('turnout ' || $1, 0)`

func (p *postgres) alone(ctx context.Context, f func() error) error {
	conn, err := pgx.ConnectConfig(ctx, p.pool.Config().ConnConfig) // not the pool's, which f may need all of
	if err != nil {
		return unavailable(err)
	}
	defer conn.Close(ctx)
	if _, err := conn.Exec(ctx, `SELECT pg_advisory_lock(`+lockKey+`)`, "alone"); err != nil {
		return err
	}
	return f()
}

func (p *postgres) bytes(ctx context.Context) (n int64, err error) {
	err = p.sql.QueryRowContext(ctx, `SELECT sum(pg_total_relation_size(oid))::bigint FROM pg_class
		WHERE relkind = 'r' AND relnamespace = (SELECT relnamespace FROM pg_class WHERE oid = 'turns'::regclass)`).Scan(&n)
	return n, err
}

// shrink leaves it to autovacuum, which frees the room for new rows.
func (*postgres) shrink(context.Context) error { return nil }
