package browser

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/turnout/turnout/agent"
)

const (
	// maxRounds is how many times one effect may set off another, as a redirect
	// or a request made from a response does, before the rest counts as background.
	maxRounds = 8
	// frameLimit is how long a frame other than the one acted on may keep us waiting.
	frameLimit = 5 * time.Second
)

// A gesture is a kind of input, which tells the page's watch what to expect.
type gesture string

const (
	pressing   gesture = "press" // it must land on its target
	hovering   gesture = "hover"
	keying     gesture = "keys" // moving the focus is an effect
	waiting    gesture = "wait" // whatever changes is an effect
	otherInput gesture = "other"
	// unwatched input is for the browser, not for a document.
	unwatched gesture = ""
)

// A sighting is what one document's watch saw.
type sighting struct {
	Changed   bool `json:"changed"`
	Submitted bool `json:"submitted"`
	// Missed means that a press did not land on its target, and so reached nothing.
	Missed bool `json:"missed"`
	// Slipped means that the target moved away between press and release.
	Slipped bool `json:"slipped"`
}

// An outcome is what came of some input.
type outcome struct {
	agent.Effect
	missed, navigated bool
	chooser           *chooser
}

// watch sends input, waits for its own effects, and reports them.
func (p *Page) watch(ctx context.Context, n node, kind gesture, send func() error) (outcome, error) {
	frames := n.tab.allFrames()
	p.update(func() {
		old := p.activity
		p.activity = activity{acting: true, gesture: kind, awaited: map[string]errand{}, notes: old.notes, files: old.files, alerts: old.alerts, failed: old.failed}
		if n.frame != nil {
			n.tab.touched = n.frame.id
		}
	})
	defer p.update(func() { p.activity.acting = false })

	var err error
	if kind != unwatched {
		_, err = inEach[any](ctx, frames, n.frame, func(f *frame) evaluation {
			if f == n.frame {
				return f.start("turnout.begin", kind, n.id)
			}
			return f.start("turnout.begin", kind, "")
		})
		if err != nil {
			return outcome{}, err
		}
	}
	p.update(func() { p.sent = true })
	if err = send(); err == nil || interrupted(err) {
		err = p.settle(ctx, n.frame)
	}
	if err != nil {
		return outcome{}, err
	}

	var sightings []sighting
	if !p.dialogOpen() {
		if frames = n.tab.allFrames(); p.current() != n.tab {
			frames = append(frames, p.current().allFrames()...)
		}
		sightings, err = inEach[sighting](ctx, frames, n.frame, func(f *frame) evaluation { return f.start("turnout.end") })
		if err != nil && !interrupted(err) {
			return outcome{}, err
		}
	}
	return locked(p, func() outcome { return p.activity.conclude(sightings) }), nil
}

// conclude sums up an action, and hands over its notes and files, once. The lock is held.
func (a *activity) conclude(sightings []sighting) outcome {
	out := outcome{navigated: a.navigated, chooser: a.chooser}
	out.Effect = agent.Effect{Problem: a.problem, Changed: a.changed, Submitted: a.submitted, Notes: a.notes, Files: a.files}
	a.notes, a.files = nil, nil
	for _, seen := range sightings {
		out.Changed, out.Submitted = out.Changed || seen.Changed, out.Submitted || seen.Submitted
		out.missed = out.missed || seen.Missed || seen.Slipped
	}
	out.missed = out.missed && !a.changed && !out.Submitted // never repeat what may have had an effect
	return out
}

// settle waits until the browser has finished what the action started, and the
// documents have finished reacting.
func (p *Page) settle(ctx context.Context, touched *frame) error {
	for range maxRounds {
		if err := p.finishErrands(ctx); err != nil || p.dialogOpen() {
			return err
		}
		t, started := p.current(), locked(p, func() int { return p.activity.started })
		top, err := t.main(ctx)
		if err == nil {
			frames := []*frame{top}
			if touched != nil && touched.id != top.id {
				frames = append(frames, cmp.Or(t.frame(touched.id), top))
			}
			var downloading []bool
			downloading, err = inEach[bool](ctx, slices.Compact(frames), top, func(f *frame) evaluation { return f.start("turnout.settle") })
			if slices.Contains(downloading, true) {
				p.expectDownload()
			}
		}
		if err != nil && !interrupted(err) {
			return err
		}
		if err == nil && locked(p, func() bool { return p.activity.started == started && p.active == t }) {
			break
		}
	}
	return nil
}

// waitLimit is how long a Wait waits if nothing changes.
const waitLimit = time.Second

func (p *Page) wait(ctx context.Context, n node) (agent.Effect, error) {
	out, err := p.watch(ctx, n, waiting, func() error {
		return n.frame.run(ctx, "turnout.nextMutation", waitLimit.Milliseconds())
	})
	return out.Effect, err
}
