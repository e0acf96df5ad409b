package server

import (
	"context"
	"encoding/json"
	"net/http"
	"path"
	"reflect"
	"strings"
	"sync"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/internal/jsonsize"
	"github.com/turnout/turnout/internal/store"
)

// A reply is an answer that is only a body.
type reply[T any] struct{ Body T }

// respond passes on what a use case returned.
func respond[T any](body T, err error) (*reply[T], error) {
	if err != nil {
		return nil, err
	}
	return &reply[T]{Body: body}, nil
}

// A list is some items, and the cursor of the next ones if there are more.
type list[T any] struct {
	Items []T    `json:"items" nullable:"false"`
	Next  string `json:"next,omitempty"`
}

// PageQuery asks for part of a list. It is exported so that huma sees its fields.
type PageQuery struct {
	Limit  int    `query:"limit" minimum:"0"`
	Cursor string `query:"cursor"`
}

func (q PageQuery) paging() store.Paging { return store.Paging(q) }

// respondPage passes on a page of a list.
func respondPage[T any](page store.Page[T], err error) (*reply[list[T]], error) {
	return respond(list[T](page), err)
}

// An exchange gives a handler the request itself.
type exchange struct{ request *http.Request }

// Resolve implements [huma.Resolver].
func (e *exchange) Resolve(ctx huma.Context) []error {
	e.request, _ = humago.Unwrap(ctx)
	return nil
}

// handle registers a route, given as "POST /api/…", for those with the given access.
func handle[I, O any](s *Server, need access, route, summary string, handler func(context.Context, *I) (*O, error), amend ...func(*huma.Operation)) {
	method, address, _ := strings.Cut(route, " ")
	op := huma.Operation{
		OperationID: strings.Join(strings.Fields(strings.ToLower(strings.NewReplacer("'", "", ",", "").Replace(summary))), "-"),
		Method:      method, Path: address, Summary: summary,
		Description:  need.describe(),
		MaxBodyBytes: maxBody, BodyReadTimeout: bodyLimit,
		Middlewares: huma.Middlewares{func(ctx huma.Context, next func(huma.Context)) {
			if r, w := humago.Unwrap(ctx); s.admit(w, r, need) && limitBody(w, r, ctx.Operation().MaxBodyBytes) {
				next(ctx)
			}
		}},
	}
	if need == editing {
		op.MaxBodyBytes = maxFileBody
	}
	for _, change := range amend {
		change(&op)
	}
	huma.Register(s.api, op, func(ctx context.Context, in *I) (*O, error) {
		out, err := handler(ctx, in)
		if err != nil {
			return nil, s.explain(ctx, route, err)
		}
		return out, nil
	})
}

// answering sets a route's status on success.
func answering(status int) func(*huma.Operation) {
	return func(op *huma.Operation) { op.DefaultStatus = status }
}

func newAPI(mux *http.ServeMux, version string) huma.API {
	config := huma.DefaultConfig("Turnout", version)
	config.OpenAPIPath, config.DocsPath, config.SchemasPath, config.CreateHooks = "", "", "", nil
	bounded := huma.Format{Marshal: huma.DefaultJSONFormat.Marshal, Unmarshal: jsonsize.Unmarshal}
	config.Formats = map[string]huma.Format{"application/json": bounded, "json": bounded}
	config.Security = []map[string][]string{{"token": {}}}
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{"token": {Type: "http", Scheme: "bearer"}}

	schemas := huma.NewMapRegistry("#/components/schemas/", schemaName)
	schemas.RegisterTypeAlias(reflect.TypeFor[turnout.Content](), reflect.TypeFor[json.RawMessage]())
	schemas.RegisterTypeAlias(reflect.TypeFor[turnout.Distribution](), reflect.TypeFor[map[string]float64]())
	schemas.RegisterTypeAlias(reflect.TypeFor[turnout.Examples](), reflect.TypeFor[string]())
	config.Components.Schemas = schemas
	return humago.New(mux, config)
}

// schemaName puts a type's package first, since several have a Result or a Turn.
func schemaName(t reflect.Type, hint string) string {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	name := huma.DefaultSchemaNamer(t, hint)
	switch pkg := path.Base(t.PkgPath()); pkg {
	case ".", "server", "turnout", "v2":
		return name
	default:
		return strings.ToUpper(pkg[:1]) + pkg[1:] + name
	}
}

func (s *Server) openAPI() http.HandlerFunc {
	document := sync.OnceValues(func() ([]byte, error) { return json.Marshal(s.api.OpenAPI()) })
	return func(w http.ResponseWriter, _ *http.Request) {
		text, err := document()
		if err != nil {
			refuse(w, http.StatusInternalServerError, err.Error())
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write(text)
	}
}
