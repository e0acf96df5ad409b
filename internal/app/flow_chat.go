package app

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/flow/suite"
	"github.com/turnout/turnout/provider"
)

// A ChatSpec says how a chat begins.
type ChatSpec struct {
	FlowSpec
	// State is where; by default, the flow's initial state.
	State string
	Data  map[string]any
}

// A Chat is one conversation that is not stored. Its clock starts at the present.
type Chat struct {
	suite.Player
	// Opening holds the greeting and the first actions.
	Opening flow.Turn
}

// NewChat begins a chat with f, the flow that spec loads. One with no provider
// takes only events and waits, and says its replies as written.
func NewChat(ctx context.Context, f *flow.Flow, p *provider.Provider, spec ChatSpec) (c *Chat, err error) {
	c = &Chat{Player: suite.Player{Flow: f}}
	if p == nil {
		c.Flow = f.WithWrittenReplies()
	} else if c.Models, err = modelsFor(f, p); err != nil {
		return nil, err
	}
	turns, err := c.Begin(ctx, suite.Case{Start: spec.State, Data: spec.Data, Now: time.Now().Format(time.RFC3339)})
	if err != nil {
		return nil, err
	}
	c.Opening = suite.Join(turns)
	return c, nil
}

// Say takes a message, "/event NAME [JSON]" or "/wait DELAY", and returns the
// turns that came of it, even with an error.
func (c *Chat) Say(ctx context.Context, line string) ([]flow.Turn, error) {
	step := suite.Step{Say: line}
	command, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
	switch rest = strings.TrimSpace(rest); {
	case command != "/event" && command != "/wait":
	case rest == "":
		return nil, fmt.Errorf(`%s needs more; write it like "/event done.find_order" or "/wait 30s"`, command)
	case command == "/wait":
		step = suite.Step{Wait: rest}
	default:
		name, text, _ := strings.Cut(rest, " ")
		data, err := ParseData(text)
		if err != nil {
			return nil, err
		}
		step = suite.Step{Event: name, Data: data}
	}
	return c.Take(ctx, step)
}

// ParseData reads data as people type it: a JSON object, or nothing.
func ParseData(text string) (map[string]any, error) {
	var data map[string]any
	if text != "" && json.Unmarshal([]byte(text), &data) != nil {
		return nil, fmt.Errorf(`%.60s is not a JSON object; write data like {"vip": true}`, text)
	}
	return data, nil
}
