package server

import (
	"context"
	"net/http"

	"github.com/turnout/turnout/flow/suite"
	"github.com/turnout/turnout/internal/app"
	"github.com/turnout/turnout/internal/store"
)

type runOrder struct {
	Name string `path:"name"`
	Body app.RunSpec
}

type runQuery struct {
	Flow string        `query:"flow"`
	Kind store.RunKind `query:"kind" enum:"test,tune"`
	PageQuery
}

type runPath struct {
	ID string `path:"id"`
}

type runComparison struct {
	ID       string `path:"id"`
	Baseline string `query:"baseline" doc:"Another run, with which each case is compared"`
}

type runCasePath struct {
	ID    string `path:"id"`
	Index int    `path:"index" minimum:"0" doc:"The case's place in the report, from 0"`
}

type runFormat struct {
	ID     string `path:"id"`
	Format string `query:"format" enum:"json,junit,csv" default:"json"`
}

func (s *Server) runRoutes() {
	runs := s.app.Runs
	handle(s, operating, "POST /api/flows/{name}/runs/estimate", "Estimate a run's cost", func(ctx context.Context, in *runOrder) (*reply[app.Estimate], error) {
		return respond(runs.Estimate(ctx, in.Name, in.Body))
	}, takingUpTo(maxFileBody))
	handle(s, operating, "POST /api/flows/{name}/runs", "Start a run", func(ctx context.Context, in *runOrder) (*reply[app.Run], error) {
		return respond(runs.Start(ctx, in.Name, in.Body))
	}, takingUpTo(maxFileBody), answering(http.StatusAccepted))
	handle(s, operating, "GET /api/runs", "List the runs", func(ctx context.Context, in *runQuery) (*reply[list[app.Run]], error) {
		return respondPage(runs.List(ctx, in.Flow, in.Kind, in.paging()))
	})
	handle(s, operating, "GET /api/runs/{id}", "Get a run and its report", func(ctx context.Context, in *runComparison) (*reply[app.RunDetail], error) {
		return respond(runs.Get(ctx, in.ID, in.Baseline))
	})
	handle(s, operating, "GET /api/runs/{id}/cases/{index}", "Get a case's trace", func(ctx context.Context, in *runCasePath) (*reply[suite.Result], error) {
		return respond(runs.Case(ctx, in.ID, in.Index))
	})
	handle(s, operating, "POST /api/runs/{id}/stop", "Stop a run", func(ctx context.Context, in *runPath) (*reply[app.Run], error) {
		return respond(runs.Stop(ctx, in.ID))
	})
	handle(s, operating, "DELETE /api/runs/{id}", "Delete a run", func(ctx context.Context, in *runPath) (*struct{}, error) {
		return nil, runs.Delete(ctx, in.ID)
	})
	handle(s, operating, "GET /api/runs/{id}/download", "Download a run's report", func(ctx context.Context, in *runFormat) (*attachment, error) {
		file, err := runs.Export(ctx, in.ID, in.Format)
		return &attachment{file.MediaType, saveAs(file.Name), file.Content}, err
	})
}
