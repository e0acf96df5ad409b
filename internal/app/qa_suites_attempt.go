package app

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/agent/browser"
	"github.com/turnout/turnout/agent/qa"
	"github.com/turnout/turnout/internal/browselog"
	"github.com/turnout/turnout/internal/store"
)

// browserRun returns the run that is to keep the log of an attempt at the named case or role.
func (play *suitePlay) browserRun(name string, a qa.Attempt) store.BrowserRun {
	if isSignIn(a) {
		name = "Sign-in: " + name
	}
	if a.Repeat > 1 {
		name += fmt.Sprint(", repeat ", a.Repeat)
	}
	if a.Retry > 0 {
		name += fmt.Sprint(", retry ", a.Retry)
	}
	return store.BrowserRun{
		ID: store.NewID(), Source: store.FromSuite, SuiteRun: play.run.ID, Task: a.Log, Title: name, Status: store.Running, CreatedAt: store.Now(),
	}
}

func isSignIn(a qa.Attempt) bool { return strings.HasPrefix(a.Log, qa.RolePrefix) }

// watch is [qa.Options.Watch]. It makes an attempt a browser run, which can be watched and scrubbed.
func (play *suitePlay) watch(life context.Context, name string, a qa.Attempt, page *browser.Page) qa.Watcher {
	s, err := play.viewer.raise(play.browserRun(name, a))
	play.update(func() error {
		play.viewer.node.publish(suiteRunNews, play.run.ID, play.run)
		return err
	})
	if err != nil {
		return qa.Watcher{}
	}
	return qa.Watcher{Hear: s.present(life, page), Forget: s.forget, Done: func() {
		err := play.viewer.strike(s)
		play.update(func() error {
			if play.logs[a.Log] = s.recorder; isSignIn(a) { // a role's verdict comes only with the report
				err = errors.Join(err, play.viewer.conclude(&s.run, context.Cause(life)))
			}
			return err
		})
	}}
}

// judge ends an attempt's log with its verdict. An attempt that had no page to
// watch gets the log that it left in dir.
func (play *suitePlay) judge(life context.Context, name string, a qa.Attempt, dir string) (err error) {
	r, watched := play.logs[a.Log]
	delete(play.logs, a.Log)
	switch problem := cmp.Or(a.Error, a.Failure); {
	case !watched:
		r = play.viewer.record(play.browserRun(name, a))
		text, unread := os.ReadFile(filepath.Join(dir, a.Log))
		err = errors.Join(cmp.Or(unread, browselog.Read(bytes.NewReader(text), r.add)), r.flush())
	case problem != "":
		note := agent.Event{Kind: agent.EventNote, At: time.Now().UTC(), Note: qa.DidNotPass + problem}
		err = play.viewer.save(r.run, browselog.Entry{Seq: r.seq + 1, Frame: r.frame, Event: note})
	}
	var early error
	if r.run.Success = a.Passed; a.Error != "" {
		early = blame(life, errors.New(a.Error))
	}
	return errors.Join(err, play.viewer.conclude(&r.run, early))
}
