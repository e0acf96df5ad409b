// Package report holds what every kind of suite does with its results: counting
// them, comparing them with an earlier run, and writing them as JUnit XML.
package report

// A Case is the outcome of one case, reduced to what all suites share.
type Case struct {
	Name string
	// Digest identifies what the case does and expects.
	Digest string
	File   string
	Line   int
	Passed bool
	// Error is why the case could not be judged. Failure is why it did not pass.
	Error, Failure string
	Trace          string
	Seconds        float64
}

// Totals counts cases. Each is passed, failed or an error.
type Totals struct {
	Total    int     `json:"total"`
	Passed   int     `json:"passed"`
	Failed   int     `json:"failed"`
	Errors   int     `json:"errors"`
	PassRate float64 `json:"pass_rate"`
}

// Count returns the totals of some cases.
func Count(cases []Case) Totals {
	t := Totals{Total: len(cases)}
	for _, c := range cases {
		switch {
		case c.Passed:
			t.Passed++
		case c.Error != "":
			t.Errors++
		default:
			t.Failed++
		}
	}
	if t.Total > 0 {
		t.PassRate = float64(t.Passed) / float64(t.Total)
	}
	return t
}
