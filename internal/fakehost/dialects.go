package fakehost

import (
	"net/http"
	"slices"
	"strconv"

	"github.com/tidwall/gjson"
)

// A Question is what the fake model is asked, in any dialect. State, Instructions
// and Criteria are text, or the JSON of an object or an array.
type Question struct {
	ID, Kind, State, Instructions string
	// Outcomes are labels in the order sent, "true" and "false", or levels from "0".
	Outcomes, Criteria []string
}

// Pick gives one outcome the probability p, and shares the rest among the others.
func (q Question) Pick(outcome string, p float64) []float64 {
	if len(q.Outcomes) == 1 {
		return []float64{1}
	}
	all := slices.Repeat([]float64{(1 - p) / float64(len(q.Outcomes)-1)}, len(q.Outcomes))
	all[slices.Index(q.Outcomes, outcome)] = p
	return all
}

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

func (x *exchange) fits(q Question) bool {
	limit := map[string]int{"noul": 2, "choice": 255, "score": 10}[q.Kind]
	return x.need(len(q.Outcomes) >= 1 && len(q.Outcomes) <= limit, "unknown type, or too few or too many criteria")
}

func isContent(v gjson.Result) bool { return v.Type == gjson.String || v.Type == gjson.JSON }

func (x *exchange) systemOne(body gjson.Result) object {
	x.only(body, "model", "state", "questions", map[string]string{"vercel": "providerOptions"}[x.provider])
	x.need(body.Get("model").Str != "", "model is required")
	reply := x.judge(body)
	switch x.provider {
	case "openrouter":
		reply["usage"] = object{"input_tokens": 1000, "output_tokens": 10, "cost": 0.002}
	case "vercel":
		reply["provider_metadata"] = object{"gateway": object{"cost": "0.003"}}
	}
	return reply
}

func (x *exchange) run(body gjson.Result) object {
	x.only(body, "model", "input")
	x.only(body.Get("input"), "state", "questions")
	x.need(body.Get("model").Str != "", "model is required")
	result := x.judge(body.Get("input"))
	if body.Get("model").Str != "@cf/cloudflare/clef" {
		result = object{"state": "Completed", "result": result}
	}
	return object{"success": true, "result": result}
}

func (x *exchange) judge(body gjson.Result) object {
	x.need(isContent(body.Get("state")), "state must be content")
	x.need(len(body.Get("questions").Map()) > 0, "questions must be an object with an entry")
	answers := object{}
	for id, wire := range body.Get("questions").ForEach {
		x.only(wire, "type", "instructions", "criteria")
		q := Question{ID: id.Str, Kind: wire.Get("type").Str, State: body.Get("state").String(), Instructions: wire.Get("instructions").String()}
		criteria := wire.Get("criteria")
		x.need(criteria.IsArray() == (q.Kind == "score"), "only a score's criteria are an array")
		for label, criterion := range criteria.ForEach {
			x.need(isContent(criterion) || criterion.Type == gjson.Null && q.Kind != "score", "a criterion must be content")
			q.Outcomes, q.Criteria = append(q.Outcomes, label.String()), append(q.Criteria, criterion.String())
		}
		if q.Kind == "noul" {
			x.only(criteria, "true", "false")
			yes, no := criteria.Get("true").String(), criteria.Get("false").String()
			x.need(q.Instructions+yes+no != "", "a noul needs instructions or a criterion")
			x.need(x.provider != "openrouter" || q.Instructions != "" && (yes == "") == (no == ""), "a noul needs instructions, and both criteria or neither")
			q.Outcomes, q.Criteria = []string{"true", "false"}, []string{yes, no}
		}
		if !x.fits(q) {
			break
		}
		if p := x.answer(q); p != nil {
			answers[q.ID] = systemOneAnswer(q, p)
		}
	}
	return object{"model": "jev-1.14.0", "answers": answers, "usage": object{"input_tokens": 1000, "output_tokens": 10}}
}

// systemOneAnswer states a confidence by a formula that no client may rely on.
func systemOneAnswer(q Question, p []float64) object {
	if q.Kind == "noul" {
		return object{"type": q.Kind, "noul": p[0]}
	}
	probabilities, legend, score := object{}, object{}, 0.0
	for i, outcome := range q.Outcomes {
		probabilities[outcome], legend[outcome], score = p[i], q.Criteria[i], score+float64(i)*p[i]
	}
	answer := object{"type": q.Kind, "confidence": slices.Max(p), "probabilities": probabilities}
	if q.Kind == "score" {
		answer["score"], answer["legend"] = score, legend
	} else {
		answer["choice"] = q.Outcomes[slices.Index(p, slices.Max(p))]
	}
	return answer
}

