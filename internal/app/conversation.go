package app

import (
	"cmp"
	"context"
	"errors"
	"maps"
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
	followers followers
	alarms    alarmClock
}

// openConversations returns the conversations in db, and fires their timers until it is closed.
func openConversations(db *store.DB, folder *workspace.Folder, providers *Providers) *Conversations {
	c := &Conversations{db: db, providers: providers, versions: newFlowVersions(db, folder)}
	c.alarms = alarmClock{db: db, ring: c.wake}
	c.alarms.start()
	return c
}

// Close stops firing timers. Those that are left fire when the history is next served.
func (c *Conversations) Close() error {
	c.alarms.stop()
	return nil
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
	// Values holds what has been collected, and the application's data.
	Values map[string]any `json:"values"`
	// Due is when its next timer fires, if it has one.
	Due time.Time `json:"due,omitzero"`
	// Actions are those that its start called for. Each turn has its own.
	Actions []flow.Call `json:"actions" nullable:"false"`
	// Data is what it was started with.
	Data map[string]any `json:"data,omitempty"`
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
	due, _ := conv.Snapshot.Due()
	values := map[string]any{}
	maps.Copy(values, conv.Snapshot.Values)
	return Conversation{
		ID: conv.ID, Flow: conv.Flow, FlowVersion: conv.FlowVersion, Current: err == nil && latest.Digest == conv.FlowVersion,
		Source: conv.Source, Provider: conv.Provider,
		State: conv.Snapshot.State, Done: conv.Snapshot.Done, Reply: conv.Snapshot.Reply(), Greeting: conv.Greeting,
		Values: values, Due: due, Actions: append([]flow.Call{}, conv.Opening.Actions...), Data: conv.Opening.Data,
		TurnCount: conv.TurnCount, FirstMessage: conv.FirstMessage, CreatedAt: conv.CreatedAt, UpdatedAt: conv.UpdatedAt,
	}
}

// A ConversationSpec says how to begin a conversation. All of it is optional.
type ConversationSpec struct {
	Data     map[string]any `json:"data,omitempty" doc:"Any of the data that the flow declares."`
	Source   string         `json:"source,omitempty" enum:"app,studio"`
	Provider string         `json:"provider,omitempty" maxLength:"200" doc:"Who decides its turns, if not the provider in use. Takes the server's token."`
}

// Start begins a conversation, pinned to the flow as it is now.
func (c *Conversations) Start(ctx context.Context, flowName string, spec ConversationSpec) (Conversation, error) {
	f, version, err := c.versions.latest(flowName)
	if err != nil {
		return Conversation{}, err
	}
	if _, err := c.providers.Get(ctx, spec.Provider); err != nil {
		return Conversation{}, err
	}
	conv, err := begin(f, flowName, spec, store.Now())
	if err != nil {
		return Conversation{}, err
	}
	if err := c.db.AddConversation(ctx, &conv, version); err != nil {
		return Conversation{}, err
	}
	c.changed(conv.ID, conv.Snapshot)
	return c.describe(conv), nil
}

func begin(f *flow.Flow, flowName string, spec ConversationSpec, at time.Time) (store.Conversation, error) {
	snapshot, turn, err := f.Begin(flow.Start{Data: spec.Data, Now: at})
	if !errors.Is(err, flow.ErrLoop) { // the flow's doing, and not the data's
		err = fault.Invalid(err)
	}
	return store.Conversation{
		Flow: flowName, Source: cmp.Or(spec.Source, FromApp), Provider: spec.Provider, Greeting: turn.Reply,
		Opening: store.Opening{At: at, Data: spec.Data, Actions: turn.Actions}, Snapshot: snapshot,
	}, err
}

// Get returns a conversation and its turns.
func (c *Conversations) Get(ctx context.Context, id string) (Dialogue, error) {
	conv, err := c.db.Conversation(ctx, id)
	if err != nil {
		return Dialogue{}, err
	}
	turns, err := c.db.Turns(ctx, conv, 0)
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
	defer c.changed(id, flow.Conversation{})
	return c.db.DeleteConversation(ctx, id)
}

// Review lists the messages that no destination was picked for, until they are dismissed.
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
	snapshot, err := f.Adopt(conv.Snapshot, state, store.Now())
	switch {
	case err != nil && state != "":
		return Conversation{}, fault.Invalid(err)
	case err != nil:
		return Conversation{}, fault.Conflict(`the flow no longer has the conversation's state, so name the "state" to move it to: %w`, err)
	}
	if conv, err = c.db.MoveConversation(ctx, conv, version, snapshot); err != nil {
		return Conversation{}, err
	}
	c.changed(id, snapshot)
	return c.describe(conv), nil
}

// changed tells those who wait on a conversation, on any node, that it is now on disk as given.
func (c *Conversations) changed(id string, conv flow.Conversation) {
	c.followers.tell(id)
	c.db.Tell(store.Note{Topic: conversationChanged, ID: id})
	if _, set := conv.Due(); set {
		c.alarms.reset()
	}
}
