package server

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"
	"github.com/tidwall/gjson"

	"github.com/turnout/turnout/internal/app"
	"github.com/turnout/turnout/reflex"
)

// maxFleetBody is twice what the most agents take, each with the most detections.
const maxFleetBody = 8 << 20

type reflexCall struct {
	Body struct {
		Agents     []sentAgent `json:"agents" nullable:"false"`
		Mission    string      `json:"mission,omitempty" maxLength:"4000" doc:"What every agent is after"`
		DeadlineMS float64     `json:"deadline_ms,omitempty" minimum:"1" maximum:"5500" doc:"How long to wait for the model; by default, the most"`

		Session string   `json:"session,omitempty" maxLength:"80" doc:"Any name, under which the server keeps advice"`
		Planner string   `json:"planner,omitempty" enum:"off,cautious,llm"`
		World   string   `json:"world,omitempty" maxLength:"4000" doc:"Tells the llm planner of the world and its units"`
		Gate    float64  `json:"gate,omitempty" exclusiveMinimum:"0" maximum:"1" doc:"The confidence below which advice is asked for; by default, 0.2"`
		AdviceS float64  `json:"advice_s,omitempty" minimum:"0.001" maximum:"3600" doc:"How long advice lasts; by default, 5"`
		TimeS   *float64 `json:"time_s,omitempty" minimum:"0" maximum:"4000000000" doc:"The simulation's clock, if it is not real time. When it goes back, the session starts afresh"`
	}
}

func (s *Server) reflexRoute() {
	handle(s, operating, "POST /api/reflex", "Pick an action for each agent", func(ctx context.Context, in *reflexCall) (*reply[app.ReflexAnswer], error) {
		return respond(s.app.Reflexes.Decide(ctx, in.call()))
	}, takingFleets)
}

func (in *reflexCall) call() app.ReflexCall {
	seconds := func(s float64) time.Duration { return time.Duration(s * float64(time.Second)) }
	body := in.Body
	call := app.ReflexCall{
		Mission: body.Mission, Deadline: seconds(body.DeadlineMS / 1000),
		Session: body.Session, Planner: body.Planner, World: body.World, Gate: body.Gate, Lasts: seconds(body.AdviceS),
	}
	if body.TimeS != nil {
		call.Clock = new(seconds(*body.TimeS))
	}
	for _, a := range body.Agents {
		call.Agents, call.Remaining = append(call.Agents, a.agent()), append(call.Remaining, a.Remaining)
	}
	return call
}

// takingFleets raises a route's limit, and refuses a fleet that is too large before it is
// decoded, which takes hundreds of bytes for each agent or option, however short.
func takingFleets(op *huma.Operation) {
	op.MaxBodyBytes = maxFleetBody
	op.Middlewares = append(op.Middlewares, func(ctx huma.Context, next func(huma.Context)) {
		r, w := humago.Unwrap(ctx)
		_ = ctx.SetReadDeadline(time.Now().Add(bodyLimit)) // only a connection has one
		body, err := readFleet(r)
		if _, past := errors.AsType[*http.MaxBytesError](err); past {
			refuse(w, http.StatusRequestEntityTooLarge, tooLarge(maxFleetBody))
			return
		}
		if err != nil {
			refuse(w, http.StatusBadRequest, err.Error())
			return
		}
		r.Body = io.NopCloser(bytes.NewReader(body))
		next(ctx)
	})
}

// readFleet returns a call's body, if it is within the limits.
func readFleet(r *http.Request) ([]byte, error) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return nil, fmt.Errorf("reading the body: %w", err)
	}
	if agents := gjson.GetBytes(body, "agents.#").Int(); agents > reflex.MaxAgents {
		return nil, fmt.Errorf("there are %d agents; send from 1 to %d", agents, reflex.MaxAgents)
	}
	for _, agent := range gjson.GetBytes(body, "agents").Array() {
		if options := agent.Get("options.#").Int(); options > reflex.MaxOptions {
			return nil, fmt.Errorf("agent %.80q: it has %d options; give from 1 to %d", agent.Get("id").String(), options, reflex.MaxOptions)
		}
	}
	return body, nil
}
