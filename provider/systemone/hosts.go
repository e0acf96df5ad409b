package systemone

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/internal/hosted"
)

// CompatibleKeyVariable holds the key, if any, of a [Compatible] server.
const CompatibleKeyVariable = "TURNOUT_PROVIDER_KEY"

// NoRetentionVariable is set to 1 or true to ask [Vercel] for zero data retention.
const NoRetentionVariable = "TURNOUT_VERCEL_ZERO_DATA_RETENTION"

// Jev returns a client of TypeSafe's own service. It reads TYPESAFE_API_KEY,
// TYPESAFE_BASE_URL and TYPESAFE_DEFAULT_MODEL.
func Jev(opts Options) (*Decider, error) {
	return connect(opts, dialect{}, hosted.Service{
		Name:    "jev",
		BaseURL: "https://api.typesafe.ai", URLVariable: "TYPESAFE_BASE_URL",
		Model: "jev-latest", ModelVariable: "TYPESAFE_DEFAULT_MODEL",
		KeyVariables: []string{"TYPESAFE_API_KEY"},
	})
}

// OpenRouter returns a client of OpenRouter. It reads OPENROUTER_API_KEY and
// OPENROUTER_BASE_URL.
func OpenRouter(opts Options) (*Decider, error) {
	return connect(opts, dialect{wrap: spellOutNouls, keyCheck: "/v1/key"}, hosted.OpenRouter("~typesafe/jev-latest"))
}

// Vercel returns a client of Vercel's AI Gateway. It reads AI_GATEWAY_API_KEY,
// or else VERCEL_OIDC_TOKEN, AI_GATEWAY_BASE_URL and [NoRetentionVariable].
func Vercel(opts Options) (*Decider, error) {
	var gateway dialect
	switch wanted, err := strconv.ParseBool(cmp.Or(opts.Env(NoRetentionVariable), "0")); {
	case err != nil:
		return nil, errors.New(NoRetentionVariable + " must be 1, true, 0 or false")
	case wanted:
		gateway.wrap = forbidRetention
	}
	return connect(opts, gateway, hosted.Service{
		Name:    "vercel",
		BaseURL: "https://ai-gateway.vercel.sh/typesafe", URLVariable: "AI_GATEWAY_BASE_URL",
		Model:        "typesafe-ai/jev",
		KeyVariables: []string{"AI_GATEWAY_API_KEY", "VERCEL_OIDC_TOKEN"},
	})
}

// Cloudflare returns a client of Workers AI. It reads CLOUDFLARE_API_TOKEN,
// CLOUDFLARE_ACCOUNT_ID and CLOUDFLARE_BASE_URL.
func Cloudflare(opts Options) (*Decider, error) {
	account := opts.Env("CLOUDFLARE_ACCOUNT_ID")
	if account == "" {
		return nil, fmt.Errorf("cloudflare %w and an account; set CLOUDFLARE_ACCOUNT_ID and CLOUDFLARE_API_TOKEN", hosted.ErrNoKey)
	}
	ai := "/accounts/" + url.PathEscape(account) + "/ai"
	workers := dialect{path: ai + "/run", keyCheck: ai + "/models/search", wrap: wrapRun, unwrap: unwrapRun}
	return connect(opts, workers, hosted.Service{
		Name:    "cloudflare",
		BaseURL: "https://api.cloudflare.com/client/v4", URLVariable: "CLOUDFLARE_BASE_URL",
		Model:        "typesafe/jev",
		KeyVariables: []string{"CLOUDFLARE_API_TOKEN"},
	})
}

// Compatible returns a client of any other server that speaks the API. It sends
// the key in [CompatibleKeyVariable], and never another provider's.
func Compatible(baseURL string, opts Options) (*Decider, error) {
	return connect(opts, dialect{unpriced: true}, hosted.Service{
		Name:         strings.TrimRight(baseURL, "/"),
		BaseURL:      baseURL,
		Model:        "jev-latest", // every compatible server must take this name
		KeyVariables: []string{CompatibleKeyVariable}, KeyOptional: true,
	})
}

// spellOutNouls gives each noul what OpenRouter demands of it: instructions, and
// either both criteria or neither.
func spellOutNouls(req Request) any {
	req.Questions = slices.Clone(req.Questions)
	for i := range req.Questions {
		q := &req.Questions[i]
		if q.Kind != turnout.Noul {
			continue
		}
		if q.Instructions.IsZero() {
			q.Instructions = turnout.Text(hosted.DefaultInstructions)
		}
		q.Options = slices.DeleteFunc(slices.Clone(q.Options), func(o turnout.Option) bool {
			return o.Name == "" && o.Description.IsZero() && o.Examples.Len() == 0
		})
		if len(q.Options) == 1 {
			other := turnout.Option{ID: turnout.True, Description: turnout.Text(hosted.DefaultCriterion)}
			if q.Options[0].ID == turnout.True {
				other.ID = turnout.False
			}
			q.Options = append(q.Options, other)
		}
	}
	return req
}

func forbidRetention(req Request) any {
	return struct {
		Request
		Options json.RawMessage `json:"providerOptions"`
	}{req, json.RawMessage(`{"gateway":{"zeroDataRetention":true}}`)}
}

func wrapRun(req Request) any {
	return struct {
		Model string  `json:"model"`
		Input Request `json:"input"`
	}{req.Model, Request{State: req.State, Questions: req.Questions}}
}

// unwrapRun takes a response out of Cloudflare's envelope, which has one layer
// for Cloudflare's own models and two for those that it relays.
func unwrapRun(body []byte) ([]byte, error) {
	result := gjson.GetBytes(body, "result")
	switch state := result.Get("state"); {
	case !gjson.ValidBytes(body) || !gjson.GetBytes(body, "success").Bool():
		return nil, errors.New("the run did not succeed")
	case !state.Exists():
		return []byte(result.Raw), nil
	case state.Str != "Completed":
		return nil, errors.New("the run is not completed but " + state.String())
	}
	return []byte(result.Get("result").Raw), nil
}
