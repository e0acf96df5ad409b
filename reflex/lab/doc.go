// Package lab flies up to 15 drones across a field of asteroids, to measure what a
// reflex, a shield and an adviser are each worth.
//
//	outcome, err := lab.Fly(ctx, lab.Setup{Drones: 15, Pilot: lab.Baseline}, 42, lab.Options{})
//	if err != nil {
//		return err
//	}
//	fmt.Println(outcome.Arrived, "of", outcome.Drones, "arrived after", outcome.Vetoes, "vetoes")
//
// The world is deterministic from a seed, and the time that a decision takes is
// part of it, so a slow model flies worse. A [Mission] steps through one flight,
// and its [Log] replays to the same last bit.
//
// A [Sweep] flies set-ups on many seeds, and [Compare] says how they differ:
//
//	sweep := lab.Sweep{Setups: []lab.Setup{{}, {Planner: lab.Route}}, Seeds: lab.Seeds{First: 1, Last: 200}}
//	flown, err := sweep.Fly(ctx)
//	if err != nil {
//		return err
//	}
//	comparison, err := lab.Compare(flown, lab.Models{})
//
// Units are metres, seconds and radians. y points down, so a positive angle is a turn to the right.
package lab
