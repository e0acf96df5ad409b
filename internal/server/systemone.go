package server

import (
	"crypto/rand"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/turnout/turnout/internal/app"
	"github.com/turnout/turnout/provider/systemone"
)

// These routes speak TypeSafe's decision API, errors included, so that its SDKs
// work unchanged. They are therefore outside the OpenAPI document.

// The hosted model's limits hold here too, so that a program that passes its
// tests offline is not refused in production.
const (
	maxTokens, maxLongTokens = 64_000, 262_000
	bytesPerToken            = 4.5 // no tokenizer is published
	longContextHeader        = "TypeSafe-Danger-Zone-Long-Context"
)

// modelReleased is the day on which the embedded model first answered this API.
const modelReleased = "2027-01-02"

// An apiError is a failure in the decision API's form.
type apiError struct {
	status  int
	Type    string `json:"error_type"`
	Message string `json:"message"`
}

func (e *apiError) Error() string { return e.Message }

func misuse(status int, format string, args ...any) error {
	return &apiError{status, "api_usage_error", fmt.Sprintf(format, args...)}
}

func (s *Server) systemOneRoutes() {
	s.systemOneRoute("POST /v1/systemone", s.decide)
	s.systemOneRoute("GET /v1/models", listModels)
	s.systemOneRoute("/v1/", func(http.ResponseWriter, *http.Request) (any, error) {
		return nil, misuse(http.StatusNotFound, "the decision API has POST /v1/systemone and GET /v1/models; leave /v1 out of the base URL")
	})
}

func (s *Server) systemOneRoute(route string, handler func(http.ResponseWriter, *http.Request) (any, error)) {
	s.mux.HandleFunc(route, func(w http.ResponseWriter, r *http.Request) {
		var id [16]byte
		rand.Read(id[:])
		w.Header().Set("X-Typesafe-Request-Id", "req_"+hex.EncodeToString(id[:]))
		w.Header().Set("Content-Type", "application/json")

		var body any
		var err error = &apiError{http.StatusUnauthorized, "authentication_error", "use this server's TURNOUT_APP_TOKEN or TURNOUT_TOKEN as the API key"}
		if s.accessOf(r) >= conversing {
			body, err = handler(w, r)
		}
		if err != nil {
			status, detail := s.detail(r, err)
			w.WriteHeader(status)
			body = struct {
				Detail any `json:"detail"`
			}{detail}
		}
		_ = json.NewEncoder(w).Encode(body) // the caller has gone
	})
}

// detail returns the status and the detail with which to answer an error.
func (s *Server) detail(r *http.Request, err error) (int, any) {
	if violations, ok := errors.AsType[app.Violations](err); ok {
		return http.StatusUnprocessableEntity, violations
	}
	if known, ok := errors.AsType[*apiError](err); ok {
		return known.status, known
	}
	other, _ := errors.AsType[*huma.ErrorModel](s.explain(r.Context(), r.Pattern, err))
	return other.Status, other.Detail
}

func (s *Server) decide(w http.ResponseWriter, r *http.Request) (any, error) {
	body, err := readDecision(w, r)
	if err != nil {
		return nil, err
	}
	req, err := app.ParseDecision(body)
	switch {
	case err != nil:
		return nil, err
	case req.Model == "":
		return nil, app.Violations{{Type: "missing", Loc: []string{"body", "model"}, Msg: "Field required"}}
	case !answersTo(req.Model):
		return nil, misuse(http.StatusBadRequest, "Unknown model: %.80s; ask for jev-latest or local", req.Model)
	}

	tokens, most := countTokens(req), maxTokens
	if strings.EqualFold(r.Header.Get(longContextHeader), "true") {
		most = maxLongTokens
	}
	if tokens > most {
		return nil, &apiError{http.StatusBadRequest, "max_tokens_exceeded",
			fmt.Sprintf("the request has about %d tokens, and may have %d, or %d with the header %s: true", tokens, maxTokens, maxLongTokens, longContextHeader)}
	}
	resp, err := app.Decide(r.Context(), s.app.Embedded, req)
	resp.Usage.InputTokens = tokens
	return resp, err
}

// answersTo reports whether the embedded model may stand in for the one named:
// any Jev, or itself, by its alias or by the name that its answers carry.
func answersTo(model string) bool {
	return model == "local" || strings.Contains(model, "jev") || strings.Contains(model, "+r")
}

func countTokens(req systemone.Request) int {
	size := len(req.State.String())
	for _, q := range req.Questions {
		size += len(q.Kind) + len(q.Instructions.String())
		for _, option := range q.Options {
			size += len(option.ID) + len(option.Description.String())
		}
	}
	return 1 + int(float64(size)/bytesPerToken)
}

func listModels(http.ResponseWriter, *http.Request) (any, error) {
	type model struct {
		Name        string `json:"name"`
		Description string `json:"description"`
		ReleaseDate string `json:"release_date"`
	}
	return struct {
		Models []model `json:"models"`
	}{[]model{
		{"local", "Turnout's embedded model", modelReleased},
		{"jev-latest", "Another name for Turnout's embedded model, which is not Jev", modelReleased},
	}}, nil
}
