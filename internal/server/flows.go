package server

import (
	"context"
	"net/http"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/internal/workspace"
)

// toFlow is a request to one flow, with a body.
type toFlow[T any] struct {
	Name string `path:"name"`
	Body T
}

type flowName struct {
	Name string `path:"name"`
}

type flowImport struct {
	workspace.Upload
	Name string `json:"name,omitempty"`
}

type flowDraft struct {
	Definition flow.Definition `json:"definition"`
}

type flowExample struct {
	State string `json:"state" required:"false" doc:"Empty for an example of staying."`
	Text  string `json:"text"`
}

type attachment struct {
	ContentType string `header:"Content-Type"`
	Disposition string `header:"Content-Disposition"`
	Body        []byte
}

func (s *Server) flowRoutes() {
	folder := s.app.Folder
	handle(s, operating, "GET /api/flows", "List the flows", func(context.Context, *struct{}) (*reply[list[workspace.FlowSummary]], error) {
		items, err := folder.List()
		return respond(list[workspace.FlowSummary]{Items: items}, err)
	})
	handle(s, operating, "GET /api/templates", "List the templates", func(context.Context, *struct{}) (*reply[list[workspace.Template]], error) {
		items, err := workspace.Templates()
		return respond(list[workspace.Template]{Items: items}, err)
	})
	handle(s, editing, "POST /api/flows", "Create a flow", func(_ context.Context, in *struct{ Body workspace.NewFlow }) (*reply[workspace.FlowFile], error) {
		return respond(folder.Create(in.Body))
	}, answering(http.StatusCreated))
	handle(s, editing, "POST /api/imports", "Import flows", func(_ context.Context, in *struct{ Body flowImport }) (*reply[list[workspace.Import]], error) {
		items, err := folder.Import(in.Body.Name, in.Body.Upload)
		return respond(list[workspace.Import]{Items: items}, err)
	}, answering(http.StatusCreated))

	handle(s, operating, "GET /api/flows/{name}", "Get a flow", func(_ context.Context, in *flowName) (*reply[workspace.FlowFile], error) {
		return respond(folder.File(in.Name))
	})
	handle(s, editing, "PUT /api/flows/{name}", "Save a flow", func(_ context.Context, in *toFlow[workspace.Edit]) (*reply[workspace.FlowFile], error) {
		return respond(folder.Save(in.Name, in.Body))
	})
	handle(s, editing, "DELETE /api/flows/{name}", "Delete a flow and its cases", func(_ context.Context, in *struct {
		Name     string `path:"name"`
		Revision string `query:"revision" required:"true"`
	}) (*struct{}, error) {
		return nil, folder.Delete(in.Name, in.Revision)
	})
	handle(s, operating, "POST /api/flows/{name}/check", "Check a draft of a flow", func(_ context.Context, in *toFlow[flowDraft]) (*reply[workspace.Checkup], error) {
		return respond(folder.Check(in.Name, in.Body.Definition))
	}, takingUpTo(maxFileBody))
	handle(s, editing, "POST /api/flows/{name}/examples", "Add an example", func(_ context.Context, in *toFlow[flowExample]) (*reply[workspace.FlowFile], error) {
		return respond(folder.AddExample(in.Name, in.Body.State, in.Body.Text))
	})
	handle(s, operating, "GET /api/flows/{name}/download", "Download a flow or its cases", func(_ context.Context, in *struct {
		Name  string `path:"name"`
		Cases bool   `query:"cases"`
	}) (*attachment, error) {
		filename, data, err := folder.Download(in.Name, in.Cases)
		return &attachment{"application/octet-stream", saveAs(filename), data}, err
	})
}
