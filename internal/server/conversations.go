package server

import (
	"cmp"
	"context"
	"net/http"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/internal/app"
	"github.com/turnout/turnout/internal/fault"
	"github.com/turnout/turnout/internal/store"
)

type conversationPath struct {
	ID string `path:"id"`
}

type newConversation struct {
	Name string `path:"name"`
	Body *app.ConversationSpec
	exchange
}

// toConversation is a request for a turn.
type toConversation[T any] struct {
	ID       string `path:"id"`
	Key      string `header:"Idempotency-Key" maxLength:"255" pattern:"^[ -~]*$" patternDescription:"printable ASCII" doc:"Sent again with the same body, it gets the first answer and takes no turn."`
	Decision bool   `query:"decision" doc:"Include the exact question and answer."`
	Body     T
}

type newMessage struct {
	Text string `json:"text"`
}

type newEvent struct {
	Name string         `json:"name" minLength:"1"`
	Data map[string]any `json:"data,omitempty"`
}

// conversationRoutes are what an application needs.
func (s *Server) conversationRoutes() {
	conversations := s.app.Conversations
	handle(s, conversing, "POST /api/flows/{name}/conversations", "Start a conversation", func(ctx context.Context, in *newConversation) (*reply[app.Conversation], error) {
		spec := *cmp.Or(in.Body, new(app.ConversationSpec))
		if spec.Provider != "" && s.accessOf(in.request) < operating {
			return nil, fault.Forbidden("the application's token cannot choose the provider")
		}
		return respond(conversations.Start(ctx, in.Name, spec))
	}, answering(http.StatusCreated))
	handle(s, conversing, "POST /api/conversations/{id}/messages", "Send a message", func(ctx context.Context, in *toConversation[newMessage]) (*reply[store.Turn], error) {
		turn, err := conversations.Send(ctx, in.ID, in.Key, in.Body.Text)
		if !in.Decision {
			turn.Decision = nil
		}
		return respond(turn, err)
	})
	handle(s, conversing, "POST /api/conversations/{id}/events", "Send an event", func(ctx context.Context, in *toConversation[newEvent]) (*reply[store.Turn], error) {
		return respond(conversations.Signal(ctx, in.ID, in.Key, flow.Event{Name: in.Body.Name, Data: in.Body.Data}))
	})
	handle(s, conversing, "GET /api/conversations/{id}/stream", "Follow a conversation", s.follow, streaming)
	handle(s, conversing, "GET /api/conversations/{id}", "Get a conversation", func(ctx context.Context, in *conversationPath) (*reply[app.Dialogue], error) {
		return respond(conversations.Get(ctx, in.ID))
	})
}
