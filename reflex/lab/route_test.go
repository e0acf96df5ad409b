package lab

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/turnout/turnout/reflex"
)

func routeAmong(at Vec, contacts ...Contact) reflex.Plan {
	motion := Motion{At: at, Nose: Vec{1, 0}, Speed: CruisingSpeed}
	return planRoute(reflex.Briefing[Sensors]{Senses: Sensors{Motion: motion, Destination: Vec{1500, 360}, Contacts: contacts}})
}

func TestRouteFindsTheOpenSide(t *testing.T) {
	rock := func(y, drift float64) Contact {
		return Contact{ID: "rock", Class: Asteroid, At: Vec{640, y}, Velocity: Vec{0, drift}, Radius: 45}
	}
	for name, c := range map[string]struct {
		contacts []Contact
		want     reflex.Side
	}{
		"a rock to the right":           {[]Contact{rock(380, 0)}, reflex.Left},
		"a rock to the left":            {[]Contact{rock(340, 0)}, reflex.Right},
		"the nearer side is walled off": {[]Contact{rock(380, 0), rock(290, 0), rock(200, 0)}, reflex.Right},
		"the rock will have crossed":    {[]Contact{rock(380, -10)}, reflex.Right},
	} {
		if plan := routeAmong(Vec{400, 360}, c.contacts...); plan.Side != c.want || plan.Scan {
			t.Errorf("%s: %+v", name, plan)
		}
	}
	if plan := routeAmong(Vec{400, 360}, Contact{Class: Unknown, At: Vec{600, 200}, Radius: 72}); !plan.Scan {
		t.Errorf("an unknown object is not scanned: %+v", plan)
	}
}

func TestRouteAlwaysHasAPlan(t *testing.T) {
	place := rapid.Custom(func(t *rapid.T) Vec {
		return Vec{rapid.Float64Range(minX, maxX).Draw(t, "x"), rapid.Float64Range(minY, maxY).Draw(t, "y")}
	})
	rapid.Check(t, func(t *rapid.T) {
		var contacts []Contact
		for _, at := range rapid.SliceOfN(place, 0, 30).Draw(t, "rocks") {
			contacts = append(contacts, Contact{At: at, Radius: 60})
		}
		if plan := routeAmong(place.Draw(t, "drone"), contacts...); plan.Check() != nil || plan.Rationale == "" {
			t.Fatalf("%+v", plan)
		}
	})
}
