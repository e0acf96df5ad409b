package app

import "sync"

// newsBacklog is how far a listener may fall behind. One that is slower is cut
// off, and on coming back fetches everything afresh.
const newsBacklog = 256

// News is something that has changed, for those who are watching.
type News struct {
	Kind string
	Data any
}

// A newsroom passes news to its listeners. The zero value is ready to use.
type newsroom struct {
	mu        sync.Mutex
	listeners map[chan News]bool
}

// Announce tells every listener, and never waits for one.
func (n *newsroom) Announce(kind string, data any) {
	n.mu.Lock()
	defer n.mu.Unlock()
	for listener := range n.listeners {
		select {
		case listener <- News{Kind: kind, Data: data}:
		default:
			delete(n.listeners, listener)
			close(listener)
		}
	}
}

// Listen returns the news from now on, until stop is called or the listener falls behind.
func (n *newsroom) Listen() (news <-chan News, stop func()) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.listeners == nil {
		n.listeners = map[chan News]bool{}
	}
	listener := make(chan News, newsBacklog)
	n.listeners[listener] = true
	return listener, func() {
		n.mu.Lock()
		defer n.mu.Unlock()
		delete(n.listeners, listener)
	}
}

func (n *newsroom) hasListeners() bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	return len(n.listeners) > 0
}

// dismissListeners cuts off every listener, for news has been lost.
func (n *newsroom) dismissListeners() {
	n.mu.Lock()
	defer n.mu.Unlock()
	for listener := range n.listeners {
		close(listener)
	}
	clear(n.listeners)
}
