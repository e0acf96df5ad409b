package server_test

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/turnout/turnout/internal/app"
	"github.com/turnout/turnout/internal/fakehost"
	"github.com/turnout/turnout/provider"
	"github.com/turnout/turnout/reflex/lab"
)

const flights = "/api/lab/flights"

// labNews follows a stream until leave is called. hear takes each piece of news, until it returns true.
func labNews[News any](s *running, address string) (until func(hear func(News) bool), leave func()) {
	s.t.Helper()
	ctx, leave := context.WithTimeout(s.t.Context(), patience)
	s.t.Cleanup(leave)
	req, _ := http.NewRequestWithContext(ctx, http.MethodGet, s.URL+address+"/stream", nil)
	req.Header.Set("Authorization", "Bearer "+token)
	resp, err := http.DefaultClient.Do(req) //nolint:bodyclose // closed as the test ends
	if err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() { _ = resp.Body.Close() })
	lines := bufio.NewScanner(resp.Body)
	lines.Buffer(nil, 1<<24)
	return func(hear func(News) bool) {
		s.t.Helper()
		for lines.Scan() {
			var news News
			if data, ok := strings.CutPrefix(lines.Text(), "data: "); ok && json.Unmarshal([]byte(data), &news) == nil && hear(news) {
				return
			}
		}
		s.t.Fatalf("the stream ended too soon: %s, %v", resp.Status, lines.Err())
	}, leave
}

// A spectator has all that a flight's stream has told.
type spectator struct {
	app.FlightState
	tapes [2]app.Tape
	until func(holds func() bool)
	leave func()
}

func (s *running) launch(route string, body any) string {
	s.t.Helper()
	var state app.FlightState
	s.call("POST", route, body).is(http.StatusCreated).into(&state)
	return flights + "/" + state.ID
}

func (s *running) spectate(flight string) *spectator {
	until, leave := labNews[app.FlightNews](s, flight)
	v := &spectator{leave: leave}
	v.until = func(holds func() bool) {
		until(func(news app.FlightNews) bool {
			if news.Flight != nil {
				v.FlightState = *news.Flight
			}
			for i, more := range news.Tapes {
				old := v.tapes[i]
				v.tapes[i] = app.Tape{Frames: append(old.Frames, more.Frames...), Rounds: append(old.Rounds, more.Rounds...), Consultations: append(old.Consultations, more.Consultations...)}
			}
			return holds()
		})
	}
	return v
}

func (v *spectator) is(status string) *spectator {
	v.until(func() bool { return v.Status == status })
	return v
}

func (s *running) missionLog(flight string, track int) (log lab.Log) {
	s.t.Helper()
	s.call("GET", fmt.Sprintf("%s/tracks/%d/log", flight, track), nil).is(http.StatusOK).into(&log)
	return log
}

func TestAFlightIsTheHeadlessMissionAndItsLogOpensAsTheSameTape(t *testing.T) {
	t.Parallel()
	s := start(t, setup{})
	spec := app.FlightSpec{Seed: 7, Speed: 16, Lineup: app.Lineup{Setups: []lab.Setup{{Seconds: 5}, {Seconds: 4, Pilot: lab.Random, Planner: lab.Cautious}}}}
	flight := s.launch(flights, spec)
	flown := s.spectate(flight).is("ended")
	for i, setup := range spec.Setups {
		want, _ := lab.Fly(t.Context(), setup, spec.Seed, lab.Options{})
		if log := s.missionLog(flight, i); log.Outcome != want || len(flown.tapes[i].Frames) != 10*setup.Seconds+1 {
			t.Errorf("track %d has %d frames and came to %+v, want %+v", i, len(flown.tapes[i].Frames), log.Outcome, want)
		}
	}

	log := s.missionLog(flight, 1)
	if opened := s.spectate(s.launch("/api/lab/logs", log)).is("replayed"); len(log.Consultations) == 0 || !reflect.DeepEqual(opened.tapes[0], flown.tapes[1]) {
		t.Errorf("the log, with %d consultations, opens as another tape", len(log.Consultations))
	}
	log.End.Drones[0].Health--
	s.call("POST", "/api/lab/logs", log).is(http.StatusBadRequest)
	s.call("POST", "/api/lab/logs", "not a log").is(http.StatusBadRequest)
	s.call("GET", flight+"/tracks/2/log", nil).is(http.StatusNotFound)
	s.call("GET", flight+"/tracks/0/drones/3/rounds/0", nil).is(http.StatusNotFound)
}

