package lab

import (
	"math"
	"slices"
	"time"
)

// The field. Drones slide along its walls unharmed.
const (
	Width      = 1600
	Height     = 720
	minX, maxX = 12, Width - 12
	minY, maxY = 12, Height - 12

	StepsPerSecond    = 60
	stepSeconds       = 1.0 / StepsPerSecond
	DroneRadius       = 10
	DestinationRadius = 35
	SensorRange       = 340

	// A hit that is shallower than grazeDepth costs health, and a deeper one the drone.
	grazeDepth, grazeDamage = 0.1, 25
	// A graze gives back this much of the inward speed, and then keeps this much of all.
	grazeRebound, grazeGrip = 0.2, 0.65
	batteryPerSecond        = 0.12
)

// A Class is a kind of thing in the field.
type Class string

// The classes. An unknown object is debris to a drone that has scanned it.
const (
	Asteroid Class = "ASTEROID"
	Debris   Class = "DEBRIS"
	Unknown  Class = "UNKNOWN"
	Peer     Class = "DRONE"
)

// An Object is a circle that drifts straight, and through other objects.
type Object struct {
	ID       string  `json:"id"`
	Class    Class   `json:"class"`
	At       Vec     `json:"at" file:"inline"`
	Velocity Vec     `json:"velocity,omitzero" file:"inline"`
	Radius   float64 `json:"radius"`
	// Appears is the second until which it is unseen, still and harmless.
	Appears float64 `json:"appears_s,omitempty"`
}

// A Status is what has become of a drone.
type Status string

// The statuses.
const (
	Flying    Status = "flying"
	Arrived   Status = "arrived"
	Destroyed Status = "destroyed"
	TimedOut  Status = "timed_out"
)

// A Drone is one of the fleet.
type Drone struct {
	ID string `json:"id"`
	Motion
	Health  float64 `json:"health"`
	Battery float64 `json:"battery"`
	Grazes  int     `json:"grazes,omitempty"`
	// Scanned has the IDs of the unknown objects that it has identified.
	Scanned []string `json:"scanned,omitempty"`

	Status Status `json:"status"`
	// Ended is the step at which it stopped flying, and Hit the class of what destroyed it.
	Ended int   `json:"ended,omitempty"`
	Hit   Class `json:"hit,omitempty"`
}

// A World is the state of a mission's field. It knows nothing of pilots.
type World struct {
	Step        int      `json:"step"`
	LastStep    int      `json:"last_step"`
	Destination Vec      `json:"destination"`
	Objects     []Object `json:"objects"`
	Drones      []Drone  `json:"drones"`
}

// Time returns how long the mission has lasted.
func (w *World) Time() time.Duration { return duration(w.Step) }

func duration(steps int) time.Duration { return time.Duration(steps) * time.Second / StepsPerSecond }

// steps returns the steps that d takes, rounded up.
func steps(d time.Duration) int {
	return int((d*StepsPerSecond + time.Second - StepsPerSecond) / time.Second)
}

// Done reports whether no drone is flying.
func (w *World) Done() bool {
	for i := range w.Drones {
		if w.Drones[i].Status == Flying {
			return false
		}
	}
	return true
}

// Clone returns a copy that later steps leave alone.
func (w *World) Clone() *World {
	c := *w
	c.Objects, c.Drones = slices.Clone(w.Objects), slices.Clone(w.Drones)
	return &c
}

func (w *World) shows(o *Object) bool { return float64(w.Step) >= o.Appears*StepsPerSecond }

// act has a drone take an action.
func (w *World) act(drone int, a Action) {
	d := &w.Drones[drone]
	d.Motion = d.after(a)
	for i := 0; a == Scan && i < len(w.Objects); i++ {
		if o := &w.Objects[i]; o.Class == Unknown && w.shows(o) && o.At.minus(d.At).within(SensorRange) && !slices.Contains(d.Scanned, o.ID) {
			d.Scanned = append(slices.Clip(d.Scanned), o.ID) // a clone may share the list
		}
	}
}

// advance moves the world on by one step.
func (w *World) advance() {
	for i := range w.Objects {
		if o := &w.Objects[i]; w.shows(o) {
			o.At = o.At.plus(o.Velocity.times(stepSeconds))
		}
	}
	w.Step++
	for i := range w.Drones {
		if d := &w.Drones[i]; d.Status == Flying {
			w.move(d)
		}
	}
	// Drones meet only once all have moved, so that their order makes no difference.
	var struck [MaxDrones]bool
	for i := range w.Drones {
		for j := 0; j < i && w.Drones[i].Status == Flying; j++ {
			if w.Drones[i].At.minus(w.Drones[j].At).within(2*DroneRadius) && w.Drones[j].Status == Flying {
				struck[i], struck[j] = true, true
			}
		}
	}
	for i := range w.Drones {
		switch d := &w.Drones[i]; {
		case d.Status != Flying:
		case struck[i]:
			w.destroy(d, Peer)
		case d.At.minus(w.Destination).within(DestinationRadius):
			d.Status, d.Ended = Arrived, w.Step
		case w.Step >= w.LastStep:
			d.Status, d.Ended = TimedOut, w.Step
		}
	}
}

func (w *World) move(d *Drone) {
	d.Motion, d.Battery = d.coasted(stepSeconds), d.Battery-batteryPerSecond*stepSeconds
	for i := range w.Objects {
		if o := &w.Objects[i]; d.At.minus(o.At).within(o.Radius+DroneRadius) && w.shows(o) && d.Status == Flying {
			w.hit(d, o)
		}
	}
}

func (w *World) destroy(d *Drone, by Class) {
	d.Status, d.Ended, d.Hit, d.Health = Destroyed, w.Step, by, 0
}

// hit destroys a drone that is heading well into an object, and bounces off one that only grazes it.
func (w *World) hit(d *Drone, o *Object) {
	// skin keeps a drone that has been pushed to the surface from touching it again by a rounding error.
	const skin = 1e-6
	reach, offset, relative := o.Radius+DroneRadius, d.At.minus(o.At), d.velocity().minus(o.Velocity)
	if _, nearest := closest(offset, relative, math.Inf(1)); 1-nearest/reach > grazeDepth || d.Health <= grazeDamage {
		w.destroy(d, o.Class)
		return
	}
	outward := offset.times(1 / offset.length())
	if inward := relative.dot(outward); inward < 0 {
		relative = relative.minus(outward.times(inward * (1 + grazeRebound)))
	}
	velocity := o.Velocity.plus(relative.times(grazeGrip))
	d.At, d.Speed, d.Retreating = clamped(o.At.plus(outward.times(reach+skin))), velocity.length(), false
	if d.Speed > 0 {
		d.Nose = velocity.times(1 / d.Speed)
	}
	d.Health, d.Grazes = d.Health-grazeDamage, d.Grazes+1
}
