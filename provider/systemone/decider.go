// Package systemone is a client of the decision API, POST /v1/systemone: at
// TypeSafe ([Jev]), through a gateway ([OpenRouter], [Vercel], [Cloudflare]) or
// on any [Compatible] server.
//
//	jev, err := systemone.Jev(systemone.Options{}) // reads TYPESAFE_API_KEY
//	if err != nil {
//		return err
//	}
//	record, err := turnout.Ask(ctx, turnout.Retry(jev, turnout.DefaultRetryPolicy()), request)
//
// A [Decider] only translates. Deadlines and retries come from [turnout.Retry],
// and the checking of answers from [turnout.Ask].
//
// [Request] and [Response] are the API's JSON bodies, and both encode and decode.
package systemone

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/internal/hosted"
)

// jevUSDPerToken is Jev's list price for input. Output is free.
const jevUSDPerToken = 0.042 / 1e6

// Options may set the Model, Key and BaseURL of a client. What they leave empty
// is read from the environment, through Getenv if that is set.
type Options = hosted.Options

// A Decider asks one host.
type Decider struct {
	client *hosted.Client
	dialect
}

// A dialect is how a host departs from the plain API. The zero value does not.
type dialect struct {
	// keyCheck is the path of a page that needs the key, if the list of models does not or is elsewhere.
	keyCheck string
	path     string // in place of /v1/systemone
	wrap     func(Request) any
	unwrap   func([]byte) ([]byte, error)
	unpriced bool // a model that is called Jev there need not be Jev
}

func connect(opts Options, d dialect, service hosted.Service) (*Decider, error) {
	client, err := service.Connect(opts)
	if err != nil {
		return nil, err
	}
	client.RetryHeader = "X-TypeSafe-Retry-Count"
	if d.path == "" {
		// Servers' own manuals give the address with or without these.
		client.BaseURL = strings.TrimSuffix(strings.TrimSuffix(client.BaseURL, "/v1/systemone"), "/v1")
		d.path = "/v1/systemone"
	}
	return &Decider{client: client, dialect: d}, nil
}

// Target says whom d asks. The host is empty unless it is not the provider's own.
func (d *Decider) Target() (provider, model, host string) {
	return d.client.Name, d.client.Model, d.client.Elsewhere
}

// Verify checks the key by listing the models or the like, which costs nothing.
func (d *Decider) Verify(ctx context.Context) error {
	return d.client.Verify(ctx, cmp.Or(d.keyCheck, "/v1/models"))
}

// ListPrice returns the dollars that a token of input costs, if that is known.
func (d *Decider) ListPrice() (usd float64, known bool) {
	if !d.listsAsJev(d.client.Model) {
		return 0, false
	}
	return jevUSDPerToken, true
}

func (d *Decider) listsAsJev(model string) bool { return !d.unpriced && strings.Contains(model, "jev") }

// Decide implements [turnout.Decider].
func (d *Decider) Decide(ctx context.Context, req turnout.Request) (turnout.Response, error) {
	if err := d.client.CheckLimits(req.Questions); err != nil {
		return turnout.Response{}, err
	}
	var resp turnout.Response
	err := d.client.Post(ctx, d.path, d.encode(req), func(body []byte) (err error) {
		resp, err = d.decode(body, req.Questions)
		return err
	})
	return resp, err
}

func (d *Decider) encode(req turnout.Request) any {
	wire := Request{Model: d.client.Model, State: req.State, Questions: req.Questions}
	if wire.State.IsZero() {
		wire.State = turnout.Text(" ") // the API takes no null, and some servers no empty text
	}
	if d.wrap != nil {
		return d.wrap(wire)
	}
	return wire
}

func (d *Decider) decode(body []byte, questions []turnout.Question) (_ turnout.Response, err error) {
	if d.unwrap != nil {
		if body, err = d.unwrap(body); err != nil {
			return turnout.Response{}, err
		}
	}
	var wire struct {
		Response
		Metadata struct {
			Gateway Usage `json:"gateway"`
		} `json:"provider_metadata"`
	}
	if err := json.Unmarshal(body, &wire); err != nil {
		return turnout.Response{}, fmt.Errorf("it is not the decision API's JSON: %w", err)
	}
	wire.Model = cmp.Or(wire.Model, d.client.Model)
	answers, err := wire.answersTo(questions, d.client.Name)
	if err != nil {
		return turnout.Response{}, err
	}
	usage := turnout.Usage{Calls: 1, InputTokens: wire.Usage.InputTokens, OutputTokens: wire.Usage.OutputTokens}
	if billed, err := cmp.Or(wire.Usage.Cost, wire.Metadata.Gateway.Cost).Float64(); err == nil {
		usage.CostUSD = billed
	} else if d.listsAsJev(wire.Model) {
		usage.CostUSD = float64(usage.InputTokens) * jevUSDPerToken
	}
	return turnout.Response{Answers: answers, Usage: usage}, nil
}
