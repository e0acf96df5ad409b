package cluster_test

import (
	"flag"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/turnout/turnout/internal/app"
	"github.com/turnout/turnout/internal/store"
)

var turns = flag.Int("turns", 1000, "how many messages to send through the outage")

func TestNothingIsLostOrAppliedTwiceThroughAKillAndARestart(t *testing.T) {
	c := newCluster(t, map[string]string{"desk.yaml": deskFlow})
	servers := c.serve(2)
	victim, survivor := servers[0], servers[1]
	c.beginRun(victim, "cut off")
	endRun := c.beginRun(survivor, "carried on")

	tr := &traffic{cluster: c, servers: servers, heard: map[string][]store.Turn{}}
	wait := tr.send(*turns)
	reach := func(share float64) {
		c.await("more turns were answered", func() bool { return float64(tr.answered.Load()) >= share*float64(*turns) })
	}

	// First the database crashes under both servers, and then one of those is killed.
	reach(0.3)
	c.postgres.Stop(t)
	c.await("a server answered 503", func() bool { return tr.unavailables.Load() > 0 })
	c.postgres.Resume(t)
	reach(0.6)
	tr.setTimer(victim)
	victim.kill()
	wait()

	if tr.noAnswers.Load() == 0 {
		t.Error("no request met the dead server")
	}
	tr.audit(survivor)
	c.await("the dead server's run was ended", func() bool { return c.run(survivor, "cut off").Status == store.Failed })
	if run := c.run(survivor, "carried on"); run.Status != store.Running {
		t.Errorf("the living server's run is %+v", run)
	}
	endRun()
	c.await("the living server's run ended well", func() bool { return c.run(survivor, "carried on").Status == store.Done })
}

// setTimer has one server, and no other, set a timer.
func (tr *traffic) setTimer(s server) {
	var conv app.Conversation
	var turn store.Turn
	err := s.call(tr.t.Context(), "POST", "/api/flows/desk/conversations", "", strings.NewReader("{}"), &conv)
	if err == nil {
		err = s.call(tr.t.Context(), "POST", "/api/conversations/"+conv.ID+"/messages", "", strings.NewReader(`{"text": "refund my money"}`), &turn)
	}
	if err != nil {
		tr.t.Fatal(err)
	}
	tr.remember(turn)
}

// beginRun leaves a server with a browser run under way, which needs no browser: a log that is still being uploaded.
func (c *cluster) beginRun(s server, task string) (end func()) {
	log, w := io.Pipe()
	c.t.Cleanup(func() { _ = w.Close() })
	go func() { _ = s.call(c.t.Context(), "POST", "/api/browser/logs", "", log, new(struct{})) }() // the run says how it went
	fmt.Fprintf(w, `{"kind": "start", "version": 1, "goal": %q}`+"\n", task)
	c.await("the run began", func() bool { return c.run(s, task).Status == store.Running })
	return func() {
		fmt.Fprintln(w, `{"kind": "end", "result": {"success": true}}`)
		_ = w.Close()
	}
}

func (c *cluster) run(s server, task string) store.BrowserRun {
	var runs store.Page[store.BrowserRun]
	if err := s.call(c.t.Context(), "GET", "/api/browser/runs", "", nil, &runs); err != nil {
		c.t.Fatal(err)
	}
	for _, run := range runs.Items {
		if run.Task == task {
			return run
		}
	}
	return store.BrowserRun{}
}
