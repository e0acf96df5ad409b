package app

import (
	"context"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/provider"
)

// A Transcript is a conversation with a flow, from its greeting on.
type Transcript struct {
	Greeting string
	Turns    []flow.Turn
}

// Chat sends messages to a flow, from its start or from the given state, until
// they or the conversation end.
func Chat(ctx context.Context, p *provider.Provider, spec FlowSpec, state string, messages []string) (Transcript, error) {
	f, err := spec.Load()
	if err != nil {
		return Transcript{}, err
	}
	models, err := Models(f, p)
	if err != nil {
		return Transcript{}, err
	}
	conv := f.Start()
	if state != "" {
		if conv, err = f.StartAt(state); err != nil {
			return Transcript{}, err
		}
	}
	transcript := Transcript{Greeting: conv.Reply()}
	for i := 0; i < len(messages) && !conv.Done; i++ {
		var turn flow.Turn
		if conv, turn, err = f.Send(ctx, models, conv, messages[i]); err != nil {
			return transcript, err
		}
		transcript.Turns = append(transcript.Turns, turn)
	}
	return transcript, nil
}
