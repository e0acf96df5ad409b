package store

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"database/sql"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/turnout/turnout/internal/fault"
	"github.com/turnout/turnout/internal/textfile"
)

// maxBackupLine is room for the largest flow or report, escaped as a string.
const maxBackupLine = 256 << 20

var errNotBackup = fault.Invalid(errors.New("this is not a backup of Turnout's history; give the .jsonl.gz file as it was made, without unpacking it"))

// Restored is what a restore added, and what it found already there.
type Restored struct {
	Counts
	Skipped Counts `json:"skipped"`
}

// Restore adds what a backup holds, or on any error nothing. A conversation or
// run that is here already stays as it is. Other writes wait until it is done,
// so r should be a local file.
func (db *DB) Restore(ctx context.Context, r io.Reader) (Restored, error) {
	unzipped, err := gzip.NewReader(r)
	if err != nil {
		return Restored{}, errNotBackup
	}
	lines := textfile.Lines(unzipped, maxBackupLine)
	var header backupHeader
	if !lines.Scan() || json.Unmarshal(lines.Bytes(), &header) != nil || header.Format != backupFormat {
		return Restored{}, errNotBackup
	}
	if header.Version > backupVersion {
		return Restored{}, fault.Invalid(fmt.Errorf("the backup is of version %d and this Turnout reads %d; upgrade Turnout", header.Version, backupVersion))
	}

	into := restorer{added: map[string]int{}, skipped: map[string]map[any]bool{}}
	err = transact(ctx, db.Writer, func(ctx context.Context, tx *sql.Tx) error {
		line := 2
		for ; lines.Scan(); line++ {
			if err := into.take(ctx, tx, lines.Bytes()); err != nil {
				return damaged(line, cmp.Or(lines.Err(), err))
			}
		}
		if lines.Err() != nil || !into.ended {
			return damaged(line, cmp.Or(lines.Err(), io.ErrUnexpectedEOF))
		}
		return nil
	})
	if err != nil {
		return Restored{}, err
	}
	skipped := map[string]int{}
	for name, keys := range into.skipped {
		skipped[name] = len(keys)
	}
	return Restored{Counts: countsOf(into.added), Skipped: countsOf(skipped)}, nil
}

func damaged(line int, err error) error {
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		err = errors.New("the file is cut short; copy it again")
	case errors.Is(err, bufio.ErrTooLong):
		err = fmt.Errorf("it is longer than %d MB, which no row is", maxBackupLine>>20)
	}
	return fault.Invalid(fmt.Errorf("nothing was restored: line %d of the backup: %w", line, err))
}

// A restorer takes the lines of a backup that follow its header.
type restorer struct {
	table   table
	columns int
	binary  int // the place of the table's binary column, or -1
	insert  *sql.Stmt
	decoder jsontext.Decoder

	rows    int
	ended   bool
	added   map[string]int          // by table
	skipped map[string]map[any]bool // by table, the first column of the rows that were there
}

func (r *restorer) take(ctx context.Context, tx *sql.Tx, line []byte) error {
	if r.ended {
		return errors.New("it comes after the end")
	}
	if bytes.HasPrefix(line, []byte("[")) {
		return r.addRow(ctx, line)
	}
	var section backupSection
	if err := json.Unmarshal(line, &section); err != nil {
		return err
	}
	if section.Rows == nil {
		return r.beginTable(ctx, tx, section)
	}
	if r.ended = true; *section.Rows != r.rows {
		return fmt.Errorf("it should have %d rows, and has %d", *section.Rows, r.rows)
	}
	return nil
}

// beginTable lets a name from the file into a query only if the database has it.
func (r *restorer) beginTable(ctx context.Context, tx *sql.Tx, section backupSection) error {
	i := slices.IndexFunc(tables, func(t table) bool { return t.name == section.Table })
	if i < 0 {
		return fmt.Errorf("the history has no table %.60q", section.Table)
	}
	r.table, r.columns = tables[i], len(section.Columns)
	r.binary = slices.Index(section.Columns, r.table.binary)
	known, err := r.table.columns(ctx, tx)
	if err != nil {
		return err
	}
	places := make([]string, r.columns)
	for i, column := range section.Columns {
		if !slices.Contains(known, column) {
			return fmt.Errorf("the table %s has no column %.60q", r.table.name, column)
		}
		places[i] = fmt.Sprint("$", i+1)
	}
	query := fmt.Sprintf("INSERT INTO %s (%s) VALUES (%s)", r.table.name, strings.Join(section.Columns, ", "), strings.Join(places, ", "))
	if r.table.owner == "" {
		query += " ON CONFLICT DO NOTHING"
	}
	r.insert, err = tx.PrepareContext(ctx, query) // closed with tx
	return err
}

func (r *restorer) addRow(ctx context.Context, line []byte) error {
	values, err := r.decodeRow(line)
	if err != nil {
		return err
	}
	if r.insert == nil || len(values) != r.columns {
		return fmt.Errorf("it has %d values for %d columns", len(values), r.columns)
	}
	if r.binary >= 0 {
		text, _ := values[r.binary].(string)
		if values[r.binary], err = base64.StdEncoding.DecodeString(text); err != nil {
			return err
		}
	}
	r.rows++
	if r.skipped[r.table.owner][values[0]] {
		return nil // the copy that is here may have taken other turns since
	}
	n, err := affected(r.insert.ExecContext(ctx, values...))
	if r.added[r.table.name] += n; n == 0 {
		if r.skipped[r.table.name] == nil {
			r.skipped[r.table.name] = map[any]bool{}
		}
		r.skipped[r.table.name][values[0]] = true
	}
	return err
}

// decodeRow keeps whole numbers whole. It reads tokens, and so passes over
// each long value once.
func (r *restorer) decodeRow(line []byte) ([]any, error) {
	r.decoder.Reset(bytes.NewBuffer(line), jsontext.AllowInvalidUTF8(true))
	values := make([]any, 0, r.columns)
	_, err := r.decoder.ReadToken() // the opening bracket
	for err == nil {
		var token jsontext.Token
		if token, err = r.decoder.ReadToken(); err != nil {
			break
		}
		var value any
		switch token.Kind() {
		case ']':
			return values, nil
		case 'n':
		case '"':
			value = token.String()
		case '0':
			if value, err = strconv.ParseInt(token.String(), 10, 64); err != nil {
				value, err = strconv.ParseFloat(token.String(), 64)
			}
		default:
			err = fmt.Errorf("value %d is not text, a number or null", len(values)+1)
		}
		if values = append(values, value); len(values) > r.columns {
			return nil, fmt.Errorf("it has more values than its %d columns", r.columns)
		}
	}
	return nil, err
}
