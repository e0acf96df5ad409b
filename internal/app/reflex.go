package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/tidwall/gjson"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/internal/fault"
	"github.com/turnout/turnout/provider"
	"github.com/turnout/turnout/reflex"
)

// maxDetections is more than a model can weigh at once.
const maxDetections = 100

// Reflexes picks actions for other people's simulators, and keeps the advice of
// their sessions. It is safe for concurrent use.
type Reflexes struct {
	providers *Providers

	mu       sync.Mutex
	sessions map[string]*reflexSession
}

// A ReflexCall asks what each of some agents should do now.
type ReflexCall struct {
	Agents []reflex.Agent
	// Remaining has, for each agent, how far it still has to go, or 0.
	Remaining []float64
	Mission   string
	// Deadline is by default all the time that [reflex.RetryPolicy] allows.
	Deadline time.Duration

	// Session names the simulation whose advice Planner, "cautious" or "llm", is to keep up.
	Session, Planner string
	// World, Gate and Lasts are as for [reflex.LLM] and [reflex.Adviser].
	World string
	Gate  float64
	Lasts time.Duration
	// Clock, if set, is the simulation's time, and takes the place of the server's.
	Clock *time.Duration
}

// A ReflexAnswer has a pick for each agent, in their order.
type ReflexAnswer struct {
	Picks    []AdvisedPick `json:"picks" nullable:"false"`
	Fault    string        `json:"fault,omitempty" doc:"Why a fallback was used in place of the model's pick"`
	Provider string        `json:"provider"`
	Model    string        `json:"model"`
	Usage    turnout.Usage `json:"usage"`

	Consultations []reflex.Consultation `json:"consultations,omitempty" doc:"What the planner has answered, or failed to, since the session's last call"`
}

// An AdvisedPick is a pick with the advice that held when it was made.
type AdvisedPick struct {
	reflex.Pick
	Advice   *reflex.Advice `json:"advice,omitempty"`
	Planning bool           `json:"planning,omitempty" doc:"Advice has been asked for, and comes with a later answer"`
}

// Decide answers by the call's deadline. It fails only for a call that makes no sense.
func (r *Reflexes) Decide(ctx context.Context, call ReflexCall) (ReflexAnswer, error) {
	policy := reflex.RetryPolicy()
	controller := reflex.Controller{Mission: call.Mission, Deadline: cmp.Or(call.Deadline, policy.Timeout)}
	for _, a := range call.Agents {
		if err := checkObservation(a.Observation); err != nil {
			return ReflexAnswer{}, fault.Invalid(fmt.Errorf("agent %.80q: %w", a.ID, err))
		}
	}
	p, err := r.providers.Get(ctx, "")
	if err != nil {
		round, err := controller.TakeOver(call.Agents, err.Error())
		return answerOf(round, call.Agents), err
	}
	planner, err := call.planner(p)
	if err != nil {
		return ReflexAnswer{}, fault.Invalid(err)
	}

	var session *reflexSession
	if planner != nil {
		session = r.session(call)
		session.advise(call)
	}
	controller.Decider = p.WithRetry(policy)
	round, err := controller.Decide(ctx, call.Agents)
	if err != nil {
		return ReflexAnswer{}, err
	}
	answer := answerOf(round, call.Agents)
	answer.Provider, answer.Model = p.Name(), p.Model()
	if session != nil && ctx.Err() == nil { // a caller that has gone will not act on these picks
		session.note(call, planner, &answer)
	}
	return answer, nil
}

func checkObservation(observation turnout.Content) error {
	if observation.IsZero() {
		return errors.New("it has no observation; say what it senses, as text, an object or an array")
	}
	if observation.IsText() {
		return nil
	}
	switch detections := gjson.Get(observation.String(), "detections"); {
	case detections.Type != gjson.Null && !detections.IsArray():
		return errors.New("its detections must be a list")
	case detections.Get("#").Int() > maxDetections:
		return fmt.Errorf("it has over %d detections; send the nearest", maxDetections)
	}
	return nil
}

// planner returns the one that the call asks for, or nil.
func (c ReflexCall) planner(p *provider.Provider) (reflex.Planner[turnout.Content], error) {
	switch {
	case c.Planner == "" || c.Planner == "off":
		return nil, nil
	case c.Session == "":
		return nil, errors.New("a planner needs a session to keep its advice in; give any name")
	case c.Planner == "cautious":
		return reflex.AlwaysCautious[turnout.Content](), nil
	}
	w, err := p.Writer()
	if err != nil {
		return nil, fmt.Errorf("the llm planner: %w", err)
	}
	return reflex.LLM[turnout.Content](w, strings.TrimSpace(c.World+" "+c.Mission)), nil
}

func answerOf(round reflex.Round, agents []reflex.Agent) ReflexAnswer {
	answer := ReflexAnswer{Usage: round.Usage}
	if round.Fault != "" {
		answer.Fault = "the fallback was used: " + round.Fault
	}
	for i, pick := range round.Picks {
		answer.Picks = append(answer.Picks, AdvisedPick{Pick: pick, Advice: agents[i].Advice})
	}
	return answer
}
