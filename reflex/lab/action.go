package lab

// An Action changes a drone's motion once, at once. Its velocity then stays as it is.
type Action string

// The actions.
const (
	Hold       Action = "HOLD" // the speed moves towards cruising
	TurnLeft   Action = "TURN_LEFT"
	TurnRight  Action = "TURN_RIGHT"
	Accelerate Action = "ACCELERATE"
	Decelerate Action = "DECELERATE"
	Scan       Action = "SCAN"    // identifies all that is in range, for this drone alone
	Retreat    Action = "RETREAT" // flies backwards until the next action
)

var actions = [...]Action{Hold, TurnLeft, TurnRight, Accelerate, Decelerate, Scan, Retreat}

// Speeds, and what one action changes them by.
const (
	CruisingSpeed = 52
	topSpeed      = 90
	leastSpeed    = 16
	retreatSpeed  = 26
	speedGain     = 6
	speedLoss     = 10
)

// A turn is of 0.22 radians. Its direction is written out, as the last bit of a sine depends on the processor.
var (
	rightTurn = Vec{0.9758974493306055, 0.21822962308086932}
	leftTurn  = Vec{rightTurn.X, -rightTurn.Y}
)

// Motion is where a drone is and how it moves.
type Motion struct {
	At Vec `json:"at"`
	// Nose is the direction that it faces.
	Nose       Vec     `json:"nose"`
	Speed      float64 `json:"speed"`
	Retreating bool    `json:"retreating,omitempty"`
}

// after returns the motion that an action leaves.
func (m Motion) after(a Action) Motion {
	m.Retreating = a == Retreat
	switch a {
	case Hold:
		m.Speed += max(-speedGain, min(speedGain, CruisingSpeed-m.Speed))
	case TurnLeft:
		m.Nose = m.Nose.turned(leftTurn)
	case TurnRight:
		m.Nose = m.Nose.turned(rightTurn)
	case Accelerate:
		m.Speed = min(m.Speed+speedGain, topSpeed)
	case Decelerate:
		m.Speed = max(m.Speed-speedLoss, leastSpeed)
	}
	return m
}

// thrust is the velocity that it would have in open space.
func (m Motion) thrust() Vec {
	if m.Retreating {
		return m.Nose.times(-retreatSpeed)
	}
	return m.Nose.times(m.Speed)
}

// velocity is the thrust, less what a wall takes.
func (m Motion) velocity() Vec {
	v := m.thrust()
	if m.At.X <= minX && v.X < 0 || m.At.X >= maxX && v.X > 0 {
		v.X = 0
	}
	if m.At.Y <= minY && v.Y < 0 || m.At.Y >= maxY && v.Y > 0 {
		v.Y = 0
	}
	return v
}

// coasted returns the motion some time later.
func (m Motion) coasted(seconds float64) Motion {
	m.At = clamped(m.At.plus(m.thrust().times(seconds)))
	return m
}

func clamped(p Vec) Vec { return Vec{clamp(p.X, minX, maxX), clamp(p.Y, minY, maxY)} }

func clamp(x, low, high float64) float64 {
	switch {
	case x < low:
		return low
	case x > high:
		return high
	}
	return x
}
