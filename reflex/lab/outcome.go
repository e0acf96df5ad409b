package lab

import (
	"cmp"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/reflex"
)

// An Outcome counts what happened in a mission or, summed, in many.
type Outcome struct {
	Missions  int `json:"missions"`
	Drones    int `json:"drones"`
	Arrived   int `json:"arrived"`
	Destroyed int `json:"destroyed"`
	TimedOut  int `json:"timed_out"`
	// Collisions are the drones destroyed, and the grazes. LostToDrones were destroyed by one another.
	Collisions   int `json:"collisions"`
	LostToDrones int `json:"lost_to_drones"`
	// ArrivalSeconds is the sum of the times of arrival, and StraightSeconds what
	// those same drones would have needed in an empty field, at cruising speed.
	ArrivalSeconds  float64 `json:"arrival_s"`
	StraightSeconds float64 `json:"straight_s"`
	// Seconds is the simulated time.
	Seconds float64 `json:"simulated_s"`

	// Decisions are the actions flown, of which the model picked ByModel.
	Decisions int `json:"decisions"`
	ByModel   int `json:"by_model"`
	// Vetoes are the choices that the shield replaced, LateVetoes of them just before
	// they were flown. Narrowed are those for which it withheld options from the model.
	Vetoes     int `json:"vetoes"`
	LateVetoes int `json:"late_vetoes"`
	Narrowed   int `json:"narrowed"`
	// Takeovers are the decisions that the model failed to make, and Fault is the first reason.
	Takeovers int    `json:"takeovers"`
	Fault     string `json:"fault,omitempty"`
	// Escalations are the requests for advice, Plans those answered, and PlanFaults those that failed.
	Escalations int `json:"escalations"`
	Plans       int `json:"plans"`
	PlanFaults  int `json:"plan_faults"`
	// PlanFault is why the first did.
	PlanFault string `json:"plan_fault,omitempty"`

	// Requests and RequestBytes are what the reflex sent to its host. Usage includes the planner's.
	Requests     int           `json:"requests"`
	RequestBytes int           `json:"request_bytes"`
	Usage        turnout.Usage `json:"usage"`
}

// Plus returns the sum of two outcomes.
func (o Outcome) Plus(p Outcome) Outcome {
	o.Missions += p.Missions
	o.Drones += p.Drones
	o.Arrived += p.Arrived
	o.Destroyed += p.Destroyed
	o.TimedOut += p.TimedOut
	o.Collisions += p.Collisions
	o.LostToDrones += p.LostToDrones
	o.ArrivalSeconds += p.ArrivalSeconds
	o.StraightSeconds += p.StraightSeconds
	o.Seconds += p.Seconds
	o.Decisions += p.Decisions
	o.ByModel += p.ByModel
	o.Vetoes += p.Vetoes
	o.LateVetoes += p.LateVetoes
	o.Narrowed += p.Narrowed
	o.Takeovers += p.Takeovers
	o.Escalations += p.Escalations
	o.Plans += p.Plans
	o.PlanFaults += p.PlanFaults
	o.Requests += p.Requests
	o.RequestBytes += p.RequestBytes
	o.Fault, o.PlanFault = cmp.Or(o.Fault, p.Fault), cmp.Or(o.PlanFault, p.PlanFault)
	o.Usage = o.Usage.Plus(p.Usage)
	return o
}

func (o *Outcome) flew(p reflex.Pick) {
	count := func(n *int, so bool) {
		if so {
			*n++
		}
	}
	o.Decisions++
	count(&o.ByModel, p.By == reflex.ByModel)
	count(&o.Vetoes, p.Vetoed != "")
	count(&o.LateVetoes, p.Late)
	count(&o.Narrowed, len(p.Withheld) > 0)
	count(&o.Takeovers, p.TookOver)
}

func (o *Outcome) spent(r reflex.Round) {
	*o = o.Plus(Outcome{Requests: r.Requests, RequestBytes: r.RequestBytes, Usage: r.Usage, Fault: r.Fault})
}

func (o *Outcome) consulted(c reflex.Consultation) {
	if c.Fault == "" {
		*o = o.Plus(Outcome{Plans: 1, Usage: c.Usage})
	} else {
		*o = o.Plus(Outcome{PlanFaults: 1, PlanFault: c.Fault, Usage: c.Usage})
	}
}

// Outcome returns the mission's counts so far.
func (m *Mission) Outcome() Outcome { return m.tally.Plus(fates(m.start, m.world)) }

// fates counts what has become of the drones.
func fates(start, w *World) Outcome {
	o := Outcome{Missions: 1, Drones: len(w.Drones), Seconds: w.Time().Seconds()}
	for i, d := range w.Drones {
		o.Collisions += d.Grazes
		switch d.Status {
		case Arrived:
			o.Arrived++
			o.ArrivalSeconds += duration(d.Ended).Seconds()
			o.StraightSeconds += (start.Destination.minus(start.Drones[i].At).length() - DestinationRadius) / CruisingSpeed
		case Destroyed:
			o.Destroyed, o.Collisions = o.Destroyed+1, o.Collisions+1
			if d.Hit == Peer {
				o.LostToDrones++
			}
		case TimedOut:
			o.TimedOut++
		}
	}
	return o
}

// MeanArrival returns the mean time of arrival in seconds, or nil if no drone arrived.
func (o Outcome) MeanArrival() *float64 {
	if o.Arrived == 0 {
		return nil
	}
	return new(o.ArrivalSeconds / float64(o.Arrived))
}
