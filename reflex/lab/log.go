package lab

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/turnout/turnout/reflex"
)

// LogVersion is the version of a [Log]'s JSON.
const LogVersion = 1

// A Log is a mission in full: its start, and every decision with the step at
// which it was flown. What the drones sensed follows from those.
type Log struct {
	Version       int                   `json:"version"`
	Setup         Setup                 `json:"setup"`
	Seed          uint64                `json:"seed"`
	Models        Models                `json:"models,omitzero"` // is for the caller to fill in
	Start         *World                `json:"start"`
	Rounds        []Round               `json:"rounds"`
	Consultations []reflex.Consultation `json:"consultations"`
	End           *World                `json:"end"`
	Outcome       Outcome               `json:"outcome"`
}

// Log returns the mission so far, or nil if it is not being recorded.
func (m *Mission) Log() *Log {
	if m.log == nil {
		return nil
	}
	log := *m.log
	log.End, log.Outcome = m.world.Clone(), m.Outcome()
	return &log
}

// ErrDiverged means that a log's actions do not lead to its end.
var ErrDiverged = errors.New("the replay does not end as the log does")

// Replay flies the log's actions again, with no pilot and no model, and fails with
// [ErrDiverged] unless that ends in the very same world. It calls visit, if that is
// set, with the world at each step, which visit must neither change nor keep.
func (l *Log) Replay(visit func(*World)) error {
	if err := l.check(); err != nil {
		return err
	}
	w := l.replayTo(l.End.Step, visit)
	got, told := fates(l.Start, w), l.Outcome
	if !reflect.DeepEqual(w, l.End) || got.Drones != told.Drones || got.Arrived != told.Arrived || got.Destroyed != told.Destroyed ||
		got.TimedOut != told.TimedOut || got.Collisions != told.Collisions || got.ArrivalSeconds != told.ArrivalSeconds {
		return ErrDiverged
	}
	return nil
}

// replayTo returns the world at a step. The log must have been checked.
func (l *Log) replayTo(step int, visit func(*World)) *World {
	w, rounds := l.Start.Clone(), l.Rounds
	for {
		if visit != nil {
			visit(w)
		}
		if w.Step >= step || w.Done() {
			return w
		}
		for ; len(rounds) > 0 && rounds[0].Flown <= w.Step; rounds = rounds[1:] {
			w.fly(rounds[0])
		}
		w.advance()
	}
}

func (w *World) fly(r Round) {
	for i, drone := range r.Drones {
		if w.Drones[drone].Status == Flying {
			w.act(drone, Action(r.Picks[i].Option))
		}
	}
}

// check refuses a log that could not be flown.
func (l *Log) check() error {
	switch {
	case l.Version == 0:
		return errors.New("this is not a mission log, as it has no version; `turnout lab run --log FILE` writes one")
	case l.Version != LogVersion:
		return fmt.Errorf("this Turnout reads mission logs of version %d, not %d", LogVersion, l.Version)
	case l.Start == nil || l.End == nil || len(l.Start.Drones) == 0:
		return errors.New("this is not a whole mission log: it has no start or no end")
	case !l.Start.couldStart():
		return errors.New("the log's world is past the lab's limits")
	case len(l.Rounds) > maxRounds:
		return fmt.Errorf("the log has %d rounds, and the longest mission %d", len(l.Rounds), maxRounds)
	}
	if _, err := l.Setup.Settled(); err != nil {
		return fmt.Errorf("the log's set-up: %w", err)
	}
	for n, r := range l.Rounds {
		strange := func(drone int) bool { return drone < 0 || drone >= len(l.Start.Drones) }
		unknown := func(p reflex.Pick) bool { return !slices.Contains(actions[:], Action(p.Option)) }
		if len(r.Picks) != len(r.Drones) || len(r.Drones) > MaxDrones || slices.ContainsFunc(r.Drones, strange) || slices.ContainsFunc(r.Picks, unknown) {
			return fmt.Errorf("round %d of the log names a drone or an action that there is not", n+1)
		}
	}
	return nil
}

// couldStart reports whether a mission could begin with the world.
func (w *World) couldStart() bool {
	hasScanned := func(d Drone) bool { return len(d.Scanned) > 0 }
	return w.Step == 0 && w.LastStep <= maxSeconds*StepsPerSecond && len(w.Objects) <= MaxObjects+1 && // with the unknown one
		len(w.Drones) <= MaxDrones && !slices.ContainsFunc(w.Drones, hasScanned)
}
