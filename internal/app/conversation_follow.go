package app

import (
	"context"
	"slices"
	"sync"
)

// followBatch bounds the turns that one follower holds in memory as it catches up.
const followBatch = 100

// Since returns the next few turns after the given number, and the conversation
// as it stands after its latest.
func (c *Conversations) Since(ctx context.Context, id string, after int) (Dialogue, error) {
	conv, err := c.db.Conversation(ctx, id)
	if err != nil {
		return Dialogue{}, err
	}
	dialogue := Dialogue{Conversation: c.describe(conv)}
	conv.TurnCount = min(conv.TurnCount, after+followBatch)
	dialogue.Turns, err = c.db.Turns(ctx, conv, after)
	return dialogue, err
}

// Follow returns a channel that is ready whenever this node or, on PostgreSQL, any
// has changed a conversation since it was last read. It carries no turns, so a slow
// follower loses none: [Conversations.Since] has them.
func (c *Conversations) Follow(id string) (changed <-chan struct{}, stop func()) {
	return c.followers.follow(id)
}

func (fs *followers) follow(id string) (changed <-chan struct{}, stop func()) {
	follower := make(chan struct{}, 1)
	fs.mu.Lock()
	defer fs.mu.Unlock()
	if fs.of == nil {
		fs.of = map[string][]chan struct{}{}
	}
	fs.of[id] = append(fs.of[id], follower)
	return follower, func() {
		fs.mu.Lock()
		defer fs.mu.Unlock()
		fs.of[id] = slices.DeleteFunc(fs.of[id], func(other chan struct{}) bool { return other == follower })
		if len(fs.of[id]) == 0 {
			delete(fs.of, id)
		}
	}
}

// followers are those who wait for changes, by conversation or run. The zero value is ready.
type followers struct {
	mu sync.Mutex
	of map[string][]chan struct{}
}

func (fs *followers) tell(id string) {
	fs.mu.Lock()
	defer fs.mu.Unlock()
	for _, follower := range fs.of[id] {
		nudge(follower)
	}
}

func (fs *followers) tellAll() {
	fs.mu.Lock()
	defer fs.mu.Unlock()
	for _, some := range fs.of {
		for _, follower := range some {
			nudge(follower)
		}
	}
}

// nudge makes a channel with room for one ready, and never waits.
func nudge(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}