func TestAFlightIsPausedGivenANewGateAndStopped(t *testing.T) {
	t.Parallel()
	s := start(t, setup{})
	flight := s.launch(flights, `{"seed": 1, "speed": 8, "setups": [{"planner": "cautious", "gate": 1e-9, "seconds": 600}]}`)
	s.call("POST", flight+"/controls", `{"paused": true}`).is(http.StatusNoContent)
	v := s.spectate(flight).is("paused")
	time.Sleep(100 * time.Millisecond)
	if step := s.missionLog(flight, 0).End.Step; step != 0 {
		t.Errorf("it flew to step %d while paused", step)
	}
	s.call("POST", flight+"/controls", `{"gates": [0.5, 0.5]}`).is(http.StatusBadRequest)
	s.call("POST", flight+"/controls", `{"gates": [1], "paused": false}`).is(http.StatusNoContent)
	v.until(func() bool { return len(v.tapes[0].Consultations) > 0 })
	if first := v.tapes[0].Consultations[0]; first.Why != "low_confidence" || first.Asked > 2 {
		t.Errorf("the first consultation was %+v", first)
	}
	s.call("POST", flight+"/controls", `{"stop": true}`).is(http.StatusNoContent)
	v.until(func() bool { return v.Status != "flying" })
	s.launch("/api/lab/logs", s.missionLog(flight, 0)) // a part of a mission replays too
}

func TestAModelIsAskedOnlyWhileSomebodyWatches(t *testing.T) {
	t.Parallel()
	const spec = `{"seed": 1, "setups": [{"pilot": "model"}]}`
	start(t, setup{}).call("POST", flights, spec).is(http.StatusBadRequest)

	host := fakehost.New(t)
	s := start(t, setup{Provider: provider.Config{Provider: "jev", Getenv: host.Getenv}})
	flight := s.launch(flights, spec)
	s.call("POST", flight+"/controls", `{"speed": 2}`).is(http.StatusBadRequest)
	if time.Sleep(100 * time.Millisecond); len(host.Calls()) > 0 {
		t.Fatal("the model was asked with nobody watching")
	}

	v := s.spectate(flight)
	v.until(func() bool { n := len(v.tapes[0].Rounds); return n > 0 && v.tapes[0].Rounds[n-1].Fault == "" })
	v.leave()
	var decided app.DroneDecision
	s.call("GET", fmt.Sprint(flight, "/tracks/0/drones/1/rounds/", len(v.tapes[0].Rounds)-1), nil).is(http.StatusOK).into(&decided)
	if decided.Pick.By != "model" || decided.Decision == nil || len(decided.Decision.Request.Questions) != 3 || !strings.HasPrefix(v.Tracks[0].Decider, "jev") {
		t.Errorf("%s decided %+v", v.Tracks[0].Decider, decided)
	}
	if strings.Contains(s.call("GET", flight+"/tracks/0/log", nil).Body, fakehost.Key("jev")) {
		t.Error("the log has the key")
	}

	var log lab.Log
	for step := -1; log.End == nil || log.End.Step != step; log = s.missionLog(flight, 0) {
		if time.Sleep(250 * time.Millisecond); log.End != nil {
			step = log.End.Step
		}
	}
	if log.End.Done() {
		t.Error("the mission flew on to its end with nobody watching")
	}
}

func TestANewFlightTakesThePlaceOnlyOfOneThatNobodyWatches(t *testing.T) {
	t.Parallel()
	s := start(t, setup{})
	const spec = `{"seed": 1, "speed": 0.25, "setups": [{"drones": 1}]}`
	unwatched := s.launch(flights, spec)
	for range 8 {
		s.spectate(s.launch(flights, spec)).is("flying")
	}
	s.call("GET", unwatched+"/stream", nil).is(http.StatusNotFound)
	s.call("POST", flights, spec).is(http.StatusConflict)
	s.call("POST", "/api/lab/preview", spec).is(http.StatusOK)
}

func TestAComparisonIsFollowedDownloadedAndCancelled(t *testing.T) {
	t.Parallel()
	s := start(t, setup{})
	begin := func(lastSeed, status int) string {
		var state struct{ ID string }
		spec := fmt.Sprintf(`{"seeds": {"first": 1, "last": %d}, "setups": [{"pilot": "baseline", "seconds": 2}, {"pilot": "random", "seconds": 2}]}`, lastSeed)
		s.call("POST", "/api/lab/comparisons", spec).is(status).into(&state)
		return "/api/lab/comparisons/" + state.ID
	}
	comparison := begin(10, http.StatusAccepted)
	var state app.ComparisonState
	until, _ := labNews[app.ComparisonState](s, comparison)
	until(func(news app.ComparisonState) bool { state = news; return news.Status == "ended" })
	if state.Done != 20 || state.Comparison.Missions != 10 || len(state.Rows) == 0 {
		t.Fatalf("got %+v", state)
	}
	for format, want := range map[string]string{"json": `"measures"`, "csv": "timed_out", "svg": "<svg"} {
		if file := s.call("GET", comparison+"/download?format="+format, nil).is(http.StatusOK); !strings.Contains(file.Body, want) {
			t.Errorf("the %s lacks %s: %.200s", format, want, file.Body)
		}
	}

	begin(5001, http.StatusBadRequest)
	long := begin(5000, http.StatusAccepted)
	until, _ = labNews[app.ComparisonState](s, long)
	s.call("DELETE", long, nil).is(http.StatusNoContent)
	until(func(news app.ComparisonState) bool { return news.Status == "stopped" })
	s.call("DELETE", long, nil).is(http.StatusNotFound)
}
