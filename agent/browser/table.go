package browser

import (
	"context"
	"slices"
	"time"

	"github.com/turnout/turnout/agent"
)

// A feed may have no end, so reading stops at the first of these.
const (
	maxRows    = 20_000
	maxScrolls = 400
	readLimit  = 20 * time.Second
)

// scrollsForMore are tried in turn while no rows come, as the last row may not be
// far enough to make the page fetch more.
var scrollsForMore = []string{"last", "further"}

// read collects a table or list, scrolling for as long as that brings more rows.
func (p *Page) read(ctx context.Context, n node) (effect agent.Effect, err error) {
	scroll := func(to string) error {
		out, err := p.watch(ctx, n, otherInput, func() error {
			return n.frame.run(ctx, "turnout.scrollRows", n.id, to)
		})
		effect = followedBy(effect, out.Effect)
		return err
	}
	if err := scroll("first"); err != nil {
		return effect, err
	}
	table, deadline := &agent.Table{Rows: [][]string{}}, time.Now().Add(readLimit)
	for scrolls, barren := 0, 0; ; scrolls++ {
		drawn, err := evaluateJSON[agent.Table](ctx, n.frame, "turnout.readRows", n.id)
		if err != nil {
			return effect, err
		}
		had := len(table.Rows)
		table.Columns, table.Rows = drawn.Columns, mergeRows(table.Rows, drawn.Rows)
		if barren++; len(table.Rows) > had {
			barren = 0
		}
		if barren == len(scrollsForMore) {
			break
		}
		if table.Truncated = len(table.Rows) > maxRows || scrolls == maxScrolls || time.Now().After(deadline); table.Truncated {
			break
		}
		if err := scroll(scrollsForMore[barren]); err != nil {
			return effect, err
		}
	}
	if table.Rows = table.Rows[:min(len(table.Rows), maxRows)]; len(table.Rows) == 0 {
		return problem("it has no rows"), nil
	}
	effect.Table, effect.Verified = table, true
	return effect, nil
}

// mergeRows adds the rows that are drawn now to those read so far, where the two
// overlap. The last row read may have been a placeholder, which is then dropped.
func mergeRows(read, drawn [][]string) [][]string {
	for _, kept := range [][][]string{read, read[:max(len(read)-1, 0)]} {
		for start := max(len(kept)-len(drawn), 0); start < len(kept); start++ {
			if slices.EqualFunc(kept[start:], drawn[:len(kept)-start], slices.Equal) {
				return append(kept[:start], drawn...)
			}
		}
	}
	if redrawn(read, drawn) {
		return drawn
	}
	return append(read, drawn...)
}

// redrawn reports whether drawn are the rows already read, of which some are live:
// the first is still among them, or most are as they were.
func redrawn(read, drawn [][]string) bool {
	if len(drawn) < 2 || len(drawn) != len(read) {
		return false
	}
	unchanged := 0
	for i, row := range drawn {
		if slices.Equal(row, read[0]) {
			return true
		}
		if slices.Equal(row, read[i]) {
			unchanged++
		}
	}
	return 2*unchanged > len(drawn)
}
