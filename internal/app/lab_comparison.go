package app

import (
	"context"
	"encoding/json"
	"fmt"
	"runtime"
	"time"

	"github.com/turnout/turnout/internal/fault"
	"github.com/turnout/turnout/reflex/lab"
)

const (
	// maxComparisons bounds what can spend at once, and maxComparedMissions is some minutes of a server's cores.
	maxComparisons, maxComparedMissions = 4, 10_000
	// comparisonGrace is long enough to reload a page, and too short to spend much.
	comparisonGrace = 5 * time.Second
)

// Comparisons are the comparisons that the studio's Lab screen runs.
type Comparisons struct {
	labJobs[*ComparisonJob]
	providers *Providers
}

func newComparisons(providers *Providers) *Comparisons {
	return &Comparisons{labJobs[*ComparisonJob]{noun: "comparison", room: maxComparisons, grace: comparisonGrace}, providers}
}

// A ComparisonSpec is set-ups to hold against the first of them.
type ComparisonSpec struct {
	Lineup
	Seeds      lab.Seeds `json:"seeds"`
	MaxCostUSD float64   `json:"max_cost_usd,omitempty" doc:"By default, 1."`
}

// A ComparisonJob is a comparison, under way or done.
type ComparisonJob struct {
	labJob
	state ComparisonState
}

// A ComparisonState is how far a comparison has come and, in the end, what it found.
type ComparisonState struct {
	ID     string `json:"id"`
	Status string `json:"status" enum:"flying,ended,stopped"`
	// Done and Total count missions.
	Done       int             `json:"done"`
	Total      int             `json:"total"`
	Error      string          `json:"error,omitempty"`
	Comparison *lab.Comparison `json:"comparison,omitempty"`
	// Rows are the measures that are not 0 throughout.
	Rows []ComparisonRow `json:"rows,omitempty"`
}

// A ComparisonRow is one measure, with a cell for each set-up.
type ComparisonRow struct {
	lab.Measure
	Cells []ComparisonCell `json:"cells"`
}

// A ComparisonCell is a figure, with the words that the command line has for it.
type ComparisonCell struct {
	lab.Figure
	Value    string `json:"value"`
	Change   string `json:"change,omitempty"`
	Judgment string `json:"judgment,omitempty"`
}

// Start begins a comparison, which is stopped unless somebody follows it.
func (c *Comparisons) Start(ctx context.Context, spec ComparisonSpec) (state ComparisonState, err error) {
	sweep := lab.Sweep{Seeds: spec.Seeds, MaxCostUSD: spec.MaxCostUSD}
	if sweep.Setups, err = spec.settled(); err != nil {
		return state, err
	}
	if err := sweep.Check(); err != nil {
		return state, fault.Invalid(err)
	}
	state = ComparisonState{Status: flightFlying, Total: len(sweep.Setups) * sweep.Seeds.Len()}
	if len(sweep.Setups) < 2 || state.Total > maxComparedMissions {
		return state, fault.Invalid(fmt.Errorf("the server compares two set-ups or more, in %d missions at most; for more, use turnout lab compare", maxComparedMissions))
	}
	l, err := c.providers.Lab(ctx, "", sweep.Setups...)
	if err != nil {
		return state, err
	}
	if !sweep.NeedsModel() {
		sweep.Parallel = max(runtime.GOMAXPROCS(0)-1, 1) // a core is left for conversations
	}
	comparison := &ComparisonJob{state: state}
	state.ID, err = c.add(ctx, comparison, func(ctx context.Context) { comparison.run(ctx, l, sweep) })
	return state, err
}

func (c *ComparisonJob) run(ctx context.Context, l Lab, sweep lab.Sweep) {
	sweep.Progress = func(done, _ int) { c.change(func() { c.state.Done = done }) }
	found, err := l.Compare(ctx, sweep)
	c.change(func() {
		c.state.Status, c.state.Error = ending("comparison", err)
		if err == nil {
			c.state.Comparison, c.state.Rows = found, comparisonRows(found)
		}
	})
}

func comparisonRows(c *lab.Comparison) (rows []ComparisonRow) {
	for i, m := range c.Measures {
		row := ComparisonRow{Measure: m}
		for _, entry := range c.Entries {
			f := entry.Figures[i]
			row.Cells = append(row.Cells, ComparisonCell{f, m.Value(f.Estimate), m.Change(f.Difference), m.Judge(f.Difference)})
		}
		if c.Shows(i) {
			rows = append(rows, row)
		}
	}
	return rows
}

// State returns how the comparison stands, and whether that will change.
func (c *ComparisonJob) State() (state ComparisonState, more bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	state = c.state
	state.ID = c.id
	return state, state.Status == flightFlying
}

// File returns the finished comparison as json, csv or svg.
func (c *ComparisonJob) File(format string) ([]byte, error) {
	switch state, _ := c.State(); {
	case state.Comparison == nil:
		return nil, fault.Conflict("the comparison has no result, as it has not ended")
	case format == "csv":
		return state.Comparison.CSV(), nil
	case format == "svg":
		return state.Comparison.SVG(), nil
	default:
		return json.MarshalIndent(state.Comparison, "", "  ")
	}
}
