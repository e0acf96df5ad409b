package app

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/agent/qa"
	"github.com/turnout/turnout/internal/browselog"
	"github.com/turnout/turnout/internal/store"
)

// recorderBacklog is how many entries may wait for the disk before their run does.
const recorderBacklog = 64

// A recorder numbers a browser run's entries, sums them up, and stores them in
// the background. One goroutine at a time uses it.
type recorder struct {
	viewer *Viewer
	run    store.BrowserRun

	seq, frame int
	picture    []byte // of the latest frame
	began      time.Time
	// A log may hold several stretches, each from a start event to an end event.
	inStretch   bool
	stepsBefore int
	usageBefore turnout.Usage

	queue chan recorded
	saved chan error
}

// recorded is an entry, and how its run stood after it.
type recorded struct {
	entry browselog.Entry
	run   store.BrowserRun
}

// record starts to store a run's entries. It must be followed by [Viewer.conclude].
func (v *Viewer) record(run store.BrowserRun) *recorder {
	r := &recorder{viewer: v, run: run, saved: make(chan error, 1)}
	r.resume(nil)
	return r
}

// resume stores entries until the next flush. After an error, it only keeps that for the flush.
func (r *recorder) resume(err error) {
	r.queue = make(chan recorded, recorderBacklog)
	go func() {
		for latest := range r.queue {
			entries := []browselog.Entry{latest.entry}
			for range len(r.queue) {
				latest = <-r.queue
				entries = append(entries, latest.entry)
			}
			if err == nil {
				err = r.viewer.save(latest.run, entries...)
			}
		}
		r.saved <- err
	}()
}

// save stores what has happened, however the run ends, and then tells of it.
func (v *Viewer) save(run store.BrowserRun, entries ...browselog.Entry) error {
	if err := v.node.persist(func() error { return v.db.SaveBrowserRun(context.Background(), run, entries...) }); err != nil {
		return fmt.Errorf("saving the run: %w", err)
	}
	v.followers.tell(run.ID)
	v.db.Tell(store.Note{Topic: stageChanged, ID: run.ID})
	if run.Source == store.FromViewer || run.Source == store.FromUpload && run.Status != store.Running {
		v.node.publish(browserRunNews, run.ID, run)
	}
	return nil
}

// flush waits until every entry is stored. None may follow, unless it resumes.
func (r *recorder) flush() error {
	close(r.queue)
	return <-r.saved
}

// conclude stores the end of a run whose entries are flushed.
func (v *Viewer) conclude(run *store.BrowserRun, early error) error {
	if run.Status, run.Error = finalStatus(early); early != nil {
		run.Success, run.Outcome = false, ""
	}
	run.Pending = nil
	return v.save(*run)
}

// add takes the next entry. A picture that shows nothing new is dropped.
func (r *recorder) add(e browselog.Entry) {
	r.seq++
	if len(e.Screenshot) == 0 || bytes.Equal(e.Screenshot, r.picture) {
		e.Screenshot = nil
	} else {
		r.frame, r.picture = r.seq, e.Screenshot
	}
	e.Seq, e.Frame = r.seq, r.frame
	r.sum(e)
	r.queue <- recorded{e, r.run}
}

func (r *recorder) sum(e browselog.Entry) {
	run := &r.run
	if r.seq == 1 {
		r.began = e.At
	}
	run.Seconds, run.Pending = max(run.Seconds, e.At.Sub(r.began).Seconds()), nil
	switch e.Kind {
	case agent.EventStart:
		r.inStretch, r.stepsBefore, r.usageBefore = true, run.Steps, run.Usage
		run.Task = cmp.Or(run.Task, e.Goal)
	case agent.EventObserve:
		run.URL = cmp.Or(run.URL, e.Glance.URL)
	case agent.EventDecide:
		run.Usage = run.Usage.Plus(e.Decision.Usage)
	case agent.EventGate:
		run.Irreversible = run.Irreversible || e.Note == "allowed"
		if asks(e.Event) && run.Source == store.FromViewer {
			run.Pending = &store.Approval{Seq: e.Seq, Risk: *e.Risk, ExpiresAt: e.At.Add(approvalWait)}
		}
	case agent.EventNote:
		run.Success = run.Success && !strings.HasPrefix(e.Note, qa.DidNotPass)
	case agent.EventEnd:
		if r.inStretch {
			run.Usage = r.usageBefore.Plus(e.Result.Usage) // which has the writer's too
		}
		r.inStretch, run.Success, run.Outcome, run.Answer = false, e.Result.Success, e.Result.Status, cmp.Or(e.Result.Answer, run.Answer)
	}
	if r.inStretch {
		run.Steps = max(run.Steps, r.stepsBefore+e.Step)
	}
}
