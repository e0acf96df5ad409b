package lab

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/turnout/turnout/reflex"
)

const (
	// A drone decides every decisionSteps, and by default the answer arrives latencySteps later.
	decisionSteps, latencySteps = 17, 5
	defaultDrones               = 3
	// defaultSeconds is five times a straight flight. No battery runs flat within maxSeconds.
	defaultSeconds, maxSeconds = 120, 600
	// DefaultLatencyMS comes to latencySteps.
	DefaultLatencyMS, maxLatencyMS = 1000 * latencySteps / StepsPerSecond, 10_000
	// keylessPlanDelay is how long a planner that is code is taken to think.
	keylessPlanDelay = 2400 * time.Millisecond
)

// A PlannerName says who advises.
type PlannerName string

// The planners.
const (
	NoPlanner PlannerName = "off"
	Route     PlannerName = "route"    // searches for a path; code
	Cautious  PlannerName = "cautious" // always says the same, as a control
	LLM       PlannerName = "llm"      // a text model
)

// Planners returns the names of the planners, [NoPlanner] first.
func Planners() []PlannerName { return []PlannerName{NoPlanner, Route, Cautious, LLM} }

// A Setup is all that decides how a mission goes, but for its seed and the models' answers.
// The zero value has the defaults.
type Setup struct {
	// Scenario is by default the seeded one, and Unknown adds its unknown object.
	Scenario *Scenario `json:"scenario,omitempty"`
	Unknown  bool      `json:"unknown,omitempty"`
	// Drones is 3 by default.
	Drones   int         `json:"drones,omitempty"`
	Pilot    Pilot       `json:"pilot,omitempty"`
	NoShield bool        `json:"no_shield,omitempty"`
	Planner  PlannerName `json:"planner,omitempty"`
	// Gate is the confidence below which the planner is asked, and AdviceSeconds how long its advice lasts.
	Gate          float64 `json:"gate,omitempty"`
	AdviceSeconds float64 `json:"advice_s,omitempty"`
	// LatencyMS, if set, is how long every decision takes. Otherwise one takes five
	// steps, or as long as the model really did if that is more.
	LatencyMS *int `json:"latency_ms,omitempty"`
	// Seconds is when the mission ends.
	Seconds int `json:"seconds,omitempty"`
}

// Settled returns the set-up with its defaults filled in, or what is wrong with it.
func (s Setup) Settled() (Setup, error) {
	s.Scenario, s.Drones, s.Seconds = cmp.Or(s.Scenario, BuiltIn(Seeded)), cmp.Or(s.Drones, defaultDrones), cmp.Or(s.Seconds, defaultSeconds)
	s.Pilot, s.Planner = cmp.Or(s.Pilot, Rules), cmp.Or(s.Planner, NoPlanner)
	s.Gate, s.AdviceSeconds = cmp.Or(s.Gate, reflex.DefaultGate), cmp.Or(s.AdviceSeconds, reflex.DefaultLasts.Seconds())
	switch {
	case s.Drones < 1 || s.Drones > MaxDrones:
		return s, fmt.Errorf("a fleet cannot have %d drones; choose from 1 to %d", s.Drones, MaxDrones)
	case !slices.Contains(Pilots(), s.Pilot):
		return s, fmt.Errorf("there is no pilot %.40q; use rules, baseline, random or model", s.Pilot)
	case !slices.Contains(Planners(), s.Planner):
		return s, fmt.Errorf("there is no planner %.40q; use off, route, cautious or llm", s.Planner)
	case !(s.Gate > 0 && s.Gate <= 1):
		return s, fmt.Errorf("the gate is %v; it must be between 0 and 1, such as 0.2", s.Gate)
	case !(s.AdviceSeconds > 0 && s.AdviceSeconds <= maxSeconds), s.Seconds < 1 || s.Seconds > maxSeconds:
		return s, fmt.Errorf("a mission and its advice must each last from 1 to %d seconds", maxSeconds)
	case s.LatencyMS != nil && (*s.LatencyMS < 0 || *s.LatencyMS > maxLatencyMS):
		return s, fmt.Errorf("the latency is %d ms; it must be from 0 to %d", *s.LatencyMS, maxLatencyMS)
	}
	if err := cmp.Or(s.Scenario.check(nil), s.Scenario.checkStart(s.Drones, s.Unknown)); err != nil {
		return s, fmt.Errorf("scenario %.80q: %w", s.Scenario.Name, err)
	}
	return s, nil
}

// latency returns the steps that a decision takes, if the model took some time over it.
func (s Setup) latency(took time.Duration) int {
	if s.LatencyMS != nil {
		return steps(time.Duration(*s.LatencyMS) * time.Millisecond)
	}
	return max(latencySteps, steps(took))
}

// NeedsModel reports whether the pilot or the planner is a model.
func (s Setup) NeedsModel() bool { return s.Pilot == Model || s.Planner == LLM }

// String returns the pilot, the fleet, and whatever is not as by default, such as "baseline,no-shield,drones=15".
func (s Setup) String() string { return strings.Join(s.terms(), ",") }

func (s Setup) terms() []string {
	s, _ = s.Settled() // one that is wrong has a name too
	terms := []string{string(s.Pilot)}
	add := func(so bool, term ...any) {
		if so {
			terms = append(terms, fmt.Sprint(term...))
		}
	}
	add(s.NoShield, "no-shield")
	add(s.Planner != NoPlanner, "planner=", s.Planner)
	add(true, "drones=", s.Drones)
	add(s.Scenario.Name != Seeded, "scenario=", cmp.Or(s.Scenario.Name, "unnamed"))
	add(s.Unknown, "unknown")
	if s.LatencyMS != nil {
		add(true, "latency=", *s.LatencyMS, "ms")
	}
	add(s.Gate != reflex.DefaultGate, "gate=", s.Gate)
	add(s.AdviceSeconds != reflex.DefaultLasts.Seconds(), "advice=", s.AdviceSeconds, "s")
	add(s.Seconds != defaultSeconds, "seconds=", s.Seconds)
	return terms
}
