package app

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"

	"github.com/turnout/turnout/agent/qa"
	"github.com/turnout/turnout/internal/fault"
	"github.com/turnout/turnout/internal/store"
)

// A SuiteRunDetail is a suite run with its progress or, once it has ended, its report.
type SuiteRunDetail struct {
	store.SuiteRun
	Report *qa.Report `json:"report,omitempty"`
	// Baseline is the run that the report is compared with.
	Baseline string `json:"baseline,omitempty"`
	// Attempts have ended, and Playing have not, in a run that is under way.
	Attempts []EndedAttempt     `json:"attempts" nullable:"false"`
	Playing  []store.BrowserRun `json:"playing" nullable:"false"`
	// Logs gives the browser run for the name of each attempt's log.
	Logs map[string]string `json:"logs"`
}

// Get returns a run, compared with baseline or, by default, with the suite's
// latest run before it that came to its end.
func (s *Suites) Get(ctx context.Context, id, baseline string) (detail SuiteRunDetail, err error) {
	db := s.viewer.db
	detail = SuiteRunDetail{Attempts: []EndedAttempt{}, Playing: []store.BrowserRun{}, Logs: map[string]string{}}
	if detail.SuiteRun, err = db.SuiteRun(ctx, id); err != nil {
		return detail, err
	}
	if m, ok := s.playing.find(id); ok && detail.Status == store.Running {
		m.run.mu.Lock()
		detail.Attempts = append(detail.Attempts, m.run.attempts...)
		m.run.mu.Unlock()
	}
	logs, err := db.Attempts(ctx, id)
	for _, log := range logs {
		if detail.Logs[log.Task] = log.ID; log.Status == store.Running {
			detail.Playing = append(detail.Playing, log)
		}
	}
	if err != nil || detail.Status == store.Running {
		return detail, err
	}
	if detail.Report, err = db.SuiteReport(ctx, id); err != nil || detail.Report == nil {
		return detail, err
	}
	return detail, s.compare(ctx, &detail, baseline)
}

func (s *Suites) compare(ctx context.Context, detail *SuiteRunDetail, baseline string) error {
	if baseline == "" {
		before, err := s.viewer.db.SuiteRuns(ctx, detail.Suite, store.Done, store.Paging{Limit: 1, Cursor: detail.ID})
		if err != nil || len(before.Items) == 0 {
			return err
		}
		baseline = before.Items[0].ID
	}
	earlier, err := s.viewer.db.SuiteReport(ctx, baseline)
	if err != nil {
		return err
	}
	if earlier == nil {
		return noReport(baseline)
	}
	detail.Baseline = baseline
	detail.Report.Compare(earlier)
	return nil
}

func noReport(id string) error {
	return fault.Conflict("run %.60q has no report; choose one that has ended with some cases played", id)
}

// Export returns a run's report as "json", "junit", "markdown" or "html". The JSON
// is what `turnout qa --baseline` reads.
func (s *Suites) Export(ctx context.Context, id, format string) (RunFile, error) {
	detail, err := s.Get(ctx, id, "")
	if err != nil {
		return RunFile{}, err
	}
	if detail.Report == nil {
		return RunFile{}, noReport(id)
	}
	name := fmt.Sprintf("%s-qa-%s", suiteStem(detail.Suite), detail.CreatedAt.Format("20060102-150405"))
	if detail.Done < detail.Total {
		name += "-incomplete"
	}
	switch format {
	case "junit":
		content, err := detail.Report.JUnit()
		return RunFile{name + ".xml", "application/xml", content}, err
	case "markdown":
		return RunFile{name + ".md", "text/markdown; charset=utf-8", detail.Report.Markdown()}, nil
	case "html":
		content, err := s.html(ctx, detail)
		return RunFile{name + ".html", "text/html; charset=utf-8", content}, err
	}
	content, err := detail.Report.JSON()
	return RunFile{name + ".json", "application/json", content}, err
}

// html lays out each failure's last frame where the report looks for its screenshot.
func (s *Suites) html(ctx context.Context, detail SuiteRunDetail) ([]byte, error) {
	dir, err := os.MkdirTemp("", "turnout-qa-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	root, err := os.OpenRoot(dir) // a report that was restored may name any file
	if err != nil {
		return nil, err
	}
	defer root.Close()
	for _, result := range slices.Concat(detail.Report.SignIns, detail.Report.Cases) {
		if a := result.Telling(); a.Screenshot != "" {
			jpeg, err := s.viewer.db.Frame(ctx, detail.Logs[a.Log], math.MaxInt32)
			if err == nil {
				err = root.WriteFile(a.Screenshot, jpeg, 0o600)
			}
			if err != nil && !errors.Is(err, fault.ErrNotFound) {
				return nil, err
			}
		}
	}
	return detail.Report.HTML(dir)
}
