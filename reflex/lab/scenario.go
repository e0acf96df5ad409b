package lab

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
)

const (
	// MaxDrones is the largest fleet.
	MaxDrones = 15
	// MaxObjects is far more than a field has room for.
	MaxObjects = 500
)

// The built-in scenarios.
const (
	Seeded  = "seeded"  // 17 asteroids, placed by the seed
	Curated = "curated" // three asteroids, and two pieces of debris that close in
)

// A Scenario is a field. The seed places the drones, and whatever the scenario leaves to chance.
type Scenario struct {
	Version int    `json:"version"`
	Name    string `json:"name,omitempty"`
	// Destination is by default at 1500, 360.
	Destination Vec      `json:"destination,omitzero" file:"inline"`
	Objects     []Object `json:"objects,omitempty"`
	// Asteroids is how many more the seed scatters over the middle of the field.
	Asteroids int `json:"asteroids,omitempty"`
	// Unknown is where the unknown object stands if a set-up asks for it; by
	// default, the seed puts it beside the way.
	Unknown *Object `json:"unknown,omitempty"`
}

// BuiltIn returns the scenario with a name, or nil.
func BuiltIn(name string) *Scenario {
	switch name {
	case Seeded:
		return &Scenario{Version: ScenarioVersion, Name: Seeded, Asteroids: 17}
	case Curated:
		return &Scenario{Version: ScenarioVersion, Name: Curated, Objects: []Object{
			{ID: "A1", Class: Asteroid, At: Vec{470, 320}, Velocity: Vec{-2, 3}, Radius: 44},
			{ID: "A2", Class: Asteroid, At: Vec{720, 490}, Velocity: Vec{1, -4}, Radius: 36},
			{ID: "A3", Class: Asteroid, At: Vec{1230, 270}, Velocity: Vec{-3, 4}, Radius: 29},
			{ID: "B1", Class: Debris, At: Vec{800, 230}, Velocity: Vec{-3, 16}, Radius: 20, Appears: 5},
			{ID: "B2", Class: Debris, At: Vec{1120, 560}, Velocity: Vec{-2, -16}, Radius: 24, Appears: 6},
		}, Unknown: &Object{At: Vec{950, 360}, Radius: unknownRadius, Appears: 3}}
	}
	return nil
}

// ScenarioVersion is the version of the scenario file format.
const ScenarioVersion = 1

const (
	unknownRadius = 72
	// A drone starts in its lane, at an x from startFrom to startTo.
	startFrom, startTo = 100, 190
)

func lane(drone, drones int) float64 { return Height * (float64(drone) + 0.5) / float64(drones) }

func droneID(i int) string    { return fmt.Sprint("D", i+1) }
func asteroidID(i int) string { return fmt.Sprint("S", i+1) }

func (s *Scenario) unknownID() string {
	if s.Unknown != nil && s.Unknown.ID != "" {
		return s.Unknown.ID
	}
	return "U1"
}

// A stream is one of a seed's sources of chance. Each use has its own, so that a
// larger fleet or an unknown object leaves the field as it was.
type stream struct{ *rand.PCG }

const (
	fieldStream = iota
	fleetStream
	unknownStream
	pilotStream
)

func newStream(seed uint64, use uint64) stream { return stream{rand.NewPCG(seed, use)} }

// between returns a number from low up to high, with the same last bit on every processor.
func (s stream) between(low, high float64) float64 {
	return low + float64((high-low)*(float64(s.Uint64()>>11)/(1<<53)))
}

// world returns the start of a mission.
func (s *Scenario) world(seed uint64, drones int, unknown bool) *World {
	w := &World{Destination: cmp.Or(s.Destination, Vec{1500, Height / 2}), Objects: slices.Clone(s.Objects)}
	field, fleet := newStream(seed, fieldStream), newStream(seed, fleetStream)
	for i := range s.Asteroids {
		w.Objects = append(w.Objects, Object{
			ID: asteroidID(i), Class: Asteroid, At: Vec{field.between(380, 1430), field.between(100, 620)},
			Radius: field.between(15, 43), Velocity: Vec{field.between(-8, 8), field.between(-8, 8)},
		})
	}
	for i := range drones {
		at := Vec{fleet.between(startFrom, startTo), lane(i, drones)}
		motion := Motion{At: at, Nose: direction(fleet.between(-0.05, 0.05)), Speed: CruisingSpeed}
		w.Drones = append(w.Drones, Drone{ID: droneID(i), Motion: motion, Health: 100, Battery: 100, Status: Flying})
	}
	if unknown {
		o := *cmp.Or(s.Unknown, besideTheWay(w, newStream(seed, unknownStream)))
		o.ID, o.Class = s.unknownID(), Unknown
		w.Objects = append(w.Objects, o)
	}
	return w
}

// besideTheWay returns an object to one side of the first drone's straight line.
func besideTheWay(w *World, chance stream) *Object {
	start := w.Drones[0].At
	way := w.Destination.minus(start)
	along, aside := chance.between(500, 600), chance.between(100, 160)
	if chance.Uint64()%2 == 0 {
		aside = -aside
	}
	return &Object{At: start.plus(Vec{along, aside}.turned(way.times(1 / way.length()))), Radius: unknownRadius, Appears: 1}
}
