package browser

import (
	"context"
	"errors"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/internal/secret"
)

type activity struct{ notes []string }

type dialog struct{}

// navigate loads url in the current tab, and waits until it can be used.
func (p *Page) navigate(ctx context.Context, url string) error {
	t := p.current()
	result, err := call(ctx, t.session, page.Navigate, page.NavigateParams{URL: url})
	if err == nil && result.ErrorText != "" {
		err = errors.New(result.ErrorText)
	}
	if err == nil {
		_, err = inMain[any](ctx, t, "() => turnout.ready()")
	}
	return err
}

func inMain[R any](ctx context.Context, t *tab, function string, args ...any) (result R, err error) {
	for range 20 {
		var f *frame
		if f, err = t.main(ctx); err != nil {
			break
		}
		if result, err = evaluate[R](ctx, f, function, args...); !errors.Is(err, errDocumentGone) {
			break
		}
	}
	return result, err
}

// Observe returns what a person would see in the current tab.
func (p *Page) Observe(ctx context.Context) (agent.View, error) {
	view, err := inMain[agent.View](ctx, p.current(), "async () => (await turnout.ready(), turnout.observe())")
	return secret.Scrubbed(&p.secrets, view), err
}

// Act does one thing.
func (p *Page) Act(ctx context.Context, a agent.Action) (agent.Effect, error) {
	t := p.current()
	at, err := inMain[[2]float64](ctx, t, "(id) => turnout.aim(id)", a.Target.ID)
	if err != nil {
		return agent.Effect{}, err
	}
	for _, kind := range []input.DispatchMouseEventType{"mousePressed", "mouseReleased"} {
		_, err = call(ctx, t.session, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: kind, X: at[0], Y: at[1], Button: "left", ClickCount: 1})
	}
	if a.Verb == agent.Type {
		_, err = call(ctx, t.session, input.InsertText, input.InsertTextParams{Text: a.Value})
	}
	return agent.Effect{Changed: true}, err
}
