package qa

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/turnout/turnout/internal/report"
)

// report sums up the attempts.
func (r *run) report(start time.Time) *Report {
	out := &Report{
		Version: reportVersion, Suite: r.suite.Name, At: start.UTC(), Repeat: r.opts.Repeat, Seconds: time.Since(start).Seconds(),
		Healed: []string{}, Flaky: []string{}, Problems: r.problems, Cases: []Result{},
	}
	for i, attempts := range r.roles {
		if len(attempts) > 0 {
			out.SignIns = append(out.SignIns, out.count(r.result(r.suite.Roles[i].asCase(), attempts), "sign in as "))
		}
	}
	var outcomes []report.Case
	for i, attempts := range r.cases {
		result := r.result(r.suite.Cases[i], attempts)
		if cut := len(attempts) == 0 || attempts[len(attempts)-1].Repeat < r.opts.Repeat; cut && result.Passed {
			result.Passed, result.Error = false, errInterrupted.Error()
		}
		out.Cases, outcomes = append(out.Cases, out.count(result, "")), append(outcomes, report.Case{Passed: result.Passed, Error: result.Error})
	}
	out.Totals = report.Count(outcomes)
	return out
}

// count adds what a result took to the report, and names it there if it is news.
func (r *Report) count(result Result, prefix string) Result {
	r.Usage = r.Usage.Plus(result.Usage)
	if result.Healed {
		r.Healed = append(r.Healed, prefix+result.Name)
	}
	if result.Flaky {
		r.Flaky = append(r.Flaky, prefix+result.Name)
	}
	for _, a := range result.Attempts {
		r.Provider, r.Model = cmp.Or(a.Provider, r.Provider), cmp.Or(a.Model, r.Model)
	}
	return result
}

// result sums up a case's attempts. A failure outranks an error, as it is the more certain news.
func (r *run) result(c Case, attempts []Attempt) Result {
	result := Result{Name: c.Name, File: r.suite.Path, Line: c.Line, Tags: c.Tags, Digest: r.digest(c), Attempts: append([]Attempt{}, attempts...)}
	var steps []int
	var seconds []float64
	faltered := false
	for i, a := range attempts {
		steps, seconds, result.Usage = append(steps, a.Steps), append(seconds, a.Seconds), result.Usage.Plus(a.Usage)
		result.Healed = result.Healed || a.Course == Healed
		faltered = faltered || !a.Passed && a.Error != errInterrupted.Error()
		if final := i+1 == len(attempts) || attempts[i+1].Repeat != a.Repeat; final {
			result.Failure, result.Error = cmp.Or(result.Failure, a.Failure), cmp.Or(result.Error, a.Error)
		}
	}
	if result.Failure != "" {
		result.Error = ""
	}
	result.Passed = result.Failure == "" && result.Error == ""
	result.Flaky = faltered && result.passes() > 0
	result.Steps, result.Seconds = median(steps), median(seconds)
	return result
}

func median[T cmp.Ordered](all []T) (middle T) {
	if len(all) > 0 {
		middle = slices.Sorted(slices.Values(all))[len(all)/2]
	}
	return middle
}

// digest leaves out secrets, which could be guessed from it.
func (r *run) digest(c Case) string {
	facts := keep(c.Facts, func(f Fact) bool { return !isSecret(f.Name, f.Value) })
	text, _ := json.Marshal([]any{c.Role, facts, c.Script}) // it is all text and numbers
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(r.hiddenFrom(c).Scrub(string(text)))))
}
