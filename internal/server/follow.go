package server

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/turnout/turnout/internal/fault"
)

type followRequest struct {
	ID    string `path:"id"`
	After int    `query:"after" minimum:"0" doc:"The number of the last turn that the caller has. By default, every turn is sent."`
	Last  int    `header:"Last-Event-ID" minimum:"0" doc:"The same, on resuming. It overrides the query."`
}

// streaming documents a route that answers as [Server.follow] does.
func streaming(op *huma.Operation) {
	op.Responses = map[string]*huma.Response{
		"200": {Description: `An event "turn" for each turn, whose id is its number`, Content: map[string]*huma.MediaType{streamType: {}}},
		"204": {Description: "The conversation has ended, and the caller has every turn"},
	}
}

// follow answers with a conversation's turns, as server-sent events.
func (s *Server) follow(ctx context.Context, in *followRequest) (*huma.StreamResponse, error) {
	after := cmp.Or(in.Last, in.After)
	conv, err := s.app.Conversations.Since(ctx, in.ID, after)
	if err != nil {
		return nil, err
	}
	if after > conv.TurnCount {
		return nil, fault.Invalid(fmt.Errorf("there is no turn %d to resume after; the conversation has %d", after, conv.TurnCount))
	}
	return &huma.StreamResponse{Body: func(stream huma.Context) {
		if conv.Done && after == conv.TurnCount {
			stream.SetStatus(http.StatusNoContent) // which tells an EventSource not to come back
			return
		}
		_, w := humago.Unwrap(stream)
		s.streamTurns(ctx, w, in.ID, after)
	}}, nil
}

// streamTurns sends the turns after the given number, until the conversation
// ends. On most failures it just stops: the caller resumes, and is then told why.
func (s *Server) streamTurns(ctx context.Context, w http.ResponseWriter, id string, after int) {
	changed, stop := s.app.Conversations.Follow(id)
	defer stop()
	beginStream(w)
	for beat := time.Tick(heartbeat); ; {
		conv, err := s.app.Conversations.Since(ctx, id, after)
		if err != nil && !outlasts(err) {
			return
		}
		for _, turn := range conv.Turns {
			data, err := json.Marshal(turn)
			if err != nil {
				return
			}
			fmt.Fprintf(w, "event: turn\nid: %d\ndata: %s\n\n", turn.Number, data)
			after = turn.Number
		}
		if http.NewResponseController(w).Flush() != nil || conv.Done && after >= conv.TurnCount {
			return
		}
		if len(conv.Turns) > 0 && after < conv.TurnCount {
			continue
		}
		if !s.await(ctx, w, changed, beat) {
			return
		}
	}
}
