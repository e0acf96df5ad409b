package app

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/turnout/turnout/flow/suite"
	"github.com/turnout/turnout/internal/fault"
	"github.com/turnout/turnout/internal/store"
)

// A RunDetail is a run and, once it has ended, what came of it.
type RunDetail struct {
	Run
	Report *RunReport    `json:"report,omitempty"`
	Matrix []suite.Cell  `json:"matrix,omitempty"`
	Tuning *suite.Tuning `json:"tuning,omitempty"`
}

// A RunReport is a report whose cases come without their turns.
type RunReport struct {
	suite.Report
	Cases []store.CaseSummary `json:"cases"`
}

// Get returns a run. If baseline names another run, each case is compared with it.
func (r *Runs) Get(ctx context.Context, id, baseline string) (RunDetail, error) {
	run, err := r.db.Run(ctx, id)
	if err != nil {
		return RunDetail{}, err
	}
	detail := RunDetail{Run: r.describe(ctx, run)[0]}
	if !run.Ended() {
		return detail, nil
	}
	outcome, err := r.db.RunOutcome(ctx, id)
	if detail.Matrix, detail.Tuning = outcome.Matrix, outcome.Tuning; err != nil || outcome.Report == nil {
		return detail, err
	}
	if detail.Report, err = r.summarise(ctx, id, outcome.Report); err != nil || baseline == "" {
		return detail, err
	}

	report, err := r.report(ctx, baseline)
	if err != nil {
		return detail, err
	}
	earlier, err := r.summarise(ctx, baseline, report)
	if err != nil {
		return detail, err
	}
	detail.Report.Compare(&earlier.Report)
	for i, result := range detail.Report.Report.Cases {
		detail.Report.Cases[i].Change = result.Change
	}
	return detail, nil
}

// report returns a run's report, without its cases.
func (r *Runs) report(ctx context.Context, id string) (*suite.Report, error) {
	outcome, err := r.db.RunOutcome(ctx, id)
	if err == nil && outcome.Report == nil {
		err = fault.Conflict("run %s has no report; choose a test run that has ended with some cases played", id)
	}
	return outcome.Report, err
}

func (r *Runs) summarise(ctx context.Context, id string, report *suite.Report) (*RunReport, error) {
	cases, err := r.db.RunCases(ctx, id)
	for _, c := range cases {
		report.Cases = append(report.Cases, c.Result)
	}
	return &RunReport{Report: *report, Cases: cases}, err
}

// Case returns one of a report's cases, counting from 0, with its turns.
func (r *Runs) Case(ctx context.Context, id string, index int) (suite.Result, error) {
	return r.db.RunResult(ctx, id, index)
}

// A RunFile is a run's outcome as a file to save.
type RunFile struct {
	Name, MediaType string
	Content         []byte
}

// Export returns a run's whole report as "json", "junit" or "csv". The JSON is
// what `turnout flow test --baseline` reads. A tuning comes as JSON alone.
func (r *Runs) Export(ctx context.Context, id, format string) (RunFile, error) {
	run, err := r.db.Run(ctx, id)
	if err != nil {
		return RunFile{}, err
	}
	name := fmt.Sprintf("%s-%s-%s", run.Flow, run.Kind, run.CreatedAt.Format("20060102-150405"))
	asJSON := func(v any) (RunFile, error) {
		content, err := json.MarshalIndent(v, "", "  ")
		return RunFile{name + ".json", "application/json", append(content, '\n')}, err
	}
	if run.Kind == store.Tune && run.Status == store.Done && format == "json" {
		outcome, err := r.db.RunOutcome(ctx, id)
		if err != nil {
			return RunFile{}, err
		}
		return asJSON(outcome.Tuning)
	}

	report, err := r.report(ctx, id)
	if err != nil {
		return RunFile{}, err
	}
	if report.Cases, err = r.db.RunResults(ctx, id); err != nil {
		return RunFile{}, err
	}
	if run.Status != store.Done {
		name += "-incomplete"
	}
	switch format {
	case "csv":
		return RunFile{name + ".csv", "text/csv; charset=utf-8", []byte(report.CSV())}, nil
	case "junit":
		if left := run.Total - run.Done; left > 0 { // or CI would show half a suite as a pass
			report.Cases = append(report.Cases, suite.Result{Name: "the rest of the run", Error: fmt.Sprintf("%d cases were not played", left)})
		}
		content, err := report.JUnit()
		return RunFile{name + ".xml", "application/xml", content}, err
	}
	return asJSON(report)
}
