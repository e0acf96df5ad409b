package server

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/internal/clip"
	"github.com/turnout/turnout/internal/fault"
	"github.com/turnout/turnout/internal/store"
	"github.com/turnout/turnout/provider/replay"
)

// statusClientGone is nginx's status for a caller that hung up. Only the metrics see it.
const statusClientGone = 499

const databaseAway = "the database cannot be reached; send the request again in a moment, and a turn with the same Idempotency-Key"

// statuses gives the first that an error matches.
var statuses = []struct {
	err    error
	status int
}{
	{fault.ErrInvalid, http.StatusBadRequest},
	{fault.ErrForbidden, http.StatusForbidden},
	{fault.ErrNotFound, http.StatusNotFound},
	{fault.ErrConflict, http.StatusConflict},
	{flow.ErrBadMessage, http.StatusBadRequest},
	{flow.ErrBadEvent, http.StatusBadRequest},
	{flow.ErrLoop, http.StatusConflict},
	{flow.ErrExpression, http.StatusConflict},
	{flow.ErrEnded, http.StatusConflict},
	{turnout.ErrBadRequest, http.StatusBadRequest},
	{turnout.ErrBadAnswer, http.StatusBadGateway},
	{replay.ErrNotRecorded, http.StatusBadGateway},
}

// huma makes its own errors through this variable. Ours say all in one sentence,
// never echo a value, and call every bad body a 400.
func init() {
	huma.NewError = func(status int, detail string, causes ...error) huma.StatusError {
		var reasons []string
		for _, cause := range causes {
			if field, ok := errors.AsType[*huma.ErrorDetail](cause); ok {
				reasons = append(reasons, field.Location+": "+field.Message)
			} else if cause != nil {
				reasons = append(reasons, cause.Error())
			}
		}
		if len(reasons) > 0 {
			detail = clip.To(strings.Join(reasons, "; "), 500)
		}
		if status == http.StatusUnprocessableEntity || status == http.StatusUnsupportedMediaType {
			status = http.StatusBadRequest
		}
		return problem(status, detail)
	}
}

func problem(status int, detail string) *huma.ErrorModel {
	return &huma.ErrorModel{Status: status, Title: http.StatusText(status), Detail: detail}
}

// explain turns a use case's error into an answer. What is not the caller's
// doing or the provider's goes to the log, and not to the caller.
func (s *Server) explain(ctx context.Context, route string, err error) error {
	if answer, ok := errors.AsType[huma.StatusError](err); ok {
		return answer
	}
	if errors.Is(err, store.ErrUnavailable) { // whose details name the database's host and user
		return huma.ErrorWithHeaders(problem(http.StatusServiceUnavailable, databaseAway), http.Header{"Retry-After": {"1"}})
	}
	if errors.Is(err, fault.ErrNotFound) && s.app.DB.Pool() != nil && strings.Contains(route, " /api/lab/") {
		err = fmt.Errorf("%w; the lab's work stays on the server that began it, so behind a load balancer use sticky sessions", err)
	}
	if past, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return problem(http.StatusRequestEntityTooLarge, tooLarge(past.Limit))
	}
	for _, known := range statuses {
		if errors.Is(err, known.err) {
			return problem(known.status, err.Error())
		}
	}
	if ctx.Err() != nil {
		return problem(statusClientGone, "the request was called off")
	}
	if _, ok := errors.AsType[*turnout.ProviderError](err); ok {
		return problem(http.StatusBadGateway, err.Error())
	}
	s.opts.Log.ErrorContext(ctx, "a request failed", "route", route, "error", err)
	return problem(http.StatusInternalServerError, "the server failed; its log says why")
}

// refuse answers with a problem, outside any API route.
func refuse(w http.ResponseWriter, status int, detail string) {
	w.Header().Set("Content-Type", "application/problem+json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(problem(status, detail)) // the caller has gone
}
