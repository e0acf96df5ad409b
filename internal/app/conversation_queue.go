package app

import (
	"context"
	"sync"
)

// queues lets one caller at a time work on each conversation, in order of
// arrival. An idle conversation takes no memory. The zero value is ready.
type queues struct {
	mu   sync.Mutex
	busy map[string]*queue
}

type queue struct {
	front   chan struct{} // full while someone is at the front
	callers int
}

// wait returns when it is the caller's turn, which lasts until it calls release.
func (qs *queues) wait(ctx context.Context, id string) (release func(), err error) {
	q := qs.join(id)
	select {
	case q.front <- struct{}{}:
		return func() {
			<-q.front
			qs.leave(id)
		}, nil
	case <-ctx.Done():
		qs.leave(id)
		return nil, ctx.Err()
	}
}

func (qs *queues) join(id string) *queue {
	qs.mu.Lock()
	defer qs.mu.Unlock()
	if qs.busy == nil {
		qs.busy = map[string]*queue{}
	}
	if qs.busy[id] == nil {
		qs.busy[id] = &queue{front: make(chan struct{}, 1)}
	}
	qs.busy[id].callers++
	return qs.busy[id]
}

func (qs *queues) leave(id string) {
	qs.mu.Lock()
	defer qs.mu.Unlock()
	if qs.busy[id].callers--; qs.busy[id].callers == 0 {
		delete(qs.busy, id)
	}
}
