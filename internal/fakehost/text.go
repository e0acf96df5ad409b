package fakehost

import (
	"slices"

	"github.com/tidwall/gjson"
)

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
