package qa

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/turnout/turnout/internal/plainjson"
	"github.com/turnout/turnout/internal/report"
)

// LoadReport reads a report that was saved as JSON.
func LoadReport(path string) (*Report, error) {
	var kind struct {
		Version int `json:"version"`
		Repeat  int `json:"repeat"`
	}
	if err := report.Load(path, &kind, &kind.Version, reportVersion); err != nil {
		return nil, err
	}
	if kind.Version < 1 || kind.Repeat < 1 {
		return nil, fmt.Errorf("%s: this is not a report of `turnout qa`; name the qa-report.json of an earlier run", path)
	}
	var r Report
	if err := report.Load(path, &r, &r.Version, reportVersion); err != nil {
		return nil, err
	}
	return &r, nil
}

// JSON returns the report with the keys added that scripts written for JevOnly's
// qa-report.json read: generated_at and rows.
func (r *Report) JSON() ([]byte, error) {
	rows := make([]row, len(r.Cases))
	for i, result := range r.Cases {
		rows[i] = result.row()
	}
	text, err := plainjson.Marshal(struct {
		*Report
		GeneratedAt string `json:"generated_at"`
		Rows        []row  `json:"rows"`
	}{r, r.At.Format(time.RFC3339), rows})
	return append(text, '\n'), err
}

// A row is a case as JevOnly reports it. Each attempt is one of its runs.
type row struct {
	ID          string   `json:"id"`
	Runs        int      `json:"runs"`
	Passes      int      `json:"passes"`
	PassRate    float64  `json:"pass_rate"`
	Steps       int      `json:"steps_median"`
	Seconds     float64  `json:"seconds_median"`
	Calls       int      `json:"jev_calls_median"`
	InputTokens int      `json:"in_tok"`
	CostUSD     float64  `json:"usd_estimate"`
	LastAnswer  string   `json:"last_answer"`
	Reasons     []string `json:"reasons"`
	Logs        []string `json:"run_logs"`
}

func (r Result) row() row {
	out := row{
		ID: r.Name, Runs: len(r.Attempts), Passes: r.passes(), Steps: r.Steps, Seconds: r.Seconds,
		InputTokens: r.Usage.InputTokens, CostUSD: r.Usage.CostUSD, Reasons: []string{}, Logs: []string{},
	}
	var calls []int
	for _, a := range r.Attempts {
		calls, out.LastAnswer = append(calls, a.Usage.Calls), a.Answer
		if why := cmp.Or(a.Error, a.Failure); why != "" && !slices.Contains(out.Reasons, why) {
			out.Reasons = append(out.Reasons, why)
		}
		if a.Log != "" {
			out.Logs = append(out.Logs, a.Log)
		}
	}
	out.PassRate, out.Calls = float64(out.Passes)/float64(max(out.Runs, 1)), median(calls)
	return out
}
