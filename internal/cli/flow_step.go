package cli

import (
	"fmt"
	"maps"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/flow/suite"
	"github.com/turnout/turnout/internal/app"
)

func flowStepCommand() *cobra.Command {
	var spec app.ChatSpec
	cmd := &cobra.Command{
		Use:     "step FLOW [EVENT]...",
		Short:   "Send events to a flow, with no model",
		Long:    "Send events to a flow, with no model. An EVENT is a name, NAME=JSON to give it data, or +30s to let time pass.",
		Example: `  turnout flow step examples/orders.yaml --start looking --data '{"number":"B-7"}' 'done.find_order={"order":{"total":30}}'`,
		Args:    arguments(1, math.MaxInt),
		RunE: func(cmd *cobra.Command, args []string) error {
			spec.Path = args[0]
			return stepThrough(cmd, spec, args[1:])
		},
	}
	registerStartFlags(cmd, &spec)
	return cmd
}

func stepThrough(cmd *cobra.Command, spec app.ChatSpec, events []string) error {
	f, err := spec.Load()
	if err != nil {
		return err
	}
	chat, err := app.NewChat(cmd.Context(), f, nil, spec)
	if err != nil {
		return err
	}
	turn := chat.Opening
	if err := present(cmd, newStepped(nil, turn), showStepped); err != nil {
		return err
	}
	for _, event := range events {
		name, step, err := parseEvent(event)
		turns := []flow.Turn{{State: turn.State, Values: turn.Values, Done: true, Reason: flow.Ignored}}
		if err == nil && !turn.Done {
			turns, err = chat.Take(cmd.Context(), step)
		}
		if err != nil {
			return fmt.Errorf("event %q: %w", name, err)
		}
		turn = suite.Join(turns)
		if err := present(cmd, newStepped(&name, turn), showStepped); err != nil {
			return err
		}
	}
	return nil
}

func parseEvent(arg string) (name string, step suite.Step, err error) {
	if delay, waits := strings.CutPrefix(arg, "+"); waits && delay != "" {
		return arg, suite.Step{Wait: delay}, nil
	}
	name, text, _ := strings.Cut(arg, "=")
	if name == "" {
		return name, step, fmt.Errorf("%w: it needs a name", flow.ErrBadEvent)
	}
	data, err := app.ParseData(text)
	return name, suite.Step{Event: name, Data: data}, err
}

// A stepped is where things stand after an event or, if that is nil, at the start.
type stepped struct {
	Event   *string        `json:"event"`
	State   []string       `json:"state"`
	Actions []flow.Call    `json:"actions"`
	Reply   string         `json:"reply"`
	Values  map[string]any `json:"values"`
	Done    bool           `json:"done"`

	turn flow.Turn
}

func newStepped(event *string, turn flow.Turn) stepped {
	values := map[string]any{}
	maps.Copy(values, turn.Values)
	return stepped{event, turn.State, append([]flow.Call{}, turn.Actions...), turn.Reply, values, turn.Done, turn}
}

func showStepped(p page, s stepped) {
	if s.Event != nil {
		p.line(plain, "> %s", *s.Event)
	}
	p.line(faint, "  %s", s.turn.Summary())
	showSaid(p, s.turn)
}
