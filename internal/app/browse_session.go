package app

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/agent/vote"
	"github.com/turnout/turnout/provider"
)

// A Session is a tab, with the secrets that it was given and the one action, if
// any, that awaits approval.
type Session struct {
	*Tab
	secrets []agent.Secret
	held    *heldAction
}

// A heldAction is one that the gate stopped, and where.
type heldAction struct {
	approval    string
	action      agent.Action
	task        agent.Task
	url, dialog string
}

func (s *Session) keep(secrets []agent.Secret) {
	for _, secret := range secrets {
		s.hidden.Add(secret.Value)
		s.secrets = append(slices.DeleteFunc(s.secrets, func(old agent.Secret) bool { return old.Name == secret.Name }), secret)
	}
}

// Run does a job. If it is to ask about irreversible actions, it stops at the
// first, and [Outcome.Approval] lets that one through until the next job.
func (s *Session) Run(ctx context.Context, p *provider.Provider, job Job) (*Outcome, error) {
	s.held, job.Task.Secrets = nil, s.secrets
	o, err := s.Tab.Run(ctx, p, job)
	if o.Refused != nil && job.Options.Irreversible == agent.Ask {
		o.Approval = rand.Text()[:10]
		s.held = &heldAction{approval: o.Approval, action: o.Refused.Action, task: job.Task, url: o.View.URL, dialog: o.View.Dialog}
	}
	return o, err
}

// Approve takes the action that was held, once, if the page is still where it was.
func (s *Session) Approve(ctx context.Context, p *provider.Provider, approval string, opts agent.Options) (*Outcome, error) {
	held := s.held
	if held == nil || held.approval != approval {
		return nil, errors.New("no action awaits that approval: each is good once, until the session's next action")
	}
	s.held = nil
	view, err := s.Observe(ctx)
	if err != nil {
		return nil, err
	}
	current := held.action
	current.Target, _ = view.Control(held.action.Target.ID)
	if view.URL != held.url || view.Dialog != held.dialog || !sameAction(current, held.action) {
		return nil, fmt.Errorf("the page has changed, so nothing was done; ask again to %s", held.action)
	}
	opts.Irreversible = agent.Ask
	opts.Approve = func(_ context.Context, risk agent.Risk) (bool, error) {
		return sameAction(risk.Action, held.action), nil
	}
	return s.Run(ctx, p, Job{Task: held.task, Actions: []agent.Action{held.action}, Options: opts})
}

func sameAction(a, b agent.Action) bool {
	return a.String() == b.String() && a.Target.ID == b.Target.ID && a.Target.URL == b.Target.URL && a.Target.Context == b.Target.Context
}

// Go opens an address in the session's page.
func (s *Session) Go(ctx context.Context, p *provider.Provider, address string, opts agent.Options) (*Outcome, error) {
	if err := agent.CheckURL(address); err != nil {
		return nil, err
	}
	view, err := s.Observe(ctx)
	if err != nil {
		return nil, err
	}
	page, ok := view.Page()
	if !ok {
		return nil, fmt.Errorf("answer the dialog first: %s", view.Dialog)
	}
	return s.Run(ctx, p, Job{Task: agent.Task{Goal: address}, Actions: []agent.Action{{Verb: agent.Go, Target: page, Value: address}}, Options: opts})
}

// ReadTable reads the whole of the table or list that an option names, or else
// the one that best matches some words. It leaves a held action as it is.
func (s *Session) ReadTable(ctx context.Context, p *provider.Provider, which string) (agent.Value, error) {
	view, err := s.Observe(ctx)
	if err != nil {
		return agent.Value{}, err
	}
	tables := slices.DeleteFunc(Choices(view, which), func(o vote.Option) bool { return o.Action.Verb != agent.Read })
	if len(tables) == 0 {
		return agent.Value{}, errors.New("the page has no table or list; read it as text")
	}
	table := tables[max(0, slices.IndexFunc(tables, func(o vote.Option) bool { return o.ID == which }))]
	o, err := s.Tab.Run(ctx, p, Job{Task: agent.Task{Goal: table.Description}, Actions: []agent.Action{table.Action}})
	switch {
	case err != nil:
		return agent.Value{}, err
	case len(o.Values) == 0:
		return agent.Value{}, fmt.Errorf("could not %s: %s", table.Description, o.Reason)
	}
	return o.Values[0], nil
}
