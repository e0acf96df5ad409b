// Package writer asks a hosted model for text.
//
//	w, err := writer.New(os.Getenv)
//	if err != nil {
//		return err
//	}
//	draft, err := turnout.RetryWriter(w, writer.DefaultRetryPolicy()).Write(ctx, turnout.Prompt{
//		Instructions: "You answer for a bicycle shop. Be brief.",
//		Messages:     []turnout.Message{{Role: turnout.User, Content: "Do you mend punctures?"}},
//	})
//
// Only the environment chooses the host. TURNOUT_WRITER names one: openai,
// openrouter, anthropic or google, each with its usual key. TURNOUT_WRITER_URL
// is any server that speaks chat completions, and its key is TURNOUT_WRITER_KEY.
// With neither, the host is OpenAI if OPENAI_API_KEY is set. The model is
// TURNOUT_WRITER_MODEL, else the prompt's, else the host's default.
package writer

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/openai/openai-go/v3/option"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/internal/hosted"
)

// The variables that configure a writer.
const (
	HostVariable  = "TURNOUT_WRITER"
	URLVariable   = "TURNOUT_WRITER_URL"
	KeyVariable   = "TURNOUT_WRITER_KEY"
	ModelVariable = "TURNOUT_WRITER_MODEL"
)

// ErrNotConfigured means that the environment names no text model.
var ErrNotConfigured = errors.New("no text model is configured; set OPENAI_API_KEY, or " +
	URLVariable + " and " + ModelVariable + " for any OpenAI-compatible server")

// DefaultRetryPolicy allows for text taking longer to write than a decision to make.
func DefaultRetryPolicy() turnout.RetryPolicy {
	policy := turnout.DefaultRetryPolicy()
	policy.AttemptTimeout, policy.Timeout = 25*time.Second, 60*time.Second
	return policy
}

// A Writer asks one host for text. It makes one attempt a call; see [turnout.RetryWriter].
type Writer struct {
	client *hosted.Client
	host   host
}

// An api is one way of asking for text.
type api func(context.Context, turnout.Prompt, []option.RequestOption) (turnout.Draft, error)

// New returns the writer that the environment names, or [ErrNotConfigured].
// A nil getenv means [os.Getenv].
func New(getenv func(string) string) (*Writer, error) {
	opts := hosted.Options{Getenv: getenv}
	opts.Model, opts.Key = opts.Env(ModelVariable), opts.Env(KeyVariable)
	opts.BaseURL = strings.TrimSuffix(strings.TrimRight(opts.Env(URLVariable), "/"), "/chat/completions")
	name := opts.Env(HostVariable)
	if name == "" && opts.BaseURL == "" {
		if opts.Key != "" {
			return nil, fmt.Errorf("%s is set but %s is not; set it to the server that the key is for", KeyVariable, URLVariable)
		}
		if name = "openai"; opts.Env("OPENAI_API_KEY") == "" {
			return nil, ErrNotConfigured
		}
	}
	h, err := chosenHost(name, opts.BaseURL)
	if err != nil {
		return nil, err
	}
	client, err := h.Connect(opts)
	if err != nil {
		return nil, err
	}
	client.BaseURL = strings.TrimSuffix(client.BaseURL, h.version) + h.version
	return &Writer{client: client, host: h}, nil
}

// Target says whom w asks. The model is empty if the prompt may choose it, and
// the host unless it is not the provider's own.
func (w *Writer) Target() (provider, model, host string) {
	return w.client.Name, w.client.Model, w.client.Elsewhere
}

// Model returns the model that writes unless a prompt asks for another.
func (w *Writer) Model() string { return cmp.Or(w.client.Model, w.host.defaultModel) }

// Write implements [turnout.Writer].
func (w *Writer) Write(ctx context.Context, prompt turnout.Prompt) (turnout.Draft, error) {
	prompt.Model = cmp.Or(w.client.Model, prompt.Model, w.host.defaultModel)
	if prompt.Model == "" {
		return turnout.Draft{}, fmt.Errorf("%w: no model is named for %s; set %s", turnout.ErrBadRequest, w.client.Name, ModelVariable)
	}
	if len(prompt.Schema) > 0 && !json.Valid(prompt.Schema) {
		return turnout.Draft{}, fmt.Errorf("%w: the prompt's schema is not JSON", turnout.ErrBadRequest)
	}
	// The library's services are used without its client, which would read OpenAI's
	// settings from the environment and send them to any host. Ours adds the key.
	opts := []option.RequestOption{option.WithBaseURL(w.client.BaseURL), option.WithHTTPClient(w.client), option.WithMaxRetries(0)}
	if len(prompt.Schema) > 0 && w.host.insisting != nil {
		opts = append(opts, w.host.insisting)
	} else if w.host.unthinking != nil {
		opts = append(opts, w.host.unthinking(prompt.Model)...)
	}
	draft, err := w.host.api(ctx, prompt, opts)
	draft.Text = strings.TrimSpace(draft.Text)
	switch fault, ok := errors.AsType[*turnout.ProviderError](err); {
	case ok:
		return turnout.Draft{}, fault
	case errors.Is(err, turnout.ErrBadRequest):
		return turnout.Draft{}, err
	case err != nil && ctx.Err() != nil: // the library puts this in the place of our fault
		return turnout.Draft{}, w.client.Unanswered(ctx, err)
	case err != nil:
		return turnout.Draft{}, w.client.BadAnswer(err)
	case draft.Text == "":
		return turnout.Draft{}, w.client.BadAnswer(errors.New("the text is blank"))
	}
	draft.Provider, draft.Model, draft.Usage.Calls = w.client.Name, cmp.Or(draft.Model, prompt.Model), 1
	return draft, nil
}

// A format asks for JSON that fits a schema. The library's own types would sort
// the schema's properties, and a model writes them in the order given.
type format struct {
	Type   string          `json:"type,omitempty"`
	Name   string          `json:"name"`
	Strict bool            `json:"strict"`
	Schema json.RawMessage `json:"schema"`
}

const formatType, formatName = "json_schema", "reply"

func refused(reason string) error { return fmt.Errorf("the model refused: %s", reason) }

func unfinished(reason string) error {
	return fmt.Errorf("the text is unfinished (%s)", cmp.Or(reason, "no reason given"))
}
