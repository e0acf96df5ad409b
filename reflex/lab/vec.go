package lab

import "math"

// A Vec is a place, a velocity or a direction.
//
// Products are rounded before they are added. Otherwise some processors would fuse
// the two steps, and a log would not replay on them.
type Vec struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

func (v Vec) plus(w Vec) Vec        { return Vec{v.X + w.X, v.Y + w.Y} }
func (v Vec) minus(w Vec) Vec       { return Vec{v.X - w.X, v.Y - w.Y} }
func (v Vec) times(k float64) Vec   { return Vec{float64(v.X * k), float64(v.Y * k)} }
func (v Vec) dot(w Vec) float64     { return float64(v.X*w.X) + float64(v.Y*w.Y) }
func (v Vec) length() float64       { return math.Sqrt(v.dot(v)) }
func (v Vec) within(r float64) bool { return v.dot(v) < r*r }

// cross is positive if w points to the right of v.
func (v Vec) cross(w Vec) float64 { return float64(v.X*w.Y) - float64(v.Y*w.X) }

// angleTo returns the turn from v's direction to w's.
func (v Vec) angleTo(w Vec) float64 { return math.Atan2(v.cross(w), v.dot(w)) }

// turned returns v turned by the angle of the direction by.
func (v Vec) turned(by Vec) Vec { return Vec{v.dot(Vec{by.X, -by.Y}), v.dot(Vec{by.Y, by.X})} }

func direction(angle float64) Vec {
	sin, cos := math.Sincos(angle)
	return Vec{cos, sin}
}

// closest returns when, from now to limit, something at p that moves at v is
// nearest to the origin, and how near.
func closest(p, v Vec, limit float64) (when, distance float64) {
	const still = 0.001
	if speed2, toward := v.dot(v), -p.dot(v); speed2 > still && toward > 0 {
		if when = toward / speed2; when > limit {
			when = limit
		}
	}
	return when, p.plus(v.times(when)).length()
}

// entry returns when something at p that moves at v first comes within r of the origin, or +Inf.
func entry(p, v Vec, r float64) float64 {
	outside, toward := p.dot(p)-r*r, -p.dot(v)
	if outside < 0 {
		return 0
	}
	discriminant := toward*toward - v.dot(v)*outside
	if toward <= 0 || discriminant <= 0 {
		return math.Inf(1)
	}
	return outside / (toward + math.Sqrt(discriminant))
}
