package browser

import (
	"cmp"
	"context"
	"fmt"

	"github.com/chromedp/cdproto/page"

	"github.com/turnout/turnout/agent"
)

// A dialog is a native confirm or prompt, which stops its tab until it is answered.
type dialog struct {
	control agent.Control
	session *session
}

func (t *tab) trackDialogs(s *session) {
	p := t.page
	on(s, page.JavascriptDialogOpening, func(e *page.EventJavascriptDialogOpening) {
		// A dialog in another tab may stop this one too, and nobody would see why.
		if e.Type == "alert" || t != p.current() {
			p.update(func() {
				a := &p.activity
				a.notes = append(a.notes, fmt.Sprintf("dismissed the %s “%s”", e.Type, e.Message))
				if t == p.active {
					a.changed, a.alerts = true, append(a.alerts, e.Message)
				}
			})
			post(s, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{})
			return
		}
		control := agent.Control{Role: agent.RoleDialog, Name: e.Message, Verbs: []agent.Verb{agent.Accept, agent.Dismiss}, States: []agent.State{agent.InDialog}, Origin: agent.Origin(e.URL)}
		if e.Type == "prompt" {
			control.Value, control.Verbs = e.DefaultPrompt, append(control.Verbs, agent.Type)
		}
		if e.Type == "beforeunload" {
			control.Name = "Leave this page? Changes may not be saved."
		}
		p.update(func() {
			t.clearDialog()
			p.serial++
			control.ID, control.Name = fmt.Sprintf("dialog%d", p.serial), cmp.Or(control.Name, "The page asks for confirmation.")
			t.dialog, p.activity.changed = &dialog{control: control, session: s}, true
			close(t.stopped)
		})
	})
	on(s, page.JavascriptDialogClosed, func(*page.EventJavascriptDialogClosed) { p.update(t.clearDialog) })
}

// clearDialog lets commands reach the tab again. The lock is held.
func (t *tab) clearDialog() {
	if t.dialog != nil {
		t.dialog, t.stopped = nil, make(chan struct{})
	}
}

func (p *Page) openDialog() *dialog { return locked(p, func() *dialog { return p.active.dialog }) }

func (p *Page) dialogOpen() bool { return p.openDialog() != nil }

// answer accepts or dismisses the dialog. To type into a prompt is to fill it in, not to send it.
func (p *Page) answer(ctx context.Context, a agent.Action) (agent.Effect, error) {
	t, d := p.current(), p.openDialog()
	switch {
	case d == nil || d.control.ID != a.Target.ID:
		return agent.Effect{}, agent.ErrStale
	case !d.control.Can(a.Verb):
		return cannot(a), nil
	case a.Verb == agent.Type:
		p.update(func() { d.control.Value = a.Value })
		return agent.Effect{Changed: true, Verified: true}, nil
	}
	out, err := p.watch(ctx, node{tab: t}, unwatched, func() error {
		p.update(t.clearDialog)
		_, err := call(ctx, d.session, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: a.Verb == agent.Accept, PromptText: cmp.Or(a.Value, d.control.Value)})
		return err
	})
	out.Changed, out.Verified = true, a.Verb == agent.Dismiss
	return out.Effect, err
}
