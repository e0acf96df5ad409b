package statechart_test

import (
	"fmt"
	"log"

	"github.com/turnout/turnout/flow/statechart"
)

// narrator allows everything, and tells what is entered and left.
type narrator struct{}

func (narrator) Allows(*statechart.Transition) bool { return true }
func (narrator) Exited(s *statechart.State)         { fmt.Print(" -", s.ID) }
func (narrator) Took(*statechart.Transition)        {}
func (narrator) Entered(s *statechart.State)        { fmt.Print(" +", s.ID) }

func Example() {
	chart := statechart.New()
	playing := chart.Add(chart.Root, "playing", statechart.Plain)
	first, second := chart.Add(playing, "first", statechart.Plain), chart.Add(playing, "second", statechart.Plain)
	back := chart.Add(playing, "back", statechart.ShallowHistory)
	paused := chart.Add(chart.Root, "paused", statechart.Plain)
	on := func(from *statechart.State, event string, to ...*statechart.State) {
		from.Connect(statechart.Transition{Trigger: statechart.OnEvent, Events: []string{event}, Targets: to})
	}
	on(first, "next", second)
	on(playing, "pause", paused)
	on(paused, "play", back)

	m := &statechart.Machine{Chart: chart, Host: narrator{}}
	fmt.Print("start:")
	err := m.Start()
	for _, event := range []string{"next", "pause", "play"} {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Print("\n", event, ":")
		_, err = m.Send(event)
	}
	// Output:
	// start: +playing +first
	// next: -first +second
	// pause: -second -playing +paused
	// play: -paused +playing +second
}
