package lab

import (
	"strconv"

	"github.com/turnout/turnout/internal/sheet"
)

// CSV returns a row for each set-up and measure. What is not known is left empty.
func (c *Comparison) CSV() []byte {
	rows := [][]string{{
		"setup", "flown_by", "measure", "unit", "mean", "low", "high", "seeds",
		"against", "difference", "difference_low", "difference_high", "paired_seeds", "verdict",
	}}
	for _, e := range c.Entries {
		for i, f := range e.Figures {
			row := append([]string{e.Name, e.FlownBy, f.Measure, c.Measures[i].Unit}, f.cells()...)
			if d := f.Difference; d != nil {
				row = append(append(append(row, c.Entries[0].Name), d.cells()...), string(d.Verdict))
			}
			rows = append(rows, append(row, make([]string, len(rows[0])-len(row))...))
		}
	}
	return []byte(sheet.CSV(rows))
}

func (e Estimate) cells() []string {
	number := func(value float64) string { return strconv.FormatFloat(value, 'g', 6, 64) }
	cells := []string{"", "", "", strconv.Itoa(e.Seeds)}
	if e.Seeds > 0 {
		cells[0] = number(e.Mean)
	}
	if e.Interval != nil {
		cells[1], cells[2] = number(e.Interval.Low), number(e.Interval.High)
	}
	return cells
}
