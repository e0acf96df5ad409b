package app

import (
	"math"
	"slices"

	"github.com/turnout/turnout/reflex"
	"github.com/turnout/turnout/reflex/lab"
)

// frameSteps is the steps from one frame to the next. A drone flies straight for
// about three times as long, so a screen can fill in between.
const frameSteps = 6

// A Tape is a mission, or its next part, as a screen shows it. Objects drift
// straight, so their places follow from the start.
type Tape struct {
	Frames        []TapeFrame           `json:"frames,omitempty"`
	Rounds        []TapeRound           `json:"rounds,omitempty"`
	Consultations []reflex.Consultation `json:"consultations,omitempty"`
}

// A TapeFrame is the fleet at one step.
type TapeFrame struct {
	Step   int          `json:"step"`
	Drones []DroneFrame `json:"drones"`
}

// A DroneFrame is a drone in a frame: x, y, heading, speed, health, battery, grazes,
// its place in flying, arrived, destroyed, timed_out, whether it waits for advice,
// and how many objects it has identified.
type DroneFrame [10]float32

var frameStatuses = []lab.Status{lab.Flying, lab.Arrived, lab.Destroyed, lab.TimedOut}

// A TapeRound is a round without its probabilities and requests.
type TapeRound struct {
	Asked    int        `json:"asked"`
	Flown    int        `json:"flown"`
	Picks    []TapePick `json:"picks"`
	Fault    string     `json:"fault,omitempty"`
	Requests int        `json:"requests,omitempty"`
	CostUSD  float64    `json:"cost_usd,omitempty"`
}

// A TapePick is an action that was flown.
type TapePick struct {
	Drone      int            `json:"drone"`
	Option     string         `json:"option"`
	Confidence float32        `json:"confidence"`
	By         reflex.Chooser `json:"by"`
	Vetoed     string         `json:"vetoed,omitempty"`
	TookOver   bool           `json:"took_over,omitempty"`
}

func rounded(x, parts float64) float32 { return float32(math.Round(x*parts) / parts) }

// inFrame reports whether a tape has a frame of the world as it stands.
func inFrame(w *lab.World) bool { return w.Step%frameSteps == 0 || w.Done() }

func (t *Tape) addFrame(w *lab.World, planning func(drone int) bool) {
	frame := TapeFrame{Step: w.Step, Drones: make([]DroneFrame, len(w.Drones))}
	for i, d := range w.Drones {
		var waits float32
		if planning(i) {
			waits = 1
		}
		frame.Drones[i] = DroneFrame{
			rounded(d.At.X, 10), rounded(d.At.Y, 10), rounded(math.Atan2(d.Nose.Y, d.Nose.X), 100), rounded(d.Speed, 1),
			rounded(d.Health, 1), rounded(d.Battery, 1), float32(d.Grazes), float32(slices.Index(frameStatuses, d.Status)), waits, float32(len(d.Scanned)),
		}
	}
	t.Frames = append(t.Frames, frame)
}

// addRounds adds the log's rounds and consultations that the tape lacks.
func (t *Tape) addRounds(log *lab.Log) {
	for _, r := range log.Rounds[len(t.Rounds):] {
		round := TapeRound{Asked: r.Asked, Flown: r.Flown, Picks: []TapePick{}, Fault: r.Fault, Requests: r.Requests, CostUSD: r.Usage.CostUSD}
		for i, drone := range r.Drones {
			if d, p := log.End.Drones[drone], r.Picks[i]; d.Status == lab.Flying || d.Ended > r.Flown {
				round.Picks = append(round.Picks, TapePick{drone, p.Option, rounded(p.Confidence, 1000), p.By, p.Vetoed, p.TookOver})
			}
		}
		t.Rounds = append(t.Rounds, round)
	}
	t.Consultations = log.Consultations
}

// since returns what the tape has gained since it was old.
func (t Tape) since(old Tape) Tape {
	return Tape{t.Frames[len(old.Frames):], t.Rounds[len(old.Rounds):], t.Consultations[len(old.Consultations):]}
}

// tapeOf returns a log's tape, or why the log does not replay.
func tapeOf(log *lab.Log) (Tape, error) {
	var t Tape
	advised := map[string][]reflex.Consultation{}
	for _, c := range log.Consultations {
		advised[c.Agent] = append(advised[c.Agent], c)
	}
	err := log.Replay(func(w *lab.World) {
		if !inFrame(w) && w.Step != log.End.Step {
			return
		}
		t.addFrame(w, func(drone int) bool {
			id, now := w.Drones[drone].ID, w.Time().Seconds()
			for len(advised[id]) > 0 && advised[id][0].Answered <= now {
				advised[id] = advised[id][1:]
			}
			return len(advised[id]) > 0 && advised[id][0].Asked < now
		})
	})
	if err != nil {
		return Tape{}, err
	}
	t.addRounds(log)
	return t, nil
}
