package app

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"time"

	"github.com/turnout/turnout/internal/fault"
	"github.com/turnout/turnout/reflex/lab"
)

const (
	// maxContests bounds what can spend at once, and maxContestMissions is some minutes of a server's cores.
	maxContests, maxContestMissions = 4, 10_000
	// contestGrace is long enough to reload a page, and too short to spend much.
	contestGrace = 5 * time.Second
)

// Contests are the comparisons that the studio's Lab screen runs.
type Contests struct {
	hangar[*Contest]
	providers *Providers
}

func newContests(providers *Providers) *Contests {
	return &Contests{hangar[*Contest]{noun: "comparison", room: maxContests, grace: contestGrace}, providers}
}

// A ContestSpec is set-ups to hold against the first of them.
type ContestSpec struct {
	Lineup
	Seeds      lab.Seeds `json:"seeds"`
	MaxCostUSD float64   `json:"max_cost_usd,omitempty" doc:"By default, 1."`
}

// A Contest is a comparison, under way or done.
type Contest struct {
	job
	state ContestState
}

// A ContestState is how far a comparison has come and, in the end, what it found.
type ContestState struct {
	ID     string `json:"id"`
	Status string `json:"status" enum:"flying,ended,stopped"`
	// Done and Total count missions.
	Done       int             `json:"done"`
	Total      int             `json:"total"`
	Error      string          `json:"error,omitempty"`
	Comparison *lab.Comparison `json:"comparison,omitempty"`
	// Rows are the measures that are not 0 throughout.
	Rows []ContestRow `json:"rows,omitempty"`
}

// A ContestRow is one measure, with a cell for each set-up.
type ContestRow struct {
	lab.Measure
	Cells []ContestCell `json:"cells"`
}

// A ContestCell is a figure, with the words that the command line has for it.
type ContestCell struct {
	lab.Figure
	Value    string `json:"value"`
	Change   string `json:"change,omitempty"`
	Judgment string `json:"judgment,omitempty"`
}

// Start begins a comparison, which is stopped unless somebody follows it.
func (c *Contests) Start(ctx context.Context, spec ContestSpec) (state ContestState, err error) {
	sweep := lab.Sweep{Seeds: spec.Seeds, MaxCostUSD: spec.MaxCostUSD}
	if sweep.Setups, err = spec.settled(); err != nil {
		return state, err
	}
	if err := sweep.Check(); err != nil {
		return state, fault.Invalid(err)
	}
	state = ContestState{Status: flightFlying, Total: len(sweep.Setups) * sweep.Seeds.Len()}
	if len(sweep.Setups) < 2 || state.Total > maxContestMissions {
		return state, fault.Invalid(fmt.Errorf("the server compares two set-ups or more, in %d missions at most; for more, use turnout lab compare", maxContestMissions))
	}
	l, err := c.providers.Lab(ctx, "", sweep.Setups...)
	if err != nil {
		return state, err
	}
	if !slices.ContainsFunc(sweep.Setups, lab.Setup.NeedsModel) {
		sweep.Parallel = max(runtime.GOMAXPROCS(0)-1, 1) // a core is left for conversations
	}
	contest := &Contest{state: state}
	state.ID, err = c.add(ctx, contest, func(ctx context.Context) { contest.run(ctx, l, sweep) })
	return state, err
}

func (c *Contest) run(ctx context.Context, l Lab, sweep lab.Sweep) {
	sweep.Progress = func(done, _ int) { c.change(func() { c.state.Done = done }) }
	found, err := l.Compare(ctx, sweep)
	c.change(func() {
		if err == nil {
			c.state.Status, c.state.Comparison, c.state.Rows = flightEnded, found, contestRows(found)
		} else if c.state.Status = flightStopped; !errors.Is(err, context.Canceled) {
			c.state.Error = "The comparison did not end: " + err.Error()
		}
	})
}

func contestRows(c *lab.Comparison) (rows []ContestRow) {
	for i, m := range c.Measures {
		row := ContestRow{Measure: m}
		for _, entry := range c.Entries {
			f := entry.Figures[i]
			row.Cells = append(row.Cells, ContestCell{f, m.Value(f.Estimate), m.Change(f.Difference), m.Judge(f.Difference)})
		}
		if c.Shows(i) {
			rows = append(rows, row)
		}
	}
	return rows
}

// State returns how the comparison stands, and whether that will change.
func (c *Contest) State() (state ContestState, more bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	state = c.state
	state.ID = c.id
	return state, state.Status == flightFlying
}

// File returns the finished comparison as json, csv or svg.
func (c *Contest) File(format string) ([]byte, error) {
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
