package app

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/internal/plainjson"
)

// TableFormats are those in which a table can be written.
var TableFormats = []string{"csv", "json"}

// FormatTable writes a table as JSON, or else as CSV. In JSON a row is an object if the
// header names every cell once, and otherwise a list, after the header's.
func FormatTable(t agent.Table, format string) (string, error) {
	if format != "json" {
		return t.CSV(), nil
	}
	named := len(t.Columns) > 0 && len(slices.Compact(slices.Sorted(slices.Values(t.Columns)))) == len(t.Columns) &&
		!slices.ContainsFunc(t.Rows, func(row []string) bool { return len(row) > len(t.Columns) })
	rows := []any{}
	if !named && len(t.Columns) > 0 {
		rows = append(rows, t.Columns)
	}
	for _, row := range t.Rows {
		if named {
			rows = append(rows, record(t.Columns, row))
		} else {
			rows = append(rows, row)
		}
	}
	text, err := plainjson.Marshal(rows)
	return string(text) + "\n", err
}

// record returns a row as an object whose members keep the columns' order.
func record(columns, cells []string) json.RawMessage {
	members := make([][]byte, len(cells))
	for i, cell := range cells {
		name, _ := plainjson.Marshal(columns[i]) // text always encodes
		value, _ := plainjson.Marshal(cell)
		members[i] = fmt.Appendf(nil, "%s:%s", name, value)
	}
	return fmt.Appendf(nil, "{%s}", bytes.Join(members, []byte(",")))
}
