package app

import (
	"slices"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/internal/fault"
	"github.com/turnout/turnout/reflex/lab"
)

// FlightNews is what has become of a flight: its state if that has changed, and the next part of each tape.
type FlightNews struct {
	Flight *FlightState `json:"flight,omitempty"`
	Tapes  []Tape       `json:"tapes"`
}

// Reader returns a function that gives the news since it was last called, and whether there will be more.
func (f *Flight) Reader() func() (news FlightNews, more bool) {
	revision, read := -1, make([]Tape, len(f.State().Tracks))
	return func() (news FlightNews, more bool) {
		f.mu.Lock()
		defer f.mu.Unlock()
		if revision != f.revision {
			revision, news.Flight = f.revision, new(f.state)
			news.Flight.ID = f.id
		}
		for i, tape := range f.tapes {
			news.Tapes, read[i] = append(news.Tapes, tape.since(read[i])), tape
		}
		return news, f.state.underWay()
	}
}

// Log returns a track's mission, up to its last frame.
func (f *Flight) Log(track int) (*lab.Log, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if track < 0 || track >= len(f.logs) {
		return nil, fault.NotFound("the mission has no track %d; they count from 0", track)
	}
	return f.logs[track], nil
}

// A DroneDecision is an inspection, with the steps of its round and the request that
// held the drone's question, if a model answered one.
type DroneDecision struct {
	lab.Inspection
	Asked    int             `json:"asked"`
	Flown    int             `json:"flown"`
	Decision *turnout.Record `json:"decision,omitempty"`
}

// Inspect returns what a drone decided in a round, and from what.
func (f *Flight) Inspect(track, drone, round int) (DroneDecision, error) {
	log, err := f.Log(track)
	if err != nil {
		return DroneDecision{}, err
	}
	inspection, err := log.Inspect(round, drone)
	if err != nil {
		return DroneDecision{}, fault.NotFound("%w", err)
	}
	r := log.Rounds[round]
	decided := DroneDecision{Inspection: inspection, Asked: r.Asked, Flown: r.Flown}
	for _, record := range r.Decisions {
		if slices.ContainsFunc(record.Request.Questions, func(q turnout.Question) bool { return q.ID == inspection.Pick.Agent }) {
			decided.Decision = &record
		}
	}
	return decided, nil
}
