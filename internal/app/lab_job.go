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

// A labJob is work of the lab that goes on only for as long as somebody follows it.
type labJob struct {
	id     string
	cancel context.CancelCauseFunc
	// grace is how long it may go unfollowed, which abandon counts down.
	grace   time.Duration
	abandon *time.Timer

	mu        sync.Mutex // also guards the state of whatever embeds the job
	followers []chan struct{}
}

func (j *labJob) self() *labJob { return j }

// Follow returns a channel that tells of changes, until leave is called.
func (j *labJob) Follow() (changed <-chan struct{}, leave func()) {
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
func (j *labJob) change(apply func()) {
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

func (j *labJob) followed() bool {
	j.mu.Lock()
	defer j.mu.Unlock()
	return len(j.followers) > 0
}

// labJobs keeps a few jobs in memory. A new one takes the place of the one that
// was least lately used, among those that nobody follows.
type labJobs[J interface{ self() *labJob }] struct {
	noun  string
	room  int
	grace time.Duration

	mu      sync.Mutex
	jobs    []J // the most lately used is last
	working sync.WaitGroup
}

// add keeps a job, and has work done for it. The work outlasts ctx.
func (js *labJobs[J]) add(ctx context.Context, next J, work func(context.Context)) (id string, err error) {
	js.mu.Lock()
	defer js.mu.Unlock()
	if len(js.jobs) >= js.room {
		idle := slices.IndexFunc(js.jobs, func(j J) bool { return !j.self().followed() })
		if idle < 0 {
			return "", fault.Conflict("%d %ss are under way, which is the most; stop one first", js.room, js.noun)
		}
		js.drop(idle)
	}
	j := next.self()
	ctx, j.cancel = context.WithCancelCause(context.WithoutCancel(ctx))
	j.id, j.grace, j.abandon = store.NewID(), js.grace, time.AfterFunc(js.grace, func() { j.cancel(errAbandoned) })
	js.jobs = append(js.jobs, next)
	js.working.Go(func() {
		defer j.cancel(nil)
		work(ctx)
	})
	return j.id, nil
}

func (js *labJobs[J]) drop(i int) {
	js.jobs[i].self().cancel(nil)
	js.jobs[i].self().abandon.Stop()
	js.jobs = slices.Delete(js.jobs, i, i+1)
}

func (js *labJobs[J]) index(id string) (int, error) {
	i := slices.IndexFunc(js.jobs, func(j J) bool { return j.self().id == id })
	if i < 0 {
		return i, fault.NotFound("there is no %s %.40q; the server keeps the last %d, until it stops", js.noun, id, js.room)
	}
	return i, nil
}

// Get returns the one with an ID.
func (js *labJobs[J]) Get(id string) (found J, err error) {
	js.mu.Lock()
	defer js.mu.Unlock()
	i, err := js.index(id)
	if err != nil {
		return found, err
	}
	found = js.jobs[i]
	js.jobs = append(slices.Delete(js.jobs, i, i+1), found)
	return found, nil
}

// Delete stops and forgets the one with an ID. It fails if there is none, as that may be under way on another server.
func (js *labJobs[J]) Delete(id string) error {
	js.mu.Lock()
	defer js.mu.Unlock()
	i, err := js.index(id)
	if err == nil {
		js.drop(i)
	}
	return err
}

// Close stops them all, and waits for that.
func (js *labJobs[J]) Close() error {
	js.mu.Lock()
	defer js.mu.Unlock()
	for len(js.jobs) > 0 {
		js.drop(0)
	}
	js.working.Wait()
	return nil
}
