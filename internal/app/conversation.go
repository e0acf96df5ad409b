package app

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/internal/fault"
	"github.com/turnout/turnout/internal/store"
	"github.com/turnout/turnout/internal/workspace"
)

// Where a conversation was begun.
const (
	FromApp    = "app"
	FromStudio = "studio"
)

// Conversations holds conversations with a folder's flows, and keeps them in
// the history. It is safe for concurrent use.
type Conversations struct {
	db        *store.DB
	providers *Providers
	versions  *flowVersions
	queues    queues
}

// NewConversations returns the conversations in db.
func NewConversations(db *store.DB, folder *workspace.Folder, providers *Providers) *Conversations {
	return &Conversations{db: db, providers: providers, versions: newFlowVersions(db, folder)}
}

// A Conversation is where a stored conversation stands.
type Conversation struct {
	ID          string `json:"id"`
	Flow        string `json:"flow"`
	FlowVersion string `json:"flow_version"`
	// Current reports that it is pinned to the flow as it is now.
	Current bool   `json:"current"`
	Source  string `json:"source" enum:"app,studio"`
	// Provider is set if it was begun with a provider of its own.
	Provider string   `json:"provider,omitempty"`
	State    []string `json:"state" nullable:"false"`
	Done     bool     `json:"done"`
	// Reply is the latest thing that the flow said, and Greeting the first.
	Reply        string    `json:"reply"`
	Greeting     string    `json:"greeting"`
	TurnCount    int       `json:"turn_count"`
	FirstMessage string    `json:"first_message"`
	CreatedAt    time.Time `json:"created_at"`
	UpdatedAt    time.Time `json:"updated_at"`
}

// A Dialogue is a conversation and its turns, without their decisions.
type Dialogue struct {
	Conversation
	Turns []store.Turn `json:"turns" nullable:"false"`
}

func (c *Conversations) describe(conv store.Conversation) Conversation {
	_, latest, err := c.versions.latest(conv.Flow) // a conversation outlives its flow's file
	return Conversation{
		ID: conv.ID, Flow: conv.Flow, FlowVersion: conv.FlowVersion, Current: err == nil && latest.Digest == conv.FlowVersion,
		Source: conv.Source, Provider: conv.Provider,
		State: conv.Snapshot.State, Done: conv.Snapshot.Done, Reply: conv.Snapshot.Reply(), Greeting: conv.Greeting,
		TurnCount: conv.TurnCount, FirstMessage: conv.FirstMessage, CreatedAt: conv.CreatedAt, UpdatedAt: conv.UpdatedAt,
	}
}

// Start begins a conversation, pinned to the flow as it is now. If provider is
// empty, each turn is decided by whichever is then in use.
func (c *Conversations) Start(ctx context.Context, flowName, source, provider string) (Conversation, error) {
	f, version, err := c.versions.latest(flowName)
	if err != nil {
		return Conversation{}, err
	}
	if _, err := c.providers.Get(ctx, provider); err != nil {
		return Conversation{}, err
	}
	start := f.Start()
	conv := store.Conversation{Flow: flowName, Source: cmp.Or(source, FromApp), Provider: provider, Greeting: start.Reply(), Snapshot: start}
	if err := c.db.AddConversation(ctx, &conv, version); err != nil {
		return Conversation{}, err
	}
	return c.describe(conv), nil
}

// Get returns a conversation and its turns.
func (c *Conversations) Get(ctx context.Context, id string) (Dialogue, error) {
	conv, err := c.db.Conversation(ctx, id)
	if err != nil {
		return Dialogue{}, err
	}
	turns, err := c.db.Turns(ctx, conv)
	return Dialogue{Conversation: c.describe(conv), Turns: turns}, err
}

// Turn returns a turn with its decision.
func (c *Conversations) Turn(ctx context.Context, id string, number int) (store.Turn, error) {
	return c.db.Turn(ctx, id, number)
}

// Definition returns the version of its flow that a conversation is pinned to.
func (c *Conversations) Definition(ctx context.Context, id string) (flow.Definition, error) {
	conv, err := c.db.Conversation(ctx, id)
	if err != nil {
		return flow.Definition{}, err
	}
	return c.db.Definition(ctx, conv.FlowVersion)
}

// List returns the conversations of one flow and source. Either may be empty, for all.
func (c *Conversations) List(ctx context.Context, flowName, source string, paging store.Paging) (store.Page[Conversation], error) {
	stored, err := c.db.Conversations(ctx, flowName, source, paging)
	page := store.Page[Conversation]{Items: make([]Conversation, len(stored.Items)), Next: stored.Next}
	for i, conv := range stored.Items {
		page.Items[i] = c.describe(conv)
	}
	return page, err
}

// Delete removes a conversation and its turns.
func (c *Conversations) Delete(ctx context.Context, id string) error {
	return c.db.DeleteConversation(ctx, id)
}

// Review lists the turns that no destination was picked for, until they are dismissed.
func (c *Conversations) Review(ctx context.Context, flowName string, paging store.Paging) (store.Page[store.Turn], error) {
	return c.db.Review(ctx, flowName, paging)
}

// Dismiss takes a turn off the review list.
func (c *Conversations) Dismiss(ctx context.Context, id string, number int) error {
	return c.db.Dismiss(ctx, id, number)
}

// Move pins a conversation to its flow as it is now, in the given state or, if
// that is empty, in the one that it is in.
func (c *Conversations) Move(ctx context.Context, id, state string) (Conversation, error) {
	conv, release, err := c.hold(ctx, id)
	if err != nil {
		return Conversation{}, err
	}
	defer release()
	f, version, err := c.versions.latest(conv.Flow)
	if err != nil {
		return Conversation{}, err
	}
	snapshot, err := carryOver(f, conv.Snapshot, state)
	switch {
	case err != nil && state != "":
		return Conversation{}, fault.Invalid(err)
	case err != nil:
		return Conversation{}, fault.Conflict(`the flow no longer has the conversation's state, so name the "state" to move it to: %w`, err)
	}
	if conv, err = c.db.MoveConversation(ctx, conv, version, snapshot); err != nil {
		return Conversation{}, err
	}
	return c.describe(conv), nil
}

// carryOver fits a conversation to another version of its flow, in the given
// state or, if that is empty, in the one that it is in.
func carryOver(f *flow.Flow, conv flow.Conversation, state string) (flow.Conversation, error) {
	if state != "" {
		conv.State, conv.Stays = []string{state}, 0
	}
	if len(conv.State) != 1 {
		return conv, fmt.Errorf("it is in %d states", len(conv.State))
	}
	there, err := f.StartAt(conv.State[0])
	conv.Done = there.Done
	return conv, err
}
