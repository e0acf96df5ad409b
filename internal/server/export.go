package server

import (
	"context"
	"encoding/json"
	"reflect"

	"github.com/danielgtaylor/huma/v2"

	"github.com/turnout/turnout/flow/convert"
	"github.com/turnout/turnout/internal/app"
)

const jsonType, zipType = "application/json", "application/zip"

type exportRequest struct {
	Name string `path:"name"`
	To   string `query:"to" enum:"xstate,mermaid,typescript" required:"true"`
	Zip  bool   `query:"zip" doc:"Answer with an archive of the files."`
}

func (s *Server) exportRoute() {
	handle(s, operating, "GET /api/flows/{name}/export", "Export a flow", func(ctx context.Context, in *exportRequest) (*attachment, error) {
		exported, err := s.app.Export(ctx, in.Name, in.To)
		if err != nil {
			return nil, err
		}
		if !in.Zip {
			text, err := json.Marshal(exported)
			return &attachment{jsonType, "inline", text}, err
		}
		archive, err := app.Zip(exported)
		return &attachment{zipType, saveAs(in.Name + "-" + in.To + ".zip"), archive}, err
	}, func(op *huma.Operation) {
		files := s.api.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[convert.Exported](), true, "")
		op.Responses = map[string]*huma.Response{"200": {Description: "The files", Content: map[string]*huma.MediaType{jsonType: {Schema: files}, zipType: {}}}}
	})
}
