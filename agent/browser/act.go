package browser

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/internal/netguard"
	"github.com/turnout/turnout/internal/secret"
)

var errNotRestored = errors.New("it could not be put back as it was")

// A node is an element in a document, or with no id the document itself.
type node struct {
	tab   *tab
	frame *frame
	id    string
}

// Act does one thing, waits for that thing's own effects, and reports them.
func (p *Page) Act(ctx context.Context, a agent.Action) (agent.Effect, error) {
	if address := destination(a); isInternal(address) {
		return secret.Scrubbed(&p.secrets, problem("%v: %s is not a web address", netguard.ErrBlocked, address)), nil
	}
	if a.Secret != "" || a.Verb == agent.Type && a.Target.Type == "password" {
		p.KeepSecret(a.Value)
	}
	p.update(func() {
		p.sent, p.refusal = false, nil
		if a.Verb != agent.Wait { // what the last action was told is still news after a wait
			p.activity.alerts, p.activity.failed = nil, newFailures()
		}
	})

	effect, err := p.act(ctx, a)
	switch {
	case !gone(err):
	case locked(p, func() bool { return p.sent }):
		effect.Changed, effect.Verified, effect.Problem, err = true, false, "the page changed before it could be finished", nil
	default:
		effect, err = agent.Effect{}, agent.ErrStale
	}
	if refusal := p.takeRefusal(); refusal != nil && err == nil {
		effect.Problem, effect.Verified = refusal.Error(), false
	}
	undo := effect.Undo
	if effect.Undo = nil; undo != nil && effect.Changed && !effect.Submitted {
		effect.Undo = func(ctx context.Context) error { return p.secrets.Error(undo(ctx)) }
	}
	return secret.Scrubbed(&p.secrets, effect), p.secrets.Error(err)
}

func (p *Page) act(ctx context.Context, a agent.Action) (agent.Effect, error) {
	switch {
	case a.Target.Role == agent.RoleDialog || p.dialogOpen():
		return p.answer(ctx, a)
	case a.Target.Role == agent.RoleWindow:
		return p.actOnWindow(ctx, a)
	}
	n, err := p.find(ctx, a.Target)
	if err != nil {
		return agent.Effect{}, err
	}
	switch a.Verb {
	case agent.Go:
		return p.goTo(ctx, a.Value)
	case agent.Back:
		return p.back(ctx)
	case agent.Wait:
		return p.wait(ctx, n)
	case agent.Scroll:
		return p.scroll(ctx, n, a.Value)
	case agent.Press:
		return p.press(ctx, n, a.Value)
	}
	if n.id == "" {
		return cannot(a), nil
	}
	switch a.Verb {
	case agent.Click, agent.DoubleClick, agent.RightClick:
		return p.click(ctx, n, a.Verb)
	case agent.Hover:
		return p.hover(ctx, n)
	case agent.Tick, agent.Untick:
		return p.tick(ctx, n, a.Verb == agent.Tick)
	case agent.Type:
		return p.fill(ctx, n, a.Value)
	case agent.Select:
		return p.choose(ctx, n, a.Value)
	case agent.Drag:
		return p.drag(ctx, n, a)
	case agent.Upload:
		return p.upload(ctx, n, a.Value)
	case agent.Read:
		return p.read(ctx, n)
	}
	return cannot(a), nil
}

// find returns the node that a control stands for, if it still means the same.
func (p *Page) find(ctx context.Context, c agent.Control) (node, error) {
	t := p.current()
	top, err := t.main(ctx)
	if err != nil || c.ID == pageID || c.ID == "" {
		return node{tab: t, frame: top}, err
	}
	serial, id, _ := strings.Cut(c.ID, ".")
	frames := t.allFrames()
	i := slices.IndexFunc(frames, func(f *frame) bool { return strconv.Itoa(f.serial) == serial })
	if i < 0 {
		return node{}, agent.ErrStale
	}
	err = frames[i].run(ctx, "turnout.confirmMeaning", id)
	return node{tab: t, frame: frames[i], id: id}, err
}

func cannot(a agent.Action) agent.Effect {
	return problem("one cannot %s %s", strings.ReplaceAll(string(a.Verb), "_", "-"), a.Target)
}

func problem(format string, args ...any) agent.Effect {
	return agent.Effect{Problem: fmt.Sprintf(format, args...)}
}

// gone reports whether input, once sent, has taken its own target away.
func gone(err error) bool { return errors.Is(err, agent.ErrStale) || interrupted(err) }

// followedBy returns the effect of two pieces of input that make one action.
func followedBy(first, then agent.Effect) agent.Effect {
	then.Changed, then.Submitted = first.Changed || then.Changed, first.Submitted || then.Submitted
	then.Notes, then.Files = append(first.Notes, then.Notes...), append(first.Files, then.Files...)
	return then
}

// restored turns the result of an action that undoes another into the result of an Undo.
func restored(effect agent.Effect, err error) error {
	if err == nil && !effect.Verified {
		return errNotRestored
	}
	return err
}
