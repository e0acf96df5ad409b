package learner

import (
	"context"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// The lessons in memory are held to both limits, the least recently used going
// first. A lesson from ten thousand examples takes about 7 MB.
const (
	memoryLessons = 1024
	memoryBytes   = 128 << 20
)

// memory holds recent lessons, and sees that each is learnt by one caller at a time.
type memory struct {
	mu       sync.Mutex
	lessons  *simplelru.LRU[string, *Lesson]
	bytes    int
	learning map[string]chan struct{}
}

func newMemory() *memory {
	m := &memory{learning: map[string]chan struct{}{}}
	m.lessons, _ = simplelru.NewLRU(memoryLessons, func(_ string, l *Lesson) { m.bytes -= l.size() }) // fails only on a size below 1
	return m
}

// get returns the lesson with the given key, calling learn if need be. When a
// caller that is learning gives up, one that was waiting takes over.
func (m *memory) get(ctx context.Context, key string, learn func() (*Lesson, error)) (*Lesson, error) {
	for ctx.Err() == nil {
		m.mu.Lock()
		l, known := m.lessons.Get(key)
		done, busy := m.learning[key]
		if !known && !busy {
			m.learning[key] = make(chan struct{})
		}
		m.mu.Unlock()

		switch {
		case known:
			return l, nil
		case !busy:
			return m.lead(key, learn)
		}
		select {
		case <-done:
		case <-ctx.Done():
		}
	}
	return nil, ctx.Err()
}

func (m *memory) lead(key string, learn func() (*Lesson, error)) (l *Lesson, err error) {
	defer func() {
		m.mu.Lock()
		defer m.mu.Unlock()
		close(m.learning[key])
		delete(m.learning, key)
		if l == nil {
			return
		}
		m.lessons.Add(key, l)
		for m.bytes += l.size(); m.bytes > memoryBytes && m.lessons.Len() > 1; {
			m.lessons.RemoveOldest()
		}
	}()
	return learn()
}
