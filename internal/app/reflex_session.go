package app

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/reflex"
)

const (
	// maxReflexSessions is more simulations than one machine runs at once. Past it
	// the one that has been silent longest ends, and loses a few seconds of advice.
	maxReflexSessions = 256
	// reflexSessionIdle outlasts a stop in a debugger.
	reflexSessionIdle = 10 * time.Minute
)

// A reflexSession is the adviser of one simulation.
type reflexSession struct {
	planner string
	started time.Time
	ctx     context.Context // bounds its planner
	end     context.CancelFunc

	// used and clock are those of the latest call, and are guarded by [Reflexes].
	used  time.Time
	clock *time.Duration

	mu      sync.Mutex // never held while a model is asked
	adviser reflex.Adviser[turnout.Content]
	ended   []reflex.Consultation // not yet told to the caller
}

// session returns the one that a call names, which it starts if need be.
func (r *Reflexes) session(call ReflexCall) *reflexSession {
	r.mu.Lock()
	defer r.mu.Unlock()
	now := time.Now()
	for name, s := range r.sessions {
		if now.Sub(s.used) > reflexSessionIdle || name == call.Session && !s.continuedBy(call) {
			r.end(name)
		}
	}
	s := r.sessions[call.Session]
	if s == nil {
		if len(r.sessions) >= maxReflexSessions {
			r.end(slices.MinFunc(slices.Collect(maps.Keys(r.sessions)), func(a, b string) int {
				return r.sessions[a].used.Compare(r.sessions[b].used)
			}))
		}
		s = &reflexSession{planner: call.Planner, started: now}
		s.ctx, s.end = context.WithCancel(context.Background())
		if call.Planner == "cautious" {
			s.adviser.Delay = time.Nanosecond // it is code, so its advice is there by the next call
		}
		r.sessions[call.Session] = s
	}
	s.used, s.clock = now, call.Clock
	return s
}

func (r *Reflexes) end(session string) {
	r.sessions[session].end()
	delete(r.sessions, session)
}

// Close calls off the plans that are under way.
func (r *Reflexes) Close() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	for name := range r.sessions {
		r.end(name)
	}
	return nil
}

// continuedBy is false for a call with another planner or clock, or one whose
// clock has gone back, as it does at a new episode.
func (s *reflexSession) continuedBy(call ReflexCall) bool {
	if call.Planner != s.planner || (call.Clock == nil) != (s.clock == nil) {
		return false
	}
	return s.clock == nil || *call.Clock >= *s.clock
}

func (s *reflexSession) now(call ReflexCall) time.Duration {
	if call.Clock != nil {
		return *call.Clock
	}
	return time.Since(s.started)
}

// advise gives the session's advice to each agent that has brought none.
func (s *reflexSession) advise(call ReflexCall) {
	s.mu.Lock()
	defer s.mu.Unlock()
	now := s.now(call)
	s.adviser.Gate, s.adviser.Lasts = call.Gate, call.Lasts
	s.ended = append(s.ended, s.adviser.Collect(now)...)
	for i, a := range call.Agents {
		if a.Advice == nil {
			call.Agents[i].Advice = s.adviser.Advice(now, a.ID)
		}
	}
}

// note tells the adviser of the picks, and adds to the answer what the planner is doing.
func (s *reflexSession) note(call ReflexCall, planner reflex.Planner[turnout.Content], answer *ReflexAnswer) {
	s.mu.Lock()
	defer s.mu.Unlock()
	now := s.now(call)
	s.adviser.Planner = planner // afresh, as its key may have been replaced
	for i, a := range call.Agents {
		s.adviser.Note(s.ctx, now, answer.Picks[i].Pick, call.Remaining[i], func() turnout.Content { return a.Observation })
		answer.Picks[i].Planning = s.adviser.Planning(a.ID)
	}
	answer.Consultations, s.ended = s.ended, nil
}
