package encoder

import (
	"testing"

	"pgregory.net/rapid"
)

func TestBatchesAreAsFullAsTheQueueAllows(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		lengths := rapid.SliceOfN(rapid.IntRange(2, batchTokens+10), 1, 10).Draw(t, "lengths")
		c := newCrew(nil, 1)
		for _, n := range lengths {
			// A call for each job, as when many goroutines embed a text each.
			c.queue = append(c.queue, &job{tokens: make([]int32, n), call: &call{}})
		}
		oldest, best := c.queue[0], lengths[0]
		for subset := range 1 << (len(lengths) - 1) {
			total := lengths[0]
			for i, n := range lengths[1:] {
				total += n * (subset >> i & 1)
			}
			if total <= batchTokens {
				best = max(best, total)
			}
		}

		batch, total := c.nextBatch(), 0
		seen := map[*job]bool{}
		for _, j := range batch {
			total += len(j.tokens)
			seen[j] = true
		}
		for _, j := range c.queue {
			seen[j] = true
		}
		if batch[0] != oldest || total != best {
			t.Errorf("got %d tokens, want the oldest job and %d", total, best)
		}
		if len(seen) != len(lengths) || len(batch)+len(c.queue) != len(lengths) {
			t.Error("a job was lost or doubled")
		}
	})
}

func TestAbandonedJobsAreNotRun(t *testing.T) {
	c, gone := newCrew(nil, 1), &call{}
	gone.abandoned.Store(true)
	c.queue = []*job{{tokens: make([]int32, 2), call: gone}}
	if batch := c.nextBatch(); len(batch) > 0 || c.waiting.Load() {
		t.Error("the job is still wanted")
	}
}
