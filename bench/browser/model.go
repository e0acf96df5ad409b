package main

import (
	"encoding/json"
	"io"
	"net/http"
	"strings"

	"github.com/tidwall/gjson"
)

// A request is one that the model answered.
type request struct {
	bytes int
	// step is set if it asked for an action, as against one's risk.
	step bool
	// about is the kind of page that was open.
	about kind
}

type answer struct {
	Type          string             `json:"type"`
	Noul          float64            `json:"noul"`
	Choice        string             `json:"choice,omitempty"`
	Confidence    float64            `json:"confidence,omitempty"`
	Probabilities map[string]float64 `json:"probabilities,omitempty"`
}

// decide is a model that clicks onward while it can. To every yes-or-no question
// it says no, except that the goal is met after the last click.
func (s *site) decide(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return
	}
	questions := gjson.GetBytes(body, "questions")
	s.mu.Lock()
	clicks := len(s.clicks)
	s.requests = append(s.requests, request{len(body), questions.Get("action").Exists(), route[max(clicks-1, 0)]})
	s.mu.Unlock()

	answers := map[string]answer{}
	for id, question := range questions.ForEach {
		a := answer{Type: question.Get("type").Str}
		if a.Type == "choice" {
			a = choose(question.Get("criteria"))
		} else if id.Str == "goal_done" && clicks == len(route) {
			a.Noul = 1
		}
		answers[id.Str] = a
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(struct { // a tool that hangs up fails its journey
		Model   string            `json:"model"`
		Answers map[string]answer `json:"answers"`
		Usage   map[string]int    `json:"usage"`
	}{"instant", answers, map[string]int{"input_tokens": 0, "output_tokens": 0}})
}

// choose picks the click onward, else "done", else the last option.
func choose(options gjson.Result) answer {
	a := answer{Type: "choice", Confidence: 1, Probabilities: map[string]float64{}}
	found := false
	for id, description := range options.ForEach {
		a.Probabilities[id.Str] = 0
		if !found && a.Choice != "done" {
			a.Choice = id.Str
		}
		isClick := strings.HasPrefix(id.Str, "click") || strings.HasPrefix(description.Str, "click")
		if !found && isClick && strings.Contains(description.Str, onward) {
			a.Choice, found = id.Str, true
		}
	}
	a.Probabilities[a.Choice] = 1
	return a
}
