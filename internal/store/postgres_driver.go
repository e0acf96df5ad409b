package store

import (
	"context"
	"database/sql/driver"
	"errors"
	"io"
	"reflect"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
)

// A connector puts pgx under the queries that SQLite shares. It makes their text
// [storable], and marks the errors of a lost connection as [ErrUnavailable].
type connector struct {
	driver.Connector
	pool *pgxpool.Pool
}

func (c connector) Connect(ctx context.Context) (driver.Conn, error) {
	inner, err := c.Connector.Connect(ctx)
	if err != nil && ctx.Err() == nil {
		return nil, unavailable(err)
	} else if err != nil {
		return nil, err
	}
	return connection{inner.(*stdlib.Conn), c.pool}, nil
}

type connection struct {
	*stdlib.Conn
	pool *pgxpool.Pool
}

// check marks err if it broke the connection, unless the caller did that by leaving.
func (c connection) check(ctx context.Context, err error) error {
	if err == nil || ctx.Err() != nil || !c.Conn.Conn().IsClosed() && !errors.Is(err, driver.ErrBadConn) {
		return err
	}
	c.pool.Reset() // the others are as dead, and would each fail a request
	return unavailable(err)
}

func (connection) CheckNamedValue(arg *driver.NamedValue) error {
	if value := reflect.ValueOf(arg.Value); value.Kind() == reflect.String {
		arg.Value = storable(value.String())
	}
	return nil
}

func (c connection) ExecContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Result, error) {
	result, err := c.Conn.ExecContext(ctx, query, args)
	return result, c.check(ctx, err)
}

func (c connection) QueryContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Rows, error) {
	rows, err := c.Conn.QueryContext(ctx, query, args)
	if err != nil {
		return nil, c.check(ctx, err)
	}
	return checkedRows{rows, func(err error) error { return c.check(ctx, err) }}, nil
}

func (c connection) BeginTx(ctx context.Context, options driver.TxOptions) (driver.Tx, error) {
	tx, err := c.Conn.BeginTx(ctx, options)
	if err != nil {
		return nil, c.check(ctx, err)
	}
	return checkedTx{tx, func(err error) error { return c.check(ctx, err) }}, nil
}

// PrepareContext sends nothing, as pgx prepares each query once for a connection.
func (c connection) PrepareContext(_ context.Context, query string) (driver.Stmt, error) {
	return boundQuery{c, query}, nil
}

type checkedRows struct {
	driver.Rows
	check func(error) error
}

func (r checkedRows) Next(into []driver.Value) error {
	err := r.Rows.Next(into)
	if err == io.EOF { //nolint:errorlint // the end of the rows is never wrapped, and a broken connection's is
		return err
	}
	return r.check(err)
}

func (r checkedRows) Close() error { return r.check(r.Rows.Close()) }

type checkedTx struct {
	driver.Tx
	check func(error) error
}

func (tx checkedTx) Commit() error { return tx.check(tx.Tx.Commit()) }

type boundQuery struct {
	on   connection
	text string
}

func (q boundQuery) ExecContext(ctx context.Context, args []driver.NamedValue) (driver.Result, error) {
	return q.on.ExecContext(ctx, q.text, args)
}

func (q boundQuery) QueryContext(ctx context.Context, args []driver.NamedValue) (driver.Rows, error) {
	return q.on.QueryContext(ctx, q.text, args)
}

func (boundQuery) Close() error  { return nil }
func (boundQuery) NumInput() int { return -1 }

// database/sql calls these only for a statement that lacks those that take a context.
func (boundQuery) Exec([]driver.Value) (driver.Result, error) { return nil, errors.ErrUnsupported }
func (boundQuery) Query([]driver.Value) (driver.Rows, error)  { return nil, errors.ErrUnsupported }
