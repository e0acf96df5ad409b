package fakehost

import (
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

func (x *exchange) fits(q Question) bool {
	limit := map[string]int{"noul": 2, "choice": 255, "score": 10}[q.Kind]
	return x.need(len(q.Outcomes) >= 1 && len(q.Outcomes) <= limit, "unknown type, or too few or too many criteria")
}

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
