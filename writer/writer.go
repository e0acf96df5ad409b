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
// Only the environment chooses the host. With TURNOUT_WRITER_URL it is any
// server that speaks chat completions, and its key is TURNOUT_WRITER_KEY.
// Otherwise it is OpenAI's Responses API, by OPENAI_API_KEY and OPENAI_BASE_URL.
// The model is TURNOUT_WRITER_MODEL, else the prompt's, else OpenAI's default.
package writer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/openai/openai-go/v3/option"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/internal/hosted"
)

const (
	urlVariable   = "TURNOUT_WRITER_URL"
	keyVariable   = "TURNOUT_WRITER_KEY"
	modelVariable = "TURNOUT_WRITER_MODEL"

	// openAIModel is small and quick, which suits a short reply.
	openAIModel = "gpt-5.6-luna"
)

// ErrNotConfigured means that the environment names no text model.
var ErrNotConfigured = errors.New("no text model is configured; set OPENAI_API_KEY, or " +
	urlVariable + " and " + modelVariable + " for any OpenAI-compatible server")

// DefaultRetryPolicy allows for text taking longer to write than a decision to make.
func DefaultRetryPolicy() turnout.RetryPolicy {
	policy := turnout.DefaultRetryPolicy()
	policy.AttemptTimeout, policy.Timeout = 25*time.Second, 60*time.Second
	return policy
}

// A Writer asks one host for text. It makes one attempt a call; see [turnout.RetryWriter].
type Writer struct {
	client       *hosted.Client
	api          func(context.Context, turnout.Prompt, []option.RequestOption) (turnout.Draft, error)
	defaultModel string
}

// New returns the writer that the environment names, or [ErrNotConfigured].
// A nil getenv means [os.Getenv].
func New(getenv func(string) string) (*Writer, error) {
	opts := hosted.Options{Getenv: getenv}
	opts.Model = opts.Env(modelVariable)
	w, service := &Writer{api: respond, defaultModel: openAIModel}, hosted.OpenAI("")
	switch address := opts.Env(urlVariable); {
	case address != "":
		address = strings.TrimSuffix(strings.TrimRight(address, "/"), "/chat/completions")
		w, opts.BaseURL = &Writer{api: complete}, address
		service = hosted.Service{
			Name: address, BaseURL: address, URLVariable: urlVariable,
			KeyVariables: []string{keyVariable}, KeyOptional: true,
		}
	case opts.Env(keyVariable) != "":
		return nil, fmt.Errorf("%s is set but %s is not; set it to the server that the key is for", keyVariable, urlVariable)
	case opts.Env(service.KeyVariables...) == "":
		return nil, ErrNotConfigured
	}
	var err error
	if w.client, err = service.Connect(opts); err != nil {
		return nil, err
	}
	return w, nil
}

// Target says whom w asks. The model is empty if the prompt may choose it, and
// the host unless it is not the provider's own.
func (w *Writer) Target() (provider, model, host string) {
	return w.client.Name, w.client.Model, w.client.Elsewhere
}

// Write implements [turnout.Writer].
func (w *Writer) Write(ctx context.Context, prompt turnout.Prompt) (turnout.Draft, error) {
	prompt.Model = cmp.Or(w.client.Model, prompt.Model, w.defaultModel)
	if prompt.Model == "" {
		return turnout.Draft{}, fmt.Errorf("%w: no model is named for %s; set %s", turnout.ErrBadRequest, w.client.Name, modelVariable)
	}
	// The library's services are used without its client, which would read OpenAI's
	// settings from the environment and send them to any host. Ours adds the key.
	draft, err := w.api(ctx, prompt, []option.RequestOption{
		option.WithBaseURL(w.client.BaseURL), option.WithHTTPClient(w.client), option.WithMaxRetries(0),
	})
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

func refused(reason string) error { return fmt.Errorf("the model refused: %s", reason) }

func unfinished(reason string) error {
	return fmt.Errorf("the text is unfinished (%s)", cmp.Or(reason, "no reason given"))
}
