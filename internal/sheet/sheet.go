// Package sheet writes tables that are safe to open in a spreadsheet.
package sheet

import (
	"encoding/csv"
	"strconv"
	"strings"
)

// CSV returns the rows that have cells as CSV. A cell that a spreadsheet would
// run as a formula gets a leading apostrophe.
func CSV(rows [][]string) string {
	var b strings.Builder
	w := csv.NewWriter(&b)
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			if IsFormula(cell) {
				cell = "'" + cell
			}
			cells[i] = cell
		}
		if len(cells) > 0 {
			_ = w.Write(cells) // a strings.Builder takes everything
		}
	}
	w.Flush()
	return b.String()
}

// IsFormula reports whether a spreadsheet might run cell. A signed number is no formula.
func IsFormula(cell string) bool {
	_, err := strconv.ParseFloat(cell, 64)
	return err != nil && strings.IndexAny(strings.TrimLeft(cell, " "), "=+-@\t\r") == 0
}
