package lab

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/turnout/turnout/internal/yamlfile"
)

const (
	// An object may drift in from farthest outside the field. At fastest, it cannot pass through a drone between two steps.
	farthest, fastest = 10_000, 300
	maxNameBytes      = 80
)

// check refuses what no fleet could fly in. source is nil for a scenario that is from no file.
func (s *Scenario) check(source *yamlfile.Source) error {
	goal := &s.Destination
	switch placed := *goal != (Vec{}) || source.Line(goal) > 0; {
	case s.Version != 0 && s.Version != ScenarioVersion:
		return fmt.Errorf("this Turnout reads scenarios of version %d, not %d", ScenarioVersion, s.Version)
	case len(s.Name) > maxNameBytes:
		return source.Errorf(&s.Name, "the scenario's name is longer than %d bytes", maxNameBytes)
	case s.Asteroids < 0 || s.Asteroids > MaxObjects:
		return source.Errorf(&s.Asteroids, "there cannot be %d asteroids; choose from 0 to %d", s.Asteroids, MaxObjects)
	case s.Asteroids+len(s.Objects) > MaxObjects:
		return source.Errorf(&s.Objects, "there are %d objects and asteroids; a field holds %d at most", s.Asteroids+len(s.Objects), MaxObjects)
	case placed && !(goal.X > startTo+DestinationRadius && goal.X <= maxX && goal.Y >= minY && goal.Y <= maxY):
		return source.Errorf(goal, "the destination must be in the field and clear of the start: x above %d and up to %d, y from %d to %d", startTo+DestinationRadius, maxX, minY, maxY)
	}
	taken := map[string]bool{}
	for i := range s.Asteroids {
		taken[asteroidID(i)] = true
	}
	for i := range MaxDrones {
		taken[droneID(i)] = true
	}
	for i := range s.Objects {
		o := &s.Objects[i]
		if !slices.Contains([]Class{Asteroid, Debris, Unknown}, o.Class) {
			return source.Errorf(&o.Class, "object %.40q is of class %.40q; use ASTEROID, DEBRIS or UNKNOWN", o.ID, o.Class)
		}
		if o.ID == "" || taken[o.ID] || o.ID == s.unknownID() {
			return source.Errorf(o, "the id %.40q is empty or taken; drones are D1 and up, scattered asteroids S1 and up, and the unknown object is %s", o.ID, s.unknownID())
		}
		if err := o.check(source, o.ID); err != nil {
			return err
		}
		taken[o.ID] = true
	}
	if s.Unknown == nil {
		return nil
	}
	if taken[s.unknownID()] {
		return source.Errorf(s.Unknown, "the unknown object's id, %.40q, is taken", s.unknownID())
	}
	return s.Unknown.check(source, s.unknownID())
}

func (o *Object) check(source *yamlfile.Source, id string) error {
	blame := func(field any, mistake string, args ...any) error {
		for _, near := range []any{o, &o.At, &o.Radius, &o.ID} { // a field that is missing has no line
			if source.Line(field) == 0 {
				field = near
			}
		}
		return source.Errorf(field, "object %.40q %s", id, fmt.Sprintf(mistake, args...))
	}
	switch {
	case len(id) > maxNameBytes:
		return blame(&o.ID, "has an id of more than %d bytes", maxNameBytes)
	case source != nil && (source.Line(&o.At.X) == 0 || source.Line(&o.At.Y) == 0):
		return blame(&o.At, "needs a place, such as at: {x: 800, y: 360}")
	case !(math.Abs(o.At.X) <= farthest && math.Abs(o.At.Y) <= farthest):
		return blame(&o.At, "is far outside the field, which is %d by %d; x and y must be within %d of 0", Width, Height, farthest)
	case !(o.Radius >= 1 && o.Radius < SensorRange-DroneRadius):
		return blame(&o.Radius, "needs a radius from 1 to less than %d, past which a drone would hit it before sensing it", SensorRange-DroneRadius)
	case !(o.Velocity.length() <= fastest):
		return blame(&o.Velocity, "is faster than the limit of %d metres a second", fastest)
	case !(o.Appears >= 0 && o.Appears <= maxSeconds):
		return blame(&o.Appears, "must appear from 0 to %d seconds in", maxSeconds)
	}
	return nil
}

// checkStart refuses an object in which some seed would start a drone of this fleet.
func (s *Scenario) checkStart(drones int, unknown bool) error {
	objects := s.Objects
	if unknown && s.Unknown != nil {
		objects = append(slices.Clip(objects), *s.Unknown)
	}
	for _, o := range objects {
		for i := 0; i < drones && o.Appears <= stepSeconds; i++ {
			if nearest := (Vec{clamp(o.At.X, startFrom, startTo), lane(i, drones)}); o.At.minus(nearest).within(o.Radius + DroneRadius) {
				return fmt.Errorf("drone %s could start inside object %.40q; move that clear of x %d to %d at y %.0f, or have it appear later",
					droneID(i), cmp.Or(o.ID, s.unknownID()), startFrom, startTo, nearest.Y)
			}
		}
	}
	return nil
}
