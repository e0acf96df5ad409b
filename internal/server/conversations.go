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

type turnPath struct {
	ID     string `path:"id"`
	Number int    `path:"number"`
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

type conversationQuery struct {
	Flow   string `query:"flow"`
	Source string `query:"source" enum:"app,studio"`
	Limit  int    `query:"limit" minimum:"0"`
	Cursor string `query:"cursor"`
}

type reviewQuery struct {
	Flow   string `query:"flow"`
	Limit  int    `query:"limit" minimum:"0"`
	Cursor string `query:"cursor"`
}

type moveRequest struct {
	ID   string `path:"id"`
	Body *struct {
		State string `json:"state,omitempty" doc:"Needed if the flow no longer has the conversation's state."`
	}
}

type rerunRequest struct {
	ID   string `path:"id"`
	Body struct {
		From int `json:"from" doc:"The number of the first turn to take again."`
	}
}

type pinnedFlow struct {
	Definition flow.Definition `json:"definition"`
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

// reviewRoutes are for those who look into conversations and mend their flows.
func (s *Server) reviewRoutes() {
	conversations := s.app.Conversations
	handle(s, operating, "GET /api/conversations", "List the conversations", func(ctx context.Context, in *conversationQuery) (*reply[list[app.Conversation]], error) {
		page, err := conversations.List(ctx, in.Flow, in.Source, store.Paging{Limit: in.Limit, Cursor: in.Cursor})
		return respond(list[app.Conversation](page), err)
	})
	handle(s, operating, "GET /api/conversations/{id}/turns/{number}", "Get a turn with its decision", func(ctx context.Context, in *turnPath) (*reply[store.Turn], error) {
		return respond(conversations.Turn(ctx, in.ID, in.Number))
	})
	handle(s, operating, "GET /api/conversations/{id}/flow", "Get the flow that a conversation is pinned to", func(ctx context.Context, in *conversationPath) (*reply[pinnedFlow], error) {
		def, err := conversations.Definition(ctx, in.ID)
		return respond(pinnedFlow{def}, err)
	})
	handle(s, operating, "DELETE /api/conversations/{id}", "Delete a conversation", func(ctx context.Context, in *conversationPath) (*struct{}, error) {
		return nil, conversations.Delete(ctx, in.ID)
	})
	handle(s, operating, "POST /api/conversations/{id}/move", "Move a conversation to its flow's current version", func(ctx context.Context, in *moveRequest) (*reply[app.Conversation], error) {
		if in.Body == nil {
			return respond(conversations.Move(ctx, in.ID, ""))
		}
		return respond(conversations.Move(ctx, in.ID, in.Body.State))
	})
	handle(s, operating, "POST /api/conversations/{id}/rerun", "Rerun a conversation from a turn", func(ctx context.Context, in *rerunRequest) (*reply[app.Dialogue], error) {
		return respond(conversations.Rerun(ctx, in.ID, in.Body.From))
	})
	handle(s, operating, "GET /api/review", "List the turns to review", func(ctx context.Context, in *reviewQuery) (*reply[list[store.Turn]], error) {
		page, err := conversations.Review(ctx, in.Flow, store.Paging{Limit: in.Limit, Cursor: in.Cursor})
		return respond(list[store.Turn](page), err)
	})
	handle(s, operating, "POST /api/conversations/{id}/turns/{number}/dismiss", "Take a turn off the review list", func(ctx context.Context, in *turnPath) (*struct{}, error) {
		return nil, conversations.Dismiss(ctx, in.ID, in.Number)
	})
}
