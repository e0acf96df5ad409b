package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"time"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/flow/convert"
	"github.com/turnout/turnout/flow/statechart"
)

const steps = 30_000

// player has nesting, two regions, a deep history and actions.
const player = `
version: 1
states:
  running:
    parallel: true
    on: [{event: sleep, target: asleep}]
    states:
      track:
        states:
          stopped: {entry: [count], on: [{event: play, target: started}]}
          started:
            exit: [count]
            on: [{event: stop, target: stopped}]
            states:
              playing: {entry: [count], on: [{event: pause, target: paused}]}
              paused: {entry: [count], on: [{event: play, target: playing}]}
      sound:
        states:
          loud: {entry: [count], on: [{event: mute, target: muted}]}
          muted: {entry: [count], on: [{event: [mute, stop], target: loud}]}
      back: {history: deep}
  asleep: {entry: [count], on: [{event: wake, target: back}]}
`

var events = []string{"play", "mute", "pause", "sleep", "wake", "play", "stop"}

// A round is what one side did in all its steps.
type round struct {
	Nanoseconds time.Duration `json:"nanoseconds"`
	Actions     int           `json:"actions"`
}

func compareSteps(ctx context.Context) error {
	f, err := flow.Parse("player.yaml", []byte(player))
	if err != nil {
		return err
	}
	sides := []struct {
		name string
		run  func(context.Context, *flow.Flow) (round, error)
		best time.Duration
	}{{"XState actor.send", onXState, time.Hour}, {"Machine.Send", onMachine, time.Hour}, {"Flow.Signal", onFlow, time.Hour}}
	actions := 0
	for range rounds {
		for i, side := range sides {
			r, err := side.run(ctx, f)
			if err != nil {
				return fmt.Errorf("%s: %w", side.name, err)
			}
			if actions = cmp.Or(actions, r.Actions); r.Actions != actions || actions == 0 {
				return fmt.Errorf("%s ran %d actions and XState %d", side.name, r.Actions, actions)
			}
			sides[i].best = min(side.best, r.Nanoseconds)
		}
	}
	for _, side := range sides {
		fmt.Printf("%-18s %10.2f µs a step %6.1f×\n", side.name, side.best.Seconds()*1e6/steps, sides[0].best.Seconds()/side.best.Seconds())
	}
	return nil
}

func onXState(ctx context.Context, f *flow.Flow) (r round, err error) {
	exported, err := convert.XState(f.Definition())
	if err != nil {
		return r, err
	}
	input, err := json.Marshal(struct {
		Machine string   `json:"machine"`
		Events  []string `json:"events"`
		Steps   int      `json:"steps"`
	}{exported.Files[0].Text, events, steps})
	if err != nil {
		return r, err
	}
	node := exec.CommandContext(ctx, "node", "bench/statechart/peer.mjs")
	node.Stdin, node.Stderr = bytes.NewReader(input), os.Stderr
	out, err := node.Output()
	if err == nil {
		err = json.Unmarshal(out, &r)
	}
	return r, err
}

// onFlow times whole turns, each of which restores a conversation and returns a new one.
func onFlow(ctx context.Context, f *flow.Flow) (r round, err error) {
	conv, turn, err := f.Begin(flow.Start{})
	start := time.Now()
	for i := 0; i < steps && err == nil; i++ {
		conv, turn, err = f.Signal(ctx, flow.Models{}, conv, flow.Event{Name: events[i%len(events)]})
		r.Actions += len(turn.Actions)
	}
	r.Nanoseconds = time.Since(start)
	return r, err
}

// onMachine times the engine alone, which like an actor keeps its state in memory.
func onMachine(_ context.Context, f *flow.Flow) (round, error) {
	host := &counter{defs: map[*statechart.State]flow.State{}}
	chart := statechart.New()
	host.add(chart, chart.Root, f.Definition().States)
	for s, def := range host.defs {
		for _, t := range def.On {
			s.Connect(statechart.Transition{Trigger: statechart.OnEvent, Events: t.Event, Targets: []*statechart.State{chart.State(t.Target)}})
		}
	}
	m := &statechart.Machine{Chart: chart, Host: host}
	err := m.Start()
	host.actions = 0
	start := time.Now()
	for i := 0; i < steps && err == nil; i++ {
		_, err = m.Send(events[i%len(events)])
	}
	return round{time.Since(start), host.actions}, err
}

// A counter is a host that counts the actions called for.
type counter struct {
	defs    map[*statechart.State]flow.State
	actions int
}

func (c *counter) add(chart *statechart.Chart, parent *statechart.State, defs []flow.State) {
	for _, def := range defs {
		kind := statechart.Plain
		if def.Parallel {
			kind = statechart.Parallel
		} else if def.History != "" {
			kind = statechart.DeepHistory
		}
		s := chart.Add(parent, def.ID, kind)
		c.defs[s] = def
		c.add(chart, s, def.States)
	}
}

func (c *counter) Allows(*statechart.Transition) bool { return true }
func (c *counter) Took(*statechart.Transition)        {}
func (c *counter) Exited(s *statechart.State)         { c.actions += len(c.defs[s].Exit) }
func (c *counter) Entered(s *statechart.State)        { c.actions += len(c.defs[s].Entry) }
