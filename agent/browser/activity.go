package browser

import (
	"context"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
)

// How long each thing that an action starts is waited for.
const (
	promiseLimit  = time.Second      // a navigation or a tab that was asked for starts at once, or was refused
	fetchLimit    = 3 * time.Second  // a read that takes longer is most likely a long poll
	sendLimit     = 15 * time.Second // the answer to a submission says whether it worked
	loadLimit     = replyLimit       // for a tab's next document
	downloadLimit = 2 * time.Minute
)

// An activity is what the browser has reported since the last action. The
// page's lock guards it.
type activity struct {
	acting  bool
	gesture gesture
	// awaited is what the action started and has not finished, by the ID of its
	// request, frame or download.
	awaited map[string]errand
	started int // how many errands there have been

	changed, submitted, navigated bool
	downloads                     int
	problem                       string
	notes, files, alerts          []string
	failed                        failures
	chooser                       *chooser
	dragged                       *input.DragData
}

// An errand is one thing that an action waits for.
type errand struct {
	session *session
	frame   cdp.FrameID
	until   time.Time
	overdue string // the note to make if it does not finish
}

// The errands that have no ID yet.
const (
	awaitedTab      = "tab"
	awaitedDownload = "download"
)

// await has the action under way, if any, wait for something. The lock is held.
func (a *activity) await(id string, limit time.Duration, e errand) {
	if a.acting {
		e.until = time.Now().Add(limit)
		a.awaited[id] = e
		a.started++
	}
}

// busy reports whether there is still something to wait for. The lock is held.
func (a *activity) busy() bool {
	for id, e := range a.awaited {
		left := time.Until(e.until)
		if left <= 0 && e.overdue != "" {
			a.notes = append(a.notes, e.overdue)
		}
		if left <= 0 || e.session.life.Err() != nil {
			delete(a.awaited, id)
		}
	}
	return len(a.awaited) > 0
}

// finishErrands waits for what the action has started.
func (p *Page) finishErrands(ctx context.Context) error {
	const recheck = 100 * time.Millisecond // no event marks the passing of a limit
	for {
		done, err := p.until(ctx, recheck, func() bool { return p.active.dialog != nil || !p.activity.busy() })
		if done || err != nil {
			return err
		}
	}
}
