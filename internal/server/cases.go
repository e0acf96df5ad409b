package server

import (
	"context"

	"github.com/turnout/turnout/flow/suite"
	"github.com/turnout/turnout/internal/workspace"
)

type casesEdit struct {
	Revision string       `json:"revision"`
	Cases    []suite.Case `json:"cases" nullable:"false"`
}

type newCase struct {
	Case suite.Case `json:"case"`
}

func (s *Server) caseRoutes() {
	type cases = reply[workspace.CasesFile]
	folder := s.app.Folder
	handle(s, operating, "GET /api/flows/{name}/cases", "Get a flow's cases", func(_ context.Context, in *flowName) (*cases, error) {
		return respond(folder.CasesFile(in.Name))
	})
	handle(s, editing, "PUT /api/flows/{name}/cases", "Save a flow's cases", func(_ context.Context, in *toFlow[casesEdit]) (*cases, error) {
		return respond(folder.SaveCases(in.Name, in.Body.Revision, in.Body.Cases))
	})
	handle(s, editing, "POST /api/flows/{name}/cases", "Add a case", func(_ context.Context, in *toFlow[newCase]) (*cases, error) {
		return respond(folder.AddCase(in.Name, in.Body.Case))
	})
	handle(s, editing, "POST /api/flows/{name}/cases/import", "Import cases", func(_ context.Context, in *toFlow[workspace.Upload]) (*cases, error) {
		return respond(folder.ImportCases(in.Name, in.Body))
	})
}
