package fakehost

import (
	"net/http"
	"slices"

	"github.com/tidwall/gjson"
)

type object = map[string]any

type route struct {
	provider, path string
	reply          func(*exchange, gjson.Result) object
}

var routes = []route{
	{"jev", "/v1/systemone", (*exchange).systemOne},
	{"openrouter", "/v1/systemone", (*exchange).systemOne},
	{"vercel", "/v1/systemone", (*exchange).systemOne},
	{"compatible", "/v1/systemone", (*exchange).systemOne},
	{"cloudflare", "/accounts/account/ai/run", (*exchange).run},
	{"openai", "/v1/decisions", (*exchange).decisions},
	{"openai", "/v1/responses", (*exchange).responses},
	{"chat", "/v1/chat/completions", (*exchange).chat},
	{"openrouter", "/v1/chat/completions", (*exchange).chat},
	{"anthropic", "/v1/chat/completions", (*exchange).chat},
	{"google", "/v1beta/openai/chat/completions", (*exchange).chat},
}

// An exchange is one request, and the first rule that it broke.
type exchange struct {
	provider  string
	answer    func(Question) []float64
	write     func(string) string
	violation string
}

func (x *exchange) need(ok bool, rule string) bool {
	if !ok && x.violation == "" {
		x.violation = rule
	}
	return x.violation == ""
}

func (x *exchange) only(body gjson.Result, fields ...string) {
	for name := range body.ForEach {
		x.need(slices.Contains(fields, name.Str), "unknown field "+name.Str)
	}
}

func isContent(v gjson.Result) bool { return v.Type == gjson.String || v.Type == gjson.JSON }

func errorBody(provider string, status int, message, request string) object {
	switch {
	case provider == "cloudflare":
		return object{"success": false, "errors": []object{{"code": status, "message": message}}}
	case provider == "vercel":
		return object{"message": message, "error_type": "api_error"}
	case provider != "jev" && provider != "compatible":
		return object{"error": object{"code": status, "message": message}}
	case status == http.StatusUnprocessableEntity:
		return object{"detail": []object{{"type": "value_error", "loc": []string{"body"}, "msg": message, "input": request}}}
	}
	return object{"detail": object{"error_type": "api_error", "message": message}}
}
