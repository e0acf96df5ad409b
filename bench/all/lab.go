//go:build linux

package main

import (
	"cmp"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"github.com/turnout/turnout/agent/browser"
	"github.com/turnout/turnout/reflex/lab"
)

const (
	missionSeed = 42
	missionLog  = "mission.json"
	// The server paces a mission for a viewer. These are its top speed, and one that people watch at.
	topSpeed, watchingSpeed = 16, 4
)

// rivals are the set-ups that the studio's Compare screen starts with.
var rivals = []lab.Setup{{Drones: 8, Pilot: "baseline", NoShield: true}, {Drones: 8, Pilot: "baseline"}, {Drones: 8}}

var labFeatures = []feature{{
	name: "lab run", usual: 3, units: "s of 15 drones",
	peers: []peer{{"the clock", "bench-lab", "the-drone-lab"}},
	library: func(t *trial) error {
		outcome, err := lab.Fly(t.ctx, mission(t), missionSeed, lab.Options{})
		return cmp.Or(err, same("seconds", outcome.Seconds, float64(t.size)))
	},
	cli: flyMission,
	http: func(t *trial) error {
		return t.follow("/api/lab/flights/", launch(t, topSpeed)).has("flight.status", "ended")
	},
	studio: func(t *trial) error {
		flight := launch(t, watchingSpeed)
		if flight.err != nil {
			return flight.err
		}
		return t.visit("/lab/fly?flight="+flight.get("id"), watch, see(fmt.Sprint(t.size, ".0 s")))
	},
}, {
	name: "lab compare", usual: 10, units: "seeds of 3 set-ups",
	library: func(t *trial) error {
		flown, err := lab.Sweep{Setups: rivals, Seeds: seeds(t)}.Fly(t.ctx)
		if err != nil {
			return err
		}
		comparison, err := lab.Compare(flown, lab.Models{})
		if err != nil {
			return err
		}
		return same("missions", comparison.Missions, t.size)
	},
	cli: func(t *trial) error {
		return t.turnout("lab", "compare", "baseline,no-shield", "baseline", "rules", "--drones", "8", "--seeds", seeds(t).String()).has("missions", t.size)
	},
	http: func(t *trial) error {
		started := t.post("/api/lab/comparisons", object{"setups": rivals, "seeds": seeds(t)})
		return t.follow("/api/lab/comparisons/", started).has("comparison.missions", t.size)
	},
	studio: func(t *trial) error {
		fly := fmt.Sprintf("Fly %d missions", len(rivals)*t.size)
		return t.visit("/lab/compare", fill("Seeds", strconv.Itoa(t.size)), click(fly), see("against baseline"))
	},
}, {
	name: "lab replay", usual: 3, units: "s of 15 drones",
	prepare: func(t *trial) error { return t.turnout(append(missionCommand(t), "--log", missionLog)...).err },
	library: func(*trial) error {
		log, err := lab.ReadLog(missionLog)
		if err != nil {
			return err
		}
		return log.Replay(nil) // which fails unless it ends as the log does
	},
	cli: func(t *trial) error { return t.turnout("lab", "replay", missionLog).has("identical", true) },
	http: func(t *trial) error {
		return t.request(http.MethodPost, "/api/lab/logs", "application/json", t.read(missionLog)).has("status", "replayed")
	},
}}

func mission(t *trial) lab.Setup { return lab.Setup{Drones: lab.MaxDrones, Seconds: t.size} }
func seeds(t *trial) lab.Seeds   { return lab.Seeds{First: 1, Last: uint64(t.size)} }

func missionCommand(t *trial) []string {
	return []string{"lab", "run", "--seed", strconv.Itoa(missionSeed), "--drones", strconv.Itoa(lab.MaxDrones), "--seconds", strconv.Itoa(t.size)}
}

func flyMission(t *trial) error { return t.turnout(missionCommand(t)...).has("simulated_s", t.size) }

// watch lets a mission fly undisturbed for as long as it should take.
func watch(t *trial, _ *browser.Page) error {
	time.Sleep(time.Duration(t.size) * time.Second / watchingSpeed)
	return nil
}

func launch(t *trial, speed int) reply {
	return t.post("/api/lab/flights", object{"seed": missionSeed, "speed": speed, "setups": []lab.Setup{mission(t)}})
}
