package encoder

import (
	"runtime"
	"runtime/debug"
	"sync/atomic"
	"time"
)

// maxSharers is how many cores can usefully share one step. With more, each
// has too few tasks to pay for fetching the step's input.
const maxSharers = 8

// A stepper runs the steps of a pass one after another, and lets idle workers
// take tasks from each. A step lasts microseconds, less than it takes to wake a
// thread, so everyone polls before parking. The owner never waits for help to arrive.
type stepper struct {
	sharers int
	current atomic.Pointer[step]
	fault   atomic.Bool
}

// A step is a range of work, cut into tasks. The tasks form one run for each
// sharer, who keeps to its own while that lasts, so that the weights it
// prefetches are those it will use.
type step struct {
	do          func(i, j int)
	size, grain int
	tasks       int
	left        atomic.Int32
	done        chan struct{} // closed when none is left
	runs        [maxSharers]struct {
		taken atomic.Int32
		_     [lineFloats - 1]int32 // a cache line to each run
	}
}

// each calls do for every grain of the range from 0 to size, and returns when
// all those calls have.
func (s *stepper) each(size, grain int, do func(i, j int)) {
	st := &step{do: do, size: size, grain: grain, tasks: (size + grain - 1) / grain, done: make(chan struct{})}
	st.left.Store(int32(st.tasks))
	s.current.Store(st)
	s.help(0)
	for wait := (spinner{}); st.left.Load() > 0; {
		if !wait.spin() {
			<-st.done
		}
	}
	s.current.Store(nil)
}

// help does tasks of the current step until none is left to take, starting
// with the given run. It reports whether it found any.
func (s *stepper) help(first int) (found bool) {
	st := s.current.Load()
	if st == nil {
		return false
	}
	var done int32
	for r := range s.sharers {
		r = (first + r) % s.sharers
		start, end := r*st.tasks/s.sharers, (r+1)*st.tasks/s.sharers
		for taken := &st.runs[r].taken; start+int(taken.Load()) < end; done++ {
			task := start + int(taken.Add(1)) - 1
			if task >= end {
				break
			}
			s.runTask(st, task)
		}
	}
	if done > 0 && st.left.Add(-done) == 0 {
		close(st.done)
	}
	return done > 0
}

// runTask survives a fault in the mapped weights, which is how the system
// reports a file that was truncated or a disk that went away.
func (s *stepper) runTask(st *step, task int) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		switch r := recover().(type) {
		case nil:
		case interface{ Addr() uintptr }:
			s.fault.Store(true)
		default:
			panic(r)
		}
	}()
	st.do(task*st.grain, min((task+1)*st.grain, st.size))
}

// takeFault reports whether a task has faulted since it was last called.
func (s *stepper) takeFault() bool { return s.fault.Swap(false) }

const (
	// pollsPerYield comes to a few microseconds of polling.
	pollsPerYield = 1024
	// patience is how long a worker polls. One that it has awaited for longer has
	// probably lost its core, and could use this one.
	patience = 200 * time.Microsecond
)

// A spinner paces a loop that polls.
type spinner struct {
	polls int
	since time.Time
}

// spin lets other goroutines run now and then, and reports whether polling is
// still worth its while.
func (s *spinner) spin() bool {
	if s.polls++; s.polls%pollsPerYield != 0 {
		return true
	}
	if s.since.IsZero() {
		s.since = time.Now()
	}
	runtime.Gosched()
	return time.Since(s.since) < patience
}
