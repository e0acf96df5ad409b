package app

import (
	"context"
	"errors"
	"strings"

	"github.com/turnout/turnout/agent/qa"
	"github.com/turnout/turnout/internal/fault"
	"github.com/turnout/turnout/internal/store"
)

// Suites plays the folder's browser suites in the background, and keeps their
// reports and each attempt's log. Each change in a run is published as a
// "suite_run". It is safe for concurrent use.
type Suites struct {
	viewer  *Viewer
	playing crew[*suitePlay]
}

// Close stops every run. Each keeps the cases that it has finished.
func (s *Suites) Close() error {
	s.playing.dismiss()
	return nil
}

// A SuiteFile is a browser suite in the folder.
type SuiteFile struct {
	File    string `json:"file"`
	Name    string `json:"name"`
	BaseURL string `json:"base_url,omitempty"`
	// Error says why the file does not load.
	Error string `json:"error,omitempty"`
	// Demo reports that it is for the demo shop.
	Demo    bool            `json:"demo,omitempty"`
	Cases   []PlacedCase    `json:"cases" nullable:"false"`
	LastRun *store.SuiteRun `json:"last_run,omitempty"`
}

// A PlacedCase is a case, and where it stands in its file.
type PlacedCase struct {
	qa.Case
	Line int `json:"line"`
}

// List returns the folder's suites, whether they load or not.
func (s *Suites) List(ctx context.Context) ([]SuiteFile, error) {
	names, err := s.viewer.folder.Suites()
	files := []SuiteFile{}
	for _, name := range names {
		switch file, err := s.File(ctx, name); {
		case err == nil:
			files = append(files, file)
		case !errors.Is(err, fault.ErrNotFound): // or it has just gone
			return nil, err
		}
	}
	return files, err
}

// File returns one suite.
func (s *Suites) File(ctx context.Context, name string) (SuiteFile, error) {
	file := SuiteFile{File: name, Name: name, Cases: []PlacedCase{}}
	switch suite, err := s.viewer.folder.Suite(name); {
	case errors.Is(err, fault.ErrInvalid):
		file.Error = err.Error()
	case err != nil:
		return file, err
	default:
		file.Name, file.BaseURL, file.Demo = suite.Name, suite.BaseURL, isDemo(suite)
		for _, c := range suite.Cases {
			file.Cases = append(file.Cases, PlacedCase{c, c.Line})
		}
	}
	runs, err := s.viewer.db.SuiteRuns(ctx, name, "", store.Paging{Limit: 1})
	if len(runs.Items) > 0 {
		file.LastRun = &runs.Items[0]
	}
	return file, err
}

// Stop ends a run, which keeps the cases that it has finished. A run that has ended is left as it is.
func (s *Suites) Stop(ctx context.Context, id string) (store.SuiteRun, error) {
	if err := s.playing.halt(ctx, id); err != nil {
		return store.SuiteRun{}, err
	}
	if _, err := s.viewer.node.ask(ctx, store.Note{Topic: stopRun, ID: id}); err != nil {
		return store.SuiteRun{}, err
	}
	return s.viewer.db.SuiteRun(ctx, id)
}

// Delete stops a run, and forgets it and its logs.
func (s *Suites) Delete(ctx context.Context, id string) error {
	if _, err := s.Stop(ctx, id); err != nil {
		return err
	}
	return s.viewer.db.DeleteSuiteRun(ctx, id)
}

// suiteStem returns shop for shop.qa.yaml.
func suiteStem(file string) string {
	stem, _, _ := strings.Cut(file, ".qa.")
	return stem
}
