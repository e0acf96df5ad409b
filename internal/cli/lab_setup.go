package cli

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/turnout/turnout/internal/spell"
	"github.com/turnout/turnout/reflex/lab"
)

// A setting is one part of a set-up. It is a flag, and a term of `lab compare`.
type setting struct {
	help string
	// set refuses a zero, which a set-up would take for its default.
	set      func(s *lab.Setup, text string) error
	isSwitch bool
}

func labSettings() map[string]setting {
	return map[string]setting{
		"drones": {help: "fly `N` drones, from 1 to 15 (default 3)", set: func(s *lab.Setup, text string) (err error) {
			if s.Drones, err = strconv.Atoi(text); err != nil || s.Drones < 1 || s.Drones > lab.MaxDrones {
				return fmt.Errorf("choose from 1 to %d drones", lab.MaxDrones)
			}
			return nil
		}},
		"pilot": {help: "`WHO` picks the actions: rules, baseline or random, which are code, or model (default rules)", set: func(s *lab.Setup, text string) error {
			return oneOf(&s.Pilot, text, labPilots)
		}},
		"planner": {help: "`WHO` advises: off, route or cautious, which are code, or llm (default off)", set: func(s *lab.Setup, text string) error {
			return oneOf(&s.Planner, text, labPlanners)
		}},
		"no-shield": {help: "let unsafe actions be flown", isSwitch: true, set: func(s *lab.Setup, text string) (err error) {
			s.NoShield, err = parseSwitch(text)
			return err
		}},
		"unknown": {help: "add the scenario's unidentified object", isSwitch: true, set: func(s *lab.Setup, text string) (err error) {
			s.Unknown, err = parseSwitch(text)
			return err
		}},
		"scenario": {help: "the field: seeded, curated or a `FILE` (default seeded)", set: setScenario},
		"latency": {help: "the `TIME` that every decision takes, such as 300ms (default 83ms, or what a model really took)", set: func(s *lab.Setup, text string) error {
			latency, err := time.ParseDuration(text)
			if err != nil || latency < 0 {
				return errors.New("write a time with its unit, such as 300ms")
			}
			s.LatencyMS = new(int(latency.Round(time.Millisecond).Milliseconds()))
			return nil
		}},
		"gate": {help: "ask the planner below this `CONFIDENCE` (default 0.2)", set: func(s *lab.Setup, text string) (err error) {
			number, percent := strings.CutSuffix(text, "%")
			if s.Gate, err = strconv.ParseFloat(number, 64); percent {
				s.Gate /= 100
			}
			if err != nil || !(s.Gate > 0 && s.Gate <= 1) {
				return errors.New("write a confidence above 0 and up to 1, such as 0.2 or 20%")
			}
			return nil
		}},
		"advice": {help: "advice lasts this many `SECONDS` (default 5)", set: func(s *lab.Setup, text string) (err error) {
			if s.AdviceSeconds, err = strconv.ParseFloat(strings.TrimSuffix(text, "s"), 64); err != nil || !(s.AdviceSeconds > 0) {
				return errors.New("write a number of seconds above 0")
			}
			return nil
		}},
		"seconds": {help: "end a mission after `N` seconds (default 120)", set: func(s *lab.Setup, text string) (err error) {
			if s.Seconds, err = strconv.Atoi(strings.TrimSuffix(text, "s")); err != nil || s.Seconds < 1 {
				return errors.New("write a whole number of seconds, 1 or more")
			}
			return nil
		}},
	}
}

var labPilots, labPlanners = plainNames(lab.Pilots()), plainNames(lab.Planners())

func plainNames[T ~string](choices []T) (names []string) {
	for _, choice := range choices {
		names = append(names, string(choice))
	}
	return names
}

func oneOf[T ~string](choice *T, text string, known []string) error {
	if text = strings.ToLower(text); !slices.Contains(known, text) {
		return fmt.Errorf("use one of %s", strings.Join(known, ", "))
	}
	*choice = T(text)
	return nil
}

func parseSwitch(text string) (bool, error) {
	on, known := map[string]bool{"true": true, "on": true, "yes": true, "false": false, "off": false, "no": false}[strings.ToLower(text)]
	if !known {
		return false, errors.New("write on or off")
	}
	return on, nil
}

func setScenario(s *lab.Setup, text string) (err error) {
	if s.Scenario = lab.BuiltIn(text); s.Scenario != nil {
		return nil
	}
	if s.Scenario, err = lab.ReadScenario(text); errors.Is(err, os.ErrNotExist) {
		return errors.New("there is no such file; use seeded, curated or a scenario file")
	}
	return err
}

func registerSetupFlags(cmd *cobra.Command, setup *lab.Setup) {
	for name, s := range labSettings() {
		register := cmd.Flags().Func
		if s.isSwitch {
			register = cmd.Flags().BoolFunc
		}
		register(name, s.help, func(text string) error { return s.set(setup, text) })
	}
}

// parseSetup returns setup as amended by terms such as "baseline,no-shield,drones=8".
func parseSetup(setup lab.Setup, text string) (lab.Setup, error) {
	separates := func(r rune) bool { return r == ',' || unicode.IsSpace(r) && !strings.Contains(text, "scenario") } // a file's name may have spaces
	terms := strings.FieldsFunc(text, separates)
	if len(terms) == 0 {
		return setup, errors.New("a set-up is empty; write one such as baseline,no-shield")
	}
	settings, given := labSettings(), map[string]bool{}
	for _, term := range terms {
		name, value, err := spelledOut(term)
		s, known := settings[name]
		switch {
		case err != nil:
		case !known:
			err = errors.New(spell.Advice(name, slices.Concat(labPilots, labPlanners[1:], slices.Sorted(maps.Keys(settings)))))
		case given[name]:
			err = fmt.Errorf("%s is given twice; put a space between set-ups", name)
		case value == "" && s.isSwitch:
			err = s.set(&setup, "on")
		default:
			err = s.set(&setup, value)
		}
		given[name] = true
		if err != nil {
			return setup, fmt.Errorf("%.80q in the set-up %.80q: %w", term, text, err)
		}
	}
	return setup, nil
}

// spelledOut returns the setting that a term is for, and its value.
func spelledOut(term string) (name, value string, err error) {
	name, value, valued := strings.Cut(strings.TrimSpace(term), "=")
	name, value = strings.ReplaceAll(strings.ToLower(strings.TrimLeft(strings.TrimSpace(name), "-")), "_", "-"), strings.TrimSpace(value)
	switch {
	case valued && value == "":
		return name, "", errors.New("it has no value")
	case name == "shield" && valued:
		on, err := parseSwitch(value)
		return "no-shield", strconv.FormatBool(!on), err
	case name == "shield":
		return "no-shield", "off", nil
	case name == "noshield":
		return "no-shield", value, nil
	case valued:
	case slices.Contains(labPilots, name):
		return "pilot", name, nil
	case slices.Contains(labPlanners[1:], name):
		return "planner", name, nil
	case lab.BuiltIn(name) != nil:
		return "scenario", name, nil
	}
	return name, value, nil
}
