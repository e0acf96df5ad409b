package encoder

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
)

const (
	// batchTokens is enough tokens to hide the time spent fetching weights, and
	// few enough for a small model's features to stay in a core's own cache.
	batchTokens = 80
	// lookahead is how far down the queue a batch looks for texts that fit.
	lookahead = 64
)

var errClosed = errors.New("the encoder is closed")

// A job is one text to embed.
type job struct {
	tokens []int32
	vector []float32
	err    error
	call   *call
}

// A call is the jobs that one caller waits for.
type call struct {
	left      atomic.Int32
	done      chan struct{}
	abandoned atomic.Bool
}

// A crew is a worker for each core and their queue. While texts wait, each
// worker runs batches of its own. One that finds the queue empty helps with the
// others' batches, so a lone text also has many cores. No goroutine outlives
// the work.
type crew struct {
	passes  []*pass
	waiting atomic.Bool  // the queue is not empty
	running atomic.Int32 // batches under way
	workers sync.WaitGroup

	mu        sync.Mutex
	queue     []*job
	idle      []int // the passes that no worker holds
	dismissed bool
}

func newCrew(m *model, size int) *crew {
	c := &crew{}
	for i := range size {
		c.passes = append(c.passes, &pass{model: m, steps: &stepper{sharers: min(size, maxSharers)}})
		c.idle = append(c.idle, size-1-i)
	}
	return c
}

func (c *crew) size() int { return len(c.passes) }

// do runs the jobs, of which there is at least one, and waits for them.
func (c *crew) do(ctx context.Context, jobs []job) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	call := &call{done: make(chan struct{})}
	call.left.Store(int32(len(jobs)))
	if err := c.submit(call, jobs); err != nil {
		return err
	}
	select {
	case <-ctx.Done():
		call.abandoned.Store(true)
		return ctx.Err()
	case <-call.done:
	}
	for _, j := range jobs {
		if j.err != nil {
			return j.err
		}
	}
	return nil
}

func (c *crew) submit(call *call, jobs []job) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.dismissed {
		return errClosed
	}
	for i := range jobs {
		jobs[i].call = call
		c.queue = append(c.queue, &jobs[i])
	}
	c.waiting.Store(true)
	wanted := max(maxSharers, len(c.queue)+int(c.running.Load()))
	for len(c.idle) > 0 && c.size()-len(c.idle) < wanted {
		id := c.idle[len(c.idle)-1]
		c.idle = c.idle[:len(c.idle)-1]
		c.workers.Go(func() { c.work(id) })
	}
	return nil
}

func (c *crew) work(id int) {
	for {
		if batch := c.nextBatch(); len(batch) > 0 {
			c.passes[id].run(batch)
			c.running.Add(-1)
			for _, j := range batch {
				if j.call.left.Add(-1) == 0 {
					close(j.call.done)
				}
			}
			continue
		}
		c.helpOthers(id)
		if c.leave(id) {
			return
		}
	}
}

// nextBatch takes from the queue the oldest job and those that best fill a
// batch with it.
func (c *crew) nextBatch() []*job {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.queue = slices.DeleteFunc(c.queue, func(j *job) bool { return j.call.abandoned.Load() })
	var batch []*job
	if len(c.queue) > 0 {
		batch = append(batch, c.queue[0])
		c.queue = c.queue[1:]
		for _, i := range bestFit(c.queue[:min(len(c.queue), lookahead)], batchTokens-len(batch[0].tokens)) {
			batch = append(batch, c.queue[i])
			c.queue = slices.Delete(c.queue, i, i+1)
		}
		c.running.Add(1)
	}
	c.waiting.Store(len(c.queue) > 0)
	return batch
}

// bestFit returns the indexes, from last to first, of the jobs whose tokens
// come closest to filling room. It favours early jobs.
func bestFit(jobs []*job, room int) []int {
	// via[n] is 1 + the index of the job that first made a total of n possible.
	var via [batchTokens + 1]int
	best := 0
	for i := 0; i < len(jobs) && best < room; i++ {
		n := len(jobs[i].tokens)
		for total := room; total >= n; total-- {
			if via[total] == 0 && (total == n || via[total-n] != 0) {
				via[total] = i + 1
				best = max(best, total)
			}
		}
	}
	var chosen []int
	for best > 0 {
		i := via[best] - 1
		chosen = append(chosen, i)
		best -= len(jobs[i].tokens)
	}
	return chosen
}

// helpOthers takes tasks from the batches under way until they end, a job
// arrives or its patience runs out.
func (c *crew) helpOthers(id int) {
	for wait := (spinner{}); c.running.Load() > 0 && !c.waiting.Load() && wait.spin(); {
		for owner, p := range c.passes {
			if p.steps.help(id - owner + c.size()) {
				wait = spinner{}
			}
		}
	}
}

// leave gives up a worker's pass, unless a job has arrived.
func (c *crew) leave(id int) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.queue) > 0 {
		return false
	}
	c.idle = append(c.idle, id)
	return true
}

// dismiss refuses new jobs and waits for the others. It reports whether this is
// its first call.
func (c *crew) dismiss() bool {
	c.mu.Lock()
	first := !c.dismissed
	c.dismissed = true
	c.mu.Unlock()
	c.workers.Wait()
	return first
}
