package report

import (
	"fmt"
	"strings"
	"time"
)

// A Change says how a case's outcome compares with an earlier run's.
type Change string

// The ways in which a case can compare.
const (
	Regressed    Change = "regressed"
	Fixed        Change = "fixed"
	StillPassing Change = "still-passing"
	StillFailing Change = "still-failing"
	New          Change = "new"          // the earlier run had no case of this name
	Edited       Change = "changed-test" // its steps or expectations differ, so the outcomes do not compare
	Errored      Change = "error"        // it could not be judged now
	Unknown      Change = "unknown"      // it could not be judged then
)

// A Baseline sums up how a run compares with an earlier one.
type Baseline struct {
	// At is when the earlier one ran.
	At time.Time `json:"at"`
	// Counts has the number of cases with each Change.
	Counts map[Change]int `json:"counts"`
	// NotRun names the earlier cases that this run did not have.
	NotRun []string `json:"not_run,omitempty"`
}

// Compare labels each of the cases now against its namesake in a run at an earlier time.
func Compare(at time.Time, before, now []Case) ([]Change, *Baseline) {
	earlier := make(map[string]*Case, len(before))
	for i := range before {
		earlier[before[i].Name] = &before[i]
	}
	changes, baseline := make([]Change, len(now)), &Baseline{At: at, Counts: map[Change]int{}}
	for i, c := range now {
		changes[i] = change(earlier[c.Name], c)
		baseline.Counts[changes[i]]++
		delete(earlier, c.Name)
	}
	for _, c := range before {
		if earlier[c.Name] != nil {
			baseline.NotRun = append(baseline.NotRun, c.Name)
		}
	}
	return changes, baseline
}

// Summary returns the counts as a phrase: "1 regressed, 0 fixed, 2 new".
func (b Baseline) Summary() string {
	counts := []string{fmt.Sprintf("%d regressed, %d fixed", b.Counts[Regressed], b.Counts[Fixed])}
	for _, change := range []Change{StillFailing, New, Edited, Errored, Unknown} {
		if n := b.Counts[change]; n > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", n, change))
		}
	}
	return strings.Join(counts, ", ")
}

func change(before *Case, now Case) Change {
	switch {
	case now.Error != "":
		return Errored
	case before == nil:
		return New
	case before.Digest != now.Digest:
		return Edited
	case before.Error != "":
		return Unknown
	case before.Passed && now.Passed:
		return StillPassing
	case before.Passed:
		return Regressed
	case now.Passed:
		return Fixed
	}
	return StillFailing
}
