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

// Choices returns the single actions that a caller may pick in a view: those
// that best match some words, and then the rest in reading order.
func Choices(view agent.View, words string) []vote.Option {
	offering := vote.Offer(agent.Task{Goal: words, Files: []string{""}}, view) // the caller names the file later
	all := offering.Options
	for _, group := range offering.Groups {
		all = append(all, group.Options...)
	}
	return slices.DeleteFunc(all, func(o vote.Option) bool {
		return o.Action.Verb == "" || o.Action.Verb == agent.Copy || o.Action.Verb == agent.Go
	})
}

// A Pick is one of the [Choices], with what it needs.
type Pick struct {
	Option string
	// Value is the text, choice or key; for a drag, a direction or the option to
	// drop on. Nil is no value, as the empty one clears a field.
	Value *string
	// Secret names the secret to type, and File is the path to upload.
	Secret, File string
}

// In returns the task and the actions of a [Job] that takes the pick in a view.
func (p Pick) In(view agent.View) (agent.Task, []agent.Action, error) {
	choices := Choices(view, "")
	find := func(id string) int { return slices.IndexFunc(choices, func(o vote.Option) bool { return o.ID == id }) }
	at := find(p.Option)
	if at < 0 {
		return agent.Task{}, nil, fmt.Errorf("the page has no option %q now; list its options again", p.Option)
	}
	option, task := choices[at], agent.Task{Goal: "Take the chosen action"}
	action := option.Action
	switch {
	case action.Verb == agent.Upload && p.File == "":
		return agent.Task{}, nil, fmt.Errorf("%s needs a file", p.Option)
	case action.Verb == agent.Upload:
		action.Value, task.Files = p.File, []string{p.File}
	case !option.NeedsValue && (p.Value != nil || p.Secret != ""):
		return agent.Task{}, nil, fmt.Errorf("%s takes no value: it is to %s", p.Option, option.Description)
	case !option.NeedsValue:
	case p.Secret != "":
		action.Secret = p.Secret
	case p.Value == nil:
		return agent.Task{}, nil, fmt.Errorf("%s needs a value: it is to %s", p.Option, option.Description)
	case action.Verb == agent.Drag && find(*p.Value) >= 0:
		action.Onto = choices[find(*p.Value)].Action.Target
	default:
		action.Value = *p.Value
		task.Facts = []agent.Fact{{Name: "value", Value: *p.Value}}
	}
	return task, []agent.Action{action}, nil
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
