package server

import (
	"context"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/internal/app"
	"github.com/turnout/turnout/internal/store"
)

type turnPath struct {
	ID     string `path:"id"`
	Number int    `path:"number"`
}

type conversationQuery struct {
	Flow   string `query:"flow"`
	Source string `query:"source" enum:"app,studio"`
	PageQuery
}

type reviewQuery struct {
	Flow string `query:"flow"`
	PageQuery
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

// reviewRoutes are for those who look into conversations and mend their flows.
func (s *Server) reviewRoutes() {
	conversations := s.app.Conversations
	handle(s, operating, "GET /api/conversations", "List the conversations", func(ctx context.Context, in *conversationQuery) (*reply[list[app.Conversation]], error) {
		return respondPage(conversations.List(ctx, in.Flow, in.Source, in.paging()))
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
		return respondPage(conversations.Review(ctx, in.Flow, in.paging()))
	})
	handle(s, operating, "POST /api/conversations/{id}/turns/{number}/dismiss", "Take a turn off the review list", func(ctx context.Context, in *turnPath) (*struct{}, error) {
		return nil, conversations.Dismiss(ctx, in.ID, in.Number)
	})
}
