package lab

import "slices"

// Sensors are all that a pilot or a planner knows: one drone, and what is in range of it.
type Sensors struct {
	Motion
	Health      float64 `json:"health"`
	Destination Vec     `json:"destination"`
	// Contacts are in no particular order.
	Contacts []Contact `json:"contacts"`
}

// A Contact is an object or a flying drone that is in range.
type Contact struct {
	ID       string  `json:"id"`
	Class    Class   `json:"class"`
	At       Vec     `json:"at"`
	Velocity Vec     `json:"velocity"`
	Radius   float64 `json:"radius"`
}

// reach is the distance between centres at which a drone touches the contact.
func (c *Contact) reach() float64 { return c.Radius + DroneRadius }

// Sense returns what a drone senses.
func (w *World) Sense(drone int) Sensors { return w.sense(drone, nil) }

// sense is Sense, with the contacts kept in room if they fit.
func (w *World) sense(drone int, room []Contact) Sensors {
	d := &w.Drones[drone]
	s := Sensors{Motion: d.Motion, Health: d.Health, Destination: w.Destination, Contacts: room[:0]}
	for i := range w.Objects {
		if o := &w.Objects[i]; o.At.minus(d.At).within(SensorRange) && w.shows(o) {
			class := o.Class
			if class == Unknown && slices.Contains(d.Scanned, o.ID) {
				class = Debris
			}
			s.Contacts = append(s.Contacts, Contact{o.ID, class, o.At, o.Velocity, o.Radius})
		}
	}
	for i := range w.Drones {
		if peer := &w.Drones[i]; i != drone && peer.At.minus(d.At).within(SensorRange) && peer.Status == Flying {
			s.Contacts = append(s.Contacts, Contact{peer.ID, Peer, peer.At, peer.velocity(), DroneRadius})
		}
	}
	return s
}

// ahead returns what would be sensed some time later, were everything to fly straight.
func (s Sensors) ahead(seconds float64, room []Contact) Sensors {
	s.Motion, s.Contacts = s.coasted(seconds), append(room[:0], s.Contacts...)
	for i := range s.Contacts {
		c := &s.Contacts[i]
		c.At = c.At.plus(c.Velocity.times(seconds))
	}
	return s
}

func (s *Sensors) remaining() float64 { return s.Destination.minus(s.At).length() }

func (s *Sensors) seesUnknown() bool {
	return slices.ContainsFunc(s.Contacts, func(c Contact) bool { return c.Class == Unknown })
}
