// Package openai is a client of OpenAI's Decisions API, POST /v1/decisions.
//
//	decisions, err := openai.New(openai.Options{}) // reads OPENAI_API_KEY
//	if err != nil {
//		return err
//	}
//	record, err := turnout.Ask(ctx, turnout.Retry(decisions, turnout.DefaultRetryPolicy()), request)
//
// A question that the model refuses comes back as an abstention.
package openai

import (
	"context"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/internal/hosted"
)

// Options may set the Model, Key and BaseURL of a client. What they leave empty
// is read from the environment, through Getenv if that is set.
type Options = hosted.Options

// A Decider asks OpenAI. It makes one attempt a call; see [turnout.Retry].
type Decider struct{ client *hosted.Client }

// New returns a client. It reads OPENAI_API_KEY and OPENAI_BASE_URL.
func New(opts Options) (*Decider, error) {
	client, err := hosted.OpenAI("gpt-6-luna").Connect(opts)
	if err != nil {
		return nil, err
	}
	return &Decider{client}, nil
}

// Target says whom d asks. The host is empty unless it is not OpenAI's own.
func (d *Decider) Target() (provider, model, host string) {
	return d.client.Name, d.client.Model, d.client.Elsewhere
}

// Verify checks the key by listing the models, which costs nothing.
func (d *Decider) Verify(ctx context.Context) error { return d.client.Verify(ctx, "/models") }

// Decide implements [turnout.Decider].
func (d *Decider) Decide(ctx context.Context, req turnout.Request) (resp turnout.Response, err error) {
	if err := d.client.CheckLimits(req.Questions); err != nil {
		return resp, err
	}
	wire := request{Model: d.client.Model, Input: req.State.String(), Questions: make([]question, len(req.Questions))}
	for i, q := range req.Questions {
		if wire.Questions[i], err = encodeQuestion(q); err != nil {
			return resp, err
		}
	}
	err = d.client.Post(ctx, "/decisions", wire, func(body []byte) (err error) {
		resp, err = d.decode(body, wire.Questions)
		return err
	})
	return resp, err
}