func (x *exchange) decisions(body gjson.Result) object {
	x.only(body, "model", "input", "questions")
	x.need(body.Get("model").Str != "" && body.Get("input").Type == gjson.String, "model and input must be strings")
	x.need(body.Get("questions.#").Int() > 0, "questions must be an array with an entry")
	var answers []object
	for _, wire := range body.Get("questions").Array() {
		q := Question{ID: wire.Get("name").Str, Kind: wire.Get("type").Str, State: body.Get("input").Str, Instructions: wire.Get("instructions").Str}
		x.only(wire, "type", "name", "instructions", map[string]string{"choice": "choices", "score": "levels"}[q.Kind])
		x.need(q.Instructions != "", "instructions must be a string")
		var values []any
		for _, choice := range wire.Get("choices").Array() {
			values = append(values, choice.Get("value").Value())
			q.Outcomes, q.Criteria = append(q.Outcomes, choice.Get("value").String()), append(q.Criteria, choice.Get("description").Str)
		}
		for i, level := range wire.Get("levels").Array() {
			values = append(values, i)
			q.Outcomes, q.Criteria = append(q.Outcomes, strconv.Itoa(i)), append(q.Criteria, level.Get("label").Str)
		}
		answer := object{"type": q.Kind, "name": q.ID}
		if q.Kind == "predicate" {
			q.Kind, q.Outcomes, q.Criteria = "noul", []string{"true", "false"}, []string{"", ""}
		}
		if !x.fits(q) {
			break
		}
		switch p := x.answer(q); {
		case p == nil:
			answer["type"] = "refusal"
		case q.Kind == "noul":
			answer["probability"] = p[0]
		default:
			var probabilities []object
			for i, value := range values {
				probabilities = append(probabilities, object{"value": value, "probability": p[i]})
			}
			plain := systemOneAnswer(q, p)
			answer["probabilities"], answer["confidence"], answer[q.Kind] = probabilities, plain["confidence"], plain[q.Kind]
		}
		answers = append(answers, answer)
	}
	return object{"model": body.Get("model").Str, "answers": answers, "usage": object{"input_tokens": 1000, "output_tokens": 0}}
}

func (x *exchange) responses(body gjson.Result) object {
	x.only(body, "model", "input", "instructions", "store", "max_output_tokens", "text")
	x.need(body.Get("model").Str != "" && isContent(body.Get("input")), "model and input are required")
	x.need(!body.Get("max_output_tokens").Exists() || body.Get("max_output_tokens").Int() >= 16, "max_output_tokens is below 16")
	if text := body.Get("text"); text.Exists() {
		x.only(text, "format")
		x.need(text.Get("format.type").Str == "json_schema", "text.format.type must be json_schema")
		x.format(text.Get("format"), "type")
	}
	return object{
		"model": body.Get("model").Str, "status": "completed", "usage": object{"input_tokens": 40, "output_tokens": 6},
		"output": []object{{"type": "reasoning"}, {"type": "message", "content": []object{{"type": "output_text", "text": x.write(body.Raw)}}}},
	}
}

func (x *exchange) chat(body gjson.Result) object {
	x.only(body, "model", "messages", "max_tokens", "response_format",
		map[string]string{"openrouter": "reasoning", "google": "reasoning_effort"}[x.provider], map[string]string{"openrouter": "provider"}[x.provider])
	if format := body.Get("response_format"); format.Exists() {
		x.only(format, "type", "json_schema")
		x.need(format.Get("type").Str == "json_schema", "response_format.type must be json_schema")
		x.need(x.provider != "openrouter" || body.Get("provider.require_parameters").Bool(), "the schema may be ignored without provider.require_parameters")
		x.format(format.Get("json_schema"))
	}
	x.need(body.Get("model").Str != "" && body.Get("messages.#").Int() > 0, "model and messages are required")
	return object{
		"model": body.Get("model").Str, "usage": object{"prompt_tokens": 40, "completion_tokens": 6},
		"choices": []object{{"finish_reason": "stop", "message": object{"content": x.write(body.Raw), "refusal": nil}}},
	}
}

// format checks a request for structured output, which may have some other fields.
func (x *exchange) format(format gjson.Result, others ...string) {
	x.only(format, append(others, "name", "strict", "schema")...)
	x.need(format.Get("name").Str != "" && format.Get("strict").Type == gjson.True, "a format needs a name, and must be strict")
	x.need(format.Get("schema.type").Str == "object", "a schema's root must be an object")
	x.strict(format.Get("schema"))
}

func (x *exchange) strict(schema gjson.Result) {
	x.only(schema, "type", "description", "enum", "minimum", "maximum", "items", "properties", "required", "additionalProperties")
	x.need(schema.Get("type").Exists(), "a schema needs a type")
	switch schema.Get("type").Str {
	case "array":
		x.strict(schema.Get("items"))
	case "object":
		x.need(schema.Get("additionalProperties").Type == gjson.False, "additionalProperties must be false")
		for name, property := range schema.Get("properties").ForEach {
			x.need(slices.ContainsFunc(schema.Get("required").Array(), func(r gjson.Result) bool { return r.Str == name.Str }), name.Str+" must be required")
			x.strict(property)
		}
	}
}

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
