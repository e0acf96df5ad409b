package steps

import (
	"context"

	"github.com/turnout/turnout/agent"
)

// plan returns the next move towards an instruction.
func (p *policy) plan(ctx context.Context, in instruction) (move, error) {
	if check, ok := p.asCheck(in); ok {
		return instead(check), nil
	}
	switch in.kind {
	case click, doubleClick, rightClick, hover, open, visit, download:
		return p.point(ctx, in)
	case unfold:
		return p.unfold(ctx, in)
	case command:
		return p.command(in)
	case enter, set:
		return p.enter(ctx, in)
	case choose:
		return p.choose(ctx, in)
	case tick, untick, toggle:
		return p.tick(ctx, in)
	case empty:
		return p.empty(ctx, in)
	case upload:
		return p.upload(ctx, in)
	case press:
		return p.press(ctx, in)
	case drag:
		return p.drag(ctx, in)
	case scroll:
		return p.scroll(ctx, in)
	case back:
		return finish(p.onPage(agent.Back, "")), nil
	case reload:
		return move{actions: []agent.Action{p.onPage(agent.Go, p.now.View.URL)}, finishes: true, quiet: true}, nil
	case switchTab, closeTab:
		return p.window(ctx, in)
	case accept, dismiss:
		return p.answer(in)
	case clearBanner:
		return p.clearBanner()
	case wait, expect:
		return p.await(in)
	case expectGone, expectState, expectValue:
		return p.expect(in)
	case search:
		return p.search(ctx, in)
	case signIn:
		return p.signIn(in)
	case fillForm:
		return p.fillForm(in)
	case submit:
		return p.submit()
	case read:
		return p.read(ctx, in)
	default:
		return p.seek(ctx, in)
	}
}
