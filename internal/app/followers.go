package app

import (
	"slices"
	"sync"
)

// followers are those who wait for changes, by conversation or run. The zero value is ready.
type followers struct {
	mu sync.Mutex
	of map[string][]chan struct{}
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
