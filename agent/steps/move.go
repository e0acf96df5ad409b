package steps

import (
	"github.com/turnout/turnout/agent"
)

// A move is what to do next about an instruction. With no actions, there is
// nothing to send: the instruction already holds, or has been rewritten.
type move struct {
	actions []agent.Action
	// finishes marks the move that completes the instruction.
	finishes bool
	// quiet allows the actions to change nothing, and optional even to fail.
	quiet, optional bool
	// then is called once the actions have been carried out.
	then func()
	// instead, if set, are the simpler instructions that this one comes to.
	instead []instruction
}

// instead returns the move that puts simpler instructions in place of the one in hand.
func instead(with ...instruction) move { return move{instead: with} }

// finish returns the move that completes the instruction in hand.
func finish(actions ...agent.Action) move { return move{actions: actions, finishes: true} }

// proceed returns a move that takes the instruction in hand to its next stage.
func (p *policy) proceed(actions ...agent.Action) move {
	return move{actions: actions, then: func() { p.stage, p.waits = p.stage+1, 0 }}
}

// linger gives the page a little longer before giving up with err, and longer still if it is loading.
func (p *policy) linger(err error) (move, error) {
	if page, _ := p.now.View.Page(); p.waits >= maxWaits && !p.stillLoading() || !page.Can(agent.Wait) {
		return move{}, err
	}
	return p.pause(), nil
}

// stillLoading reports whether the page says that it is loading, and has not said so for too long.
func (p *policy) stillLoading() bool { return p.now.View.Loading != "" && p.waits < maxLoadingWaits }

func (p *policy) pause() move {
	return move{actions: []agent.Action{p.onPage(agent.Wait, "")}, optional: true, then: func() { p.waits++ }}
}

func (p *policy) onPage(verb agent.Verb, value string) agent.Action {
	page, _ := p.now.View.Page()
	return agent.Action{Verb: verb, Target: page, Value: value}
}

func clickOn(c agent.Control) agent.Action { return agent.Action{Verb: agent.Click, Target: c} }
