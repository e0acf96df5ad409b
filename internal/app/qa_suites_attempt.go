package app

import (
	"bytes"
	"cmp"
	"context"
	"errors"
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

func (play *suitePlay) newLog(name string) store.BrowserRun {
	return store.BrowserRun{ID: store.NewID(), Source: store.FromSuite, SuiteRun: play.run.ID, Task: name, Status: store.Running, CreatedAt: store.Now()}
}

// watch is [qa.Options.Watch]. It makes an attempt a browser run, which can be watched and scrubbed.
func (play *suitePlay) watch(life context.Context, log string, page *browser.Page) (hear func(agent.Event), done func()) {
	s, err := play.viewer.raise(play.newLog(log))
	play.update(func() error {
		play.viewer.node.publish(suiteRunNews, play.run.ID, play.run)
		return err
	})
	if err != nil {
		return func(agent.Event) {}, func() {}
	}
	return s.present(life, page), func() {
		err := play.viewer.strike(s)
		play.update(func() error {
			if play.logs[log] = s.recorder; strings.HasPrefix(log, qa.RolePrefix) { // a role's verdict comes only with the report
				err = errors.Join(err, play.viewer.conclude(&s.run, context.Cause(life)))
			}
			return err
		})
	}
}

// judge ends an attempt's log with its verdict. An attempt that had no page to
// watch gets the log that it left in dir.
func (play *suitePlay) judge(life context.Context, a qa.Attempt, dir string) (err error) {
	r, watched := play.logs[a.Log]
	delete(play.logs, a.Log)
	switch problem := cmp.Or(a.Error, a.Failure); {
	case !watched:
		r = play.viewer.record(play.newLog(a.Log))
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
