//go:build linux

package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"time"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/provider"
	"github.com/turnout/turnout/reflex"
)

// reflexDeadline is the longest that a call may ask for, so that code never takes over.
const reflexDeadline = 5500 * time.Millisecond

var decisionFeatures = []feature{{
	name: "decide", usual: 5, units: "questions",
	peers: []peer{{"ONNX Runtime", "bench-encoder", "the-encoder"}},
	prepare: func(t *trial) error {
		text, err := json.Marshal(decision(t.size))
		return cmp.Or(err, t.write("request.json", string(text)), t.turnout("decide", "request.json").err)
	},
	library: withProvider(func(t *trial, p *provider.Provider) error {
		request := decision(t.size)
		state, err := turnout.JSON(request["state"])
		if err != nil {
			return err
		}
		options := each(len(topics), func(i int) turnout.Option {
			return turnout.Option{ID: topic(i), Description: turnout.Text("A " + topic(i))}
		})
		record, err := turnout.Ask(t.ctx, p, turnout.Request{State: state, Questions: each(t.size, func(i int) turnout.Question {
			return turnout.Question{ID: field(i), Kind: turnout.Choice, Instructions: turnout.Text(whatAbout(i)), Options: options}
		})})
		if err != nil {
			return err
		}
		return same("the last choice", record.Answer(field(t.size-1)).Choice, topic(t.size-1))
	}),
	cli:  func(t *trial) error { return decided(t, t.turnout("decide", "request.json")) },
	http: func(t *trial) error { return decided(t, t.post("/v1/systemone", decision(t.size))) },
}, {
	name: "reflex", usual: 25, units: "agents",
	library: withProvider(func(t *trial, p *provider.Provider) error {
		round, err := reflex.Controller{Decider: p, Deadline: reflexDeadline}.Decide(t.ctx, fleet(t.size))
		text, _ := json.Marshal(round.Picks) // picks always encode
		return cmp.Or(err, reply{text: string(text)}.says(`"by":"model"`, t.size))
	}),
	http: func(t *trial) error {
		options := each(len(topics), func(i int) object { return object{"id": topic(i), "examples": examples(topic(i))} })
		agents := each(t.size, func(i int) object {
			return object{"id": field(i), "observation": message(i), "options": options, "fallback": topic(0)}
		})
		return t.post("/api/reflex", object{"deadline_ms": reflexDeadline.Milliseconds(), "agents": agents}).says(`"by":"model"`, t.size)
	},
}}

func field(i int) string     { return fmt.Sprint("message", i) }
func whatAbout(i int) string { return "What is `" + field(i) + "` about?" }

// decision returns a request to the decision API, which asks for the topic of each of n messages.
func decision(n int) object {
	state, questions, criteria := object{}, object{}, object{}
	for _, topic := range topics {
		criteria[topic] = "A " + topic
	}
	for i := range n {
		state[field(i)] = message(i)
		questions[field(i)] = object{"type": "choice", "instructions": whatAbout(i), "criteria": criteria}
	}
	return object{"model": "jev-latest", "state": state, "questions": questions}
}

func decided(t *trial, r reply) error {
	return r.has("answers."+field(t.size-1)+".choice", topic(t.size-1))
}

// fleet returns agents whose options have examples, so that the embedded model can pick.
func fleet(n int) []reflex.Agent {
	options := each(len(topics), func(i int) reflex.Option {
		return reflex.Option{ID: topic(i), Examples: turnout.NewExamples(examples(topic(i))...)}
	})
	return each(n, func(i int) reflex.Agent {
		return reflex.Agent{ID: field(i), Observation: turnout.Text(message(i)), Options: options, Fallback: reflex.Choice{Option: topic(0), Confidence: 1}}
	})
}
