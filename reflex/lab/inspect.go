package lab

import (
	"errors"
	"slices"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/reflex"
)

// An Inspection is one drone's decision, with all that it was made from.
type Inspection struct {
	Sensors Sensors `json:"sensors"`
	// Observation and the prospects' verdicts are the words that a model is given.
	Observation turnout.Content `json:"observation"`
	Prospects   []Prospect      `json:"prospects"`
	Advice      *reflex.Advice  `json:"advice,omitempty"`
	Pick        reflex.Pick     `json:"pick"`
}

// A Prospect is an action that was on offer, and the path that the shield judged it by.
type Prospect struct {
	reflex.Option
	Path []Vec `json:"path"`
}

// Inspect works out again what a drone was offered in the round with an index.
func (l *Log) Inspect(round, drone int) (Inspection, error) {
	if round < 0 || round >= len(l.Rounds) || !slices.Contains(l.Rounds[round].Drones, drone) {
		return Inspection{}, errors.New("that drone made no decision in that round")
	}
	if err := l.check(); err != nil {
		return Inspection{}, err
	}
	r := l.Rounds[round]
	w := l.replayTo(r.Asked, nil)
	if round > 0 && l.Rounds[round-1].Flown == r.Asked {
		w.fly(l.Rounds[round-1])
	}
	in := Inspection{Pick: r.Picks[slices.Index(r.Drones, drone)]}
	for _, c := range l.Consultations {
		if now := w.Time().Seconds(); c.Agent == in.Pick.Agent && c.Advice != nil && c.Advice.From <= now && now < c.Advice.Until {
			in.Advice = c.Advice
		}
	}

	var c cockpit
	c.read(w, drone, r.Lead, in.Advice)
	in.Sensors, in.Observation = c.now, c.observation()
	for _, option := range c.worded() {
		path := []Vec{c.now.At, c.then.At}
		c.then.glide(c.then.after(Action(option.ID)), 0, shieldHorizon, func(part stretch) {
			path = append(path, part.from.plus(part.velocity.times(part.lasts)))
		})
		in.Prospects = append(in.Prospects, Prospect{option, path})
	}
	return in, nil
}
