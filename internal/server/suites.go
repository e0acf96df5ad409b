package server

import (
	"context"
	"net/http"

	"github.com/turnout/turnout/agent/qa"
	"github.com/turnout/turnout/internal/app"
	"github.com/turnout/turnout/internal/fault"
	"github.com/turnout/turnout/internal/store"
)

type suitePath struct {
	File string `path:"file"`
}

type suiteOrder struct {
	File string `path:"file"`
	Body store.SuiteSpec
}

type suiteRunQuery struct {
	Suite string `query:"suite" doc:"A suite's file"`
	PageQuery
}

type suiteRunFormat struct {
	ID     string `path:"id"`
	Format string `query:"format" enum:"json,junit,markdown,html" default:"json"`
}

type demoOrder struct {
	Body *struct {
		AddSuite bool `json:"add_suite,omitempty" doc:"Put the example suite in the folder, unless it is there."`
	}
}

func (s *Server) suiteRoutes() {
	suites := s.app.Suites
	handle(s, operating, "GET /api/suites", "List the browser suites", func(ctx context.Context, _ *struct{}) (*reply[list[app.SuiteFile]], error) {
		files, err := suites.List(ctx)
		return respond(list[app.SuiteFile]{Items: files}, err)
	})
	handle(s, operating, "GET /api/suites/{file}", "Get a browser suite", func(ctx context.Context, in *suitePath) (*reply[app.SuiteFile], error) {
		return respond(suites.File(ctx, in.File))
	})
	handle(s, operating, "POST /api/suites/{file}/runs", "Start a suite run", func(ctx context.Context, in *suiteOrder) (*reply[store.SuiteRun], error) {
		if s.opts.ReadOnly && in.Body.Mode != qa.Strict {
			return nil, fault.Forbidden("this server's folder is read-only, so no recording can be kept; run the suite in strict mode")
		}
		return respond(suites.Start(ctx, in.File, in.Body))
	}, answering(http.StatusAccepted))
	handle(s, operating, "GET /api/suite-runs", "List the suite runs", func(ctx context.Context, in *suiteRunQuery) (*reply[list[store.SuiteRun]], error) {
		return respondPage(s.app.DB.SuiteRuns(ctx, in.Suite, "", in.paging()))
	})
	handle(s, operating, "GET /api/suite-runs/{id}", "Get a suite run and its report", func(ctx context.Context, in *runComparison) (*reply[app.SuiteRunDetail], error) {
		return respond(suites.Get(ctx, in.ID, in.Baseline))
	})
	handle(s, operating, "POST /api/suite-runs/{id}/stop", "Stop a suite run", func(ctx context.Context, in *runPath) (*reply[store.SuiteRun], error) {
		return respond(suites.Stop(ctx, in.ID))
	})
	handle(s, operating, "DELETE /api/suite-runs/{id}", "Delete a suite run", func(ctx context.Context, in *runPath) (*struct{}, error) {
		return nil, suites.Delete(ctx, in.ID)
	})
	handle(s, operating, "GET /api/suite-runs/{id}/download", "Download a suite run's report", func(ctx context.Context, in *suiteRunFormat) (*attachment, error) {
		file, err := suites.Export(ctx, in.ID, in.Format)
		return &attachment{file.MediaType, saveAs(file.Name), file.Content}, err
	})
	handle(s, operating, "POST /api/demo", "Start the demo shop", func(_ context.Context, in *demoOrder) (*reply[app.DemoPlace], error) {
		addSuite := in.Body != nil && in.Body.AddSuite
		if addSuite && s.opts.ReadOnly {
			return nil, fault.Forbidden("this server's folder is read-only, so the example suite cannot be added")
		}
		return respond(s.app.Demo.Open(addSuite))
	})
}
