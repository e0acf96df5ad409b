// Package fakehost stands in for every hosted model, on loopback. It is built
// from the hosts' documentation, shares no code with their clients, and rejects
// what they would.
//
//	host := fakehost.New(t)
//	host.Answer(func(q fakehost.Question) []float64 { return q.Pick("refund", 0.9) })
//	host.Fail(fakehost.Fault{Status: 503})
//	p, err := provider.Open(ctx, provider.Config{Provider: "jev", Getenv: host.Getenv})
package fakehost

import (
	"cmp"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"

	"github.com/tidwall/gjson"
)

// A Host is a running fake. Each provider has a path and a key of its own.
type Host struct {
	URL string

	mu     sync.Mutex
	answer func(Question) []float64
	write  func(request string) string
	faults []Fault
	calls  []Call
}

// A Call is a request that the host received.
type Call struct {
	Provider, Body, RemoteAddr string
	Header                     http.Header
}

// A Fault takes the place of one response.
type Fault struct {
	// Status defaults to 200 and, for an error, Body to the host's own form.
	Status int
	Body   string
	Header http.Header
	// Hang holds the call until the client gives up.
	Hang bool
}

// keyChecks are the pages that need a key and ask no model.
var keyChecks = map[string]string{
	"jev": "/v1/models", "openrouter": "/v1/key", "vercel": "/v1/models", "openai": "/v1/models",
	"cloudflare": "/accounts/{id}/ai/models/search",
}

// New starts a host that lasts as long as the test. Until told otherwise, it
// picks the first option at 0.9 and writes "A written reply."
func New(t testing.TB) *Host {
	h := &Host{
		answer: func(q Question) []float64 { return q.Pick(q.Outcomes[0], 0.9) },
		write:  func(string) string { return "A written reply." },
	}
	mux := http.NewServeMux()
	for _, route := range routes {
		mux.HandleFunc("POST /"+route.provider+route.path, func(w http.ResponseWriter, r *http.Request) { h.serve(route, w, r) })
	}
	for provider, path := range keyChecks {
		mux.HandleFunc("GET /"+provider+path, func(w http.ResponseWriter, r *http.Request) {
			if r.Header.Get("Authorization") != "Bearer "+Key(provider) {
				w.WriteHeader(http.StatusUnauthorized)
			}
		})
	}
	server := httptest.NewServer(mux)
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	h.URL = server.URL
	return h
}

// Key returns the only key that a provider's path accepts.
func Key(provider string) string { return "fake-key-for-" + provider + "-0123456789" }

// CompatibleURL returns the address to give as a provider's name.
func (h *Host) CompatibleURL() string { return h.URL + "/compatible" }

// Env returns the variables that point every provider at h. Text then comes
// from the Responses API, unless [Host.ChatEnv] is added.
func (h *Host) Env() map[string]string {
	return map[string]string{
		"TYPESAFE_BASE_URL": h.URL + "/jev", "TYPESAFE_API_KEY": Key("jev"),
		"OPENROUTER_BASE_URL": h.URL + "/openrouter", "OPENROUTER_API_KEY": Key("openrouter"),
		"AI_GATEWAY_BASE_URL": h.URL + "/vercel", "AI_GATEWAY_API_KEY": Key("vercel"),
		"CLOUDFLARE_BASE_URL": h.URL + "/cloudflare", "CLOUDFLARE_API_TOKEN": Key("cloudflare"),
		"CLOUDFLARE_ACCOUNT_ID": "account",
		"OPENAI_BASE_URL":       h.URL + "/openai/v1", "OPENAI_API_KEY": Key("openai"),
		"ANTHROPIC_BASE_URL": h.URL + "/anthropic", "ANTHROPIC_API_KEY": Key("anthropic"),
		"GOOGLE_GEMINI_BASE_URL": h.URL + "/google", "GEMINI_API_KEY": Key("google"),
		"TURNOUT_PROVIDER_KEY": Key("compatible"),
	}
}

// ChatEnv returns the variables that have text written by chat completions.
func (h *Host) ChatEnv() map[string]string {
	return map[string]string{"TURNOUT_WRITER_URL": h.URL + "/chat/v1", "TURNOUT_WRITER_KEY": Key("chat"), "TURNOUT_WRITER_MODEL": "small"}
}

// Getenv looks a variable up in [Host.Env].
func (h *Host) Getenv(name string) string { return h.Env()[name] }

// Answer sets the model: a probability for each outcome, or nil for OpenAI's refusal.
func (h *Host) Answer(f func(Question) []float64) { h.locked(func() { h.answer = f }) }

// Write sets the text model, which is given the request's JSON.
func (h *Host) Write(f func(request string) string) { h.locked(func() { h.write = f }) }

// Fail queues faults for the next calls, one each.
func (h *Host) Fail(faults ...Fault) { h.locked(func() { h.faults = append(h.faults, faults...) }) }

// Calls returns the requests so far.
func (h *Host) Calls() (calls []Call) {
	h.locked(func() { calls = slices.Clone(h.calls) })
	return calls
}

func (h *Host) locked(f func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	f()
}

func (h *Host) serve(route route, w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, 32<<20))
	var fault *Fault
	x := exchange{provider: route.provider}
	h.locked(func() {
		h.calls = append(h.calls, Call{route.provider, string(body), r.RemoteAddr, r.Header})
		x.answer, x.write = h.answer, h.write
		if len(h.faults) > 0 {
			fault, h.faults = &h.faults[0], h.faults[1:]
		}
	})
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("X-Request-Id", "req_fake")
	reject := func(status int, message string) {
		w.WriteHeader(status)
		_ = json.NewEncoder(w).Encode(errorBody(route.provider, status, message, string(body)))
	}
	switch given := r.Header.Get("Authorization"); {
	case fault != nil && fault.Hang:
		<-r.Context().Done()
	case fault != nil:
		maps.Copy(w.Header(), fault.Header)
		if fault.Body == "" && fault.Status >= http.StatusBadRequest {
			reject(fault.Status, "scripted fault for "+given) // a careless host echoes the key
			return
		}
		w.WriteHeader(cmp.Or(fault.Status, http.StatusOK))
		_, _ = io.WriteString(w, fault.Body)
	case given != "Bearer "+Key(route.provider):
		reject(http.StatusUnauthorized, "cannot authenticate with "+given)
	case err != nil:
		reject(http.StatusRequestEntityTooLarge, "body too large")
	case r.Header.Get("Content-Type") != "application/json" || !json.Valid(body):
		reject(http.StatusUnprocessableEntity, "body is not JSON")
	default:
		if reply := route.reply(&x, gjson.ParseBytes(body)); x.violation != "" {
			reject(http.StatusUnprocessableEntity, x.violation)
		} else {
			_ = json.NewEncoder(w).Encode(reply)
		}
	}
}
