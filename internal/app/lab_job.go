package app

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/turnout/turnout/internal/fault"
	"github.com/turnout/turnout/internal/store"
)

// errAbandoned ends work that nobody has followed for some time.
var errAbandoned = errors.New("it was stopped, as nobody was following it")

// A job is work of the lab that goes on only for as long as somebody follows it.
type job struct {
	id     string
	cancel context.CancelCauseFunc
	// grace is how long it may go unfollowed, which abandon counts down.
	grace   time.Duration
	abandon *time.Timer

	mu        sync.Mutex // also guards the state of whatever embeds the job
	followers []chan struct{}
}

func (j *job) self() *job { return j }

// Follow returns a channel that tells of changes, until leave is called.
func (j *job) Follow() (changed <-chan struct{}, leave func()) {
	j.mu.Lock()
	defer j.mu.Unlock()
	follower := make(chan struct{}, 1)
	j.followers = append(j.followers, follower)
	j.abandon.Stop()
	return follower, func() {
		j.mu.Lock()
		defer j.mu.Unlock()
		if j.followers = slices.DeleteFunc(j.followers, func(c chan struct{}) bool { return c == follower }); len(j.followers) == 0 {
			j.abandon.Reset(j.grace)
		}
	}
}

// change makes a change under the lock, and tells the followers.
func (j *job) change(apply func()) {
	j.mu.Lock()
	defer j.mu.Unlock()
	apply()
	for _, follower := range j.followers {
		select {
		case follower <- struct{}{}:
		default: // it has yet to look at an earlier change, and will then see this one
		}
	}
}

func (j *job) followed() bool {
	j.mu.Lock()
	defer j.mu.Unlock()
	return len(j.followers) > 0
}

// A hangar keeps a few jobs in memory. A new one takes the place of the one that
// was least lately used, among those that nobody follows.
type hangar[J interface{ self() *job }] struct {
	noun  string
	room  int
	grace time.Duration

	mu      sync.Mutex
	jobs    []J // the most lately used is last
	working sync.WaitGroup
}

// add keeps a job, and has work done for it. The work outlasts ctx.
func (h *hangar[J]) add(ctx context.Context, next J, work func(context.Context)) (id string, err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if len(h.jobs) >= h.room {
		idle := slices.IndexFunc(h.jobs, func(j J) bool { return !j.self().followed() })
		if idle < 0 {
			return "", fault.Conflict("%d %ss are under way, which is the most; stop one first", h.room, h.noun)
		}
		h.drop(idle)
	}
	j := next.self()
	ctx, j.cancel = context.WithCancelCause(context.WithoutCancel(ctx))
	j.id, j.grace, j.abandon = store.NewID(), h.grace, time.AfterFunc(h.grace, func() { j.cancel(errAbandoned) })
	h.jobs = append(h.jobs, next)
	h.working.Go(func() {
		defer j.cancel(nil)
		work(ctx)
	})
	return j.id, nil
}

func (h *hangar[J]) drop(i int) {
	h.jobs[i].self().cancel(nil)
	h.jobs[i].self().abandon.Stop()
	h.jobs = slices.Delete(h.jobs, i, i+1)
}

func (h *hangar[J]) index(id string) (int, error) {
	i := slices.IndexFunc(h.jobs, func(j J) bool { return j.self().id == id })
	if i < 0 {
		return i, fault.NotFound("there is no %s %.40q; the server keeps the last %d, until it stops", h.noun, id, h.room)
	}
	return i, nil
}

// Get returns the one with an ID.
func (h *hangar[J]) Get(id string) (found J, err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	i, err := h.index(id)
	if err != nil {
		return found, err
	}
	found = h.jobs[i]
	h.jobs = append(slices.Delete(h.jobs, i, i+1), found)
	return found, nil
}

// Delete stops and forgets the one with an ID. It fails if there is none, as that may be under way on another server.
func (h *hangar[J]) Delete(id string) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	i, err := h.index(id)
	if err == nil {
		h.drop(i)
	}
	return err
}

// Close stops them all, and waits for that.
func (h *hangar[J]) Close() error {
	h.mu.Lock()
	defer h.mu.Unlock()
	for len(h.jobs) > 0 {
		h.drop(0)
	}
	h.working.Wait()
	return nil
}
