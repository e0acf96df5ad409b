package lab

import "github.com/turnout/turnout/reflex"

// planRoute is not written yet.
func planRoute(reflex.Briefing[Sensors]) reflex.Plan { return unadvised }
