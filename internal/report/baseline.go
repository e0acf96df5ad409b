package report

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

// Compare labels each of the cases now against its namesake before, and names
// the earlier cases that were not run again.
func Compare(before, now []Case) (changes []Change, notRun []string) {
	earlier := make(map[string]*Case, len(before))
	for i := range before {
		earlier[before[i].Name] = &before[i]
	}
	changes = make([]Change, len(now))
	for i, c := range now {
		changes[i] = change(earlier[c.Name], c)
		delete(earlier, c.Name)
	}
	for _, c := range before {
		if earlier[c.Name] != nil {
			notRun = append(notRun, c.Name)
		}
	}
	return changes, notRun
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
