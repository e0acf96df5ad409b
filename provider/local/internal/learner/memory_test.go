package learner

import (
	"context"
	"fmt"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

func TestOneCallerLearnsAndAnotherTakesOverIfItGivesUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := newMemory()
		var attempts int
		learn := func() (*Lesson, error) {
			time.Sleep(time.Second)
			if attempts++; attempts == 1 {
				return nil, context.Canceled
			}
			return &Lesson{}, nil
		}
		failures := make(chan error, 8)
		var callers sync.WaitGroup
		for range cap(failures) {
			callers.Go(func() {
				if _, err := m.get(t.Context(), "key", learn); err != nil {
					failures <- err
				}
			})
		}
		callers.Wait()
		if attempts != 2 || len(failures) != 1 {
			t.Errorf("%d attempts and %d failures, want 2 and 1", attempts, len(failures))
		}
	})
}

func TestMemoryIsBounded(t *testing.T) {
	m := newMemory()
	large := &Lesson{embeddings: make([]int8, memoryBytes/4)}
	for i := range 10 {
		_, err := m.get(t.Context(), fmt.Sprint(i), func() (*Lesson, error) { return large, nil })
		must(t, err)
	}
	if m.lessons.Len() != 4 || !m.lessons.Contains("9") {
		t.Errorf("kept %v, want the last four", m.lessons.Keys())
	}
}
