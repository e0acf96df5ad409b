package steps

import (
	"slices"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/internal/lazy"
)

var (
	aboutCookies = anyOf(`cookies?|consent|tracking`)
	// bannerButtons are the ways out of a cookie banner, those that concede least first.
	bannerButtons = slices.Concat([]*lazy.Regexp{
		anyOf(`reject|decline|refuse|deny|disagree|(?:necessary|essential|required)(?: cookies)? only|only (?:\w+ )?(?:necessary|essential|required)|without accepting`),
	}, noButtons)
)

// IsCookieBanner reports whether a view's dialog is one, which the step "reject cookies" answers.
func IsCookieBanner(dialog string) bool { return aboutCookies.MatchString(dialog) }

// bannerExit returns the button that gets a cookie banner out of the way. It
// accepts only where there is no other way, and a step has not asked to decline.
func (p *policy) bannerExit() (agent.Control, bool) {
	if !IsCookieBanner(p.now.View.Dialog) {
		return agent.Control{}, false
	}
	names := bannerButtons
	if !aboutCookies.MatchString(p.todo[0].text) {
		names = slices.Concat(names, yesButtons)
	}
	return firstNamed(p.dialogButtons(), names)
}

func (p *policy) bannerInTheWay() bool {
	_, ok := p.bannerExit()
	return ok && !p.metBanner
}

func (p *policy) clearBanner() (move, error) {
	exit, ok := p.bannerExit()
	switch {
	case !ok && p.metBanner:
		return finish(), nil
	case !ok:
		return p.linger(&impasse{why: "there is no cookie banner with a way to decline", near: p.dialogButtons()})
	}
	m := finish(clickOn(exit))
	m.then = func() { p.metBanner = true }
	return m, nil
}
