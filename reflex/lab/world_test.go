package lab

import (
	"math"
	"reflect"
	"testing"
	"time"

	"pgregory.net/rapid"
)

func lone(objects ...Object) *World {
	drone := Drone{Motion: Motion{At: Vec{100, 360}, Nose: Vec{1, 0}, Speed: CruisingSpeed}, Health: 100, Status: Flying}
	return &World{LastStep: 600, Destination: Vec{1500, 360}, Objects: objects, Drones: []Drone{drone}}
}

func coast(w *World) Drone {
	for !w.Done() {
		w.advance()
	}
	return w.Drones[0]
}

func TestActions(t *testing.T) {
	for _, test := range []struct {
		from         float64
		action       Action
		speed, angle float64
	}{
		{90, Hold, 84, 0}, {49, Hold, 52, 0}, {52, TurnLeft, 52, -0.22}, {52, TurnRight, 52, 0.22}, {52, Accelerate, 58, 0},
		{88, Accelerate, 90, 0}, {52, Decelerate, 42, 0}, {20, Decelerate, 16, 0}, {70, Scan, 70, 0}, {52, Retreat, 26, math.Pi},
	} {
		v := Motion{Nose: Vec{1, 0}, Speed: test.from, Retreating: true}.after(test.action).thrust()
		if math.Abs(v.length()-test.speed) > 1e-9 || v.minus(direction(test.angle).times(test.speed)).length() > 1e-9 {
			t.Errorf("%s at %v gives the velocity %v", test.action, test.from, v)
		}
	}
}

func TestHits(t *testing.T) {
	rock := func(x, y, appears float64) Object {
		return Object{Class: Asteroid, At: Vec{x, y}, Radius: 40, Appears: appears}
	}
	if d := coast(lone(rock(300, 404, 0))); d.Status != Destroyed || d.Hit != Asteroid {
		t.Errorf("after a hit 12%% deep: %+v", d)
	}
	if d := coast(lone(rock(300, 406, 0))); d.Status != TimedOut || d.Health != 75 || d.Nose.Y >= 0 || d.Speed > 0.65*CruisingSpeed {
		t.Errorf("after a graze: %+v", d)
	}
	if d := coast(lone(rock(300, 360, 9))); d.Health != 100 {
		t.Errorf("after passing an object that had not appeared: %+v", d)
	}

	w := lone(rock(300, 406, 0))
	for w.Drones[0].Grazes == 0 {
		w.advance()
	}
	if w.Drones[0].Motion = (Motion{At: Vec{200, 406}, Nose: Vec{1, 0}, Speed: 52}); coast(w).Status != Destroyed {
		t.Error("an object that was once grazed is harmless")
	}

	w = lone()
	w.Drones = append(w.Drones, Drone{Motion: Motion{At: Vec{300, 379}, Nose: Vec{-1, 0}, Speed: 52}, Status: Flying})
	if coast(w).Hit != Peer || w.Drones[1].Hit != Peer {
		t.Errorf("after two drones met: %+v", w.Drones)
	}
}

func TestADroneSensesItsOwnRangeAndItsOwnScans(t *testing.T) {
	w := lone(Object{ID: "U", Class: Unknown, At: Vec{430, 360}}, Object{ID: "far", At: Vec{441, 360}})
	w.Drones = append(w.Drones, w.Drones[0])
	w.act(0, Scan)
	if mine, theirs := w.Sense(0).Contacts, w.Sense(1).Contacts; len(mine) != 2 || mine[0].Class != Debris || mine[1].Class != Peer || theirs[0].Class != Unknown {
		t.Errorf("they sense %+v and %+v", mine, theirs)
	}
}

func TestTheFieldDoesNotDependOnTheFleet(t *testing.T) {
	few, many := BuiltIn(Seeded).world(7, 1, false), BuiltIn(Seeded).world(7, 15, true)
	if !reflect.DeepEqual(few.Objects, many.Objects[:17]) || reflect.DeepEqual(few.Objects, BuiltIn(Seeded).world(8, 1, false).Objects) {
		t.Error("the field must depend on the seed alone")
	}
}

func TestAProjectionEndsWhereTheWorldDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := lone()
		w.Drones[0].At = Vec{rapid.Float64Range(minX, 300).Draw(t, "x"), rapid.Float64Range(minY, maxY).Draw(t, "y")}
		w.Drones[0].Nose = direction(rapid.Float64Range(-math.Pi, math.Pi).Draw(t, "heading"))
		action, s := rapid.SampledFrom(actions[:]).Draw(t, "action"), w.Sense(0)
		var end Vec
		s.glide(s.after(action), 0, 2, func(part stretch) { end = part.from.plus(part.velocity.times(part.lasts)) })
		w.act(0, action)
		if w.LastStep = steps(2 * time.Second); coast(w).At.minus(end).length() > 1e-3 {
			t.Fatalf("it was projected to %v, and flew to %v", end, w.Drones[0].At)
		}
	})
}
