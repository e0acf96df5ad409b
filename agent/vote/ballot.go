package vote

import (
	"context"
	"fmt"
	"slices"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/agent"
)

// maxForeseen is how many actions have their value asked for before anyone knows
// which will be picked. Each costs some tokens; a miss costs a request.
const maxForeseen = 6

// A ballot is one step's questions and their answers.
type ballot struct {
	turnout.Response
	now    *agent.Situation
	state  turnout.Content
	menu   menu
	values map[string]menu // by the ID of the question that offered them
}

// cast asks everything that the step may need, in one request.
func cast(ctx context.Context, now *agent.Situation, before agent.View) (*ballot, error) {
	state, err := describeSituation(now, before)
	if err != nil {
		return nil, err
	}
	b := &ballot{now: now, state: state, menu: actionMenu(now, now.Allows), values: map[string]menu{}}
	questions := []turnout.Question{actionQuestion(b.menu), judgement(askGoalMet), judgement(askStuck)}

	// There is no point in asking about a step that could be neither undone nor escalated.
	if n := len(now.History); n > 0 {
		if last := now.History[n-1]; last.Worked() && (last.Undo != nil && !last.Submitted || last.Irreversible) {
			questions = append(questions, judgement(askOffPath))
			if !last.Verified {
				questions = append(questions, judgement(askFailed))
			}
		}
	}
	for _, it := range b.foreseen() {
		questions = append(questions, b.valueQuestion(it, foreseenBytes))
	}
	if err := b.ask(ctx, questions); err != nil {
		return nil, err
	}
	return b, abstention(b.Response)
}

// foreseen returns the likeliest of the actions that need a value.
func (b *ballot) foreseen() []item {
	var likely []item
	for _, it := range b.menu.shown {
		filled := it.action.Verb == agent.Type && it.action.Target.Value != ""
		unasked := it.action.Verb == agent.Copy && !asksForValue.MatchString(b.now.Task.Goal)
		if it.needsValue && !filled && !unasked && it.action.Verb != agent.Press && len(likely) < maxForeseen {
			likely = append(likely, it)
		}
	}
	return likely
}

func (b *ballot) valueQuestion(it item, budget int) turnout.Question {
	m := newMenu(candidates(b.now, it.action), budget)
	b.values[valueID(it)] = m
	return choiceQuestion(valueID(it), valueInstructions(it.action), m)
}

func valueID(it item) string { return "value_for_" + it.id }

// ask adds the answers to more questions about the same state.
func (b *ballot) ask(ctx context.Context, questions []turnout.Question) error {
	if len(questions) == 0 {
		return nil
	}
	record, err := b.now.Ask(ctx, turnout.Request{State: b.state, Questions: questions})
	b.Answers = slices.Concat(record.Answers, b.Answers) // the newest answer to a question is found first
	return err
}

// actions returns what picking an option comes to, which may be nothing.
func (b *ballot) actions(ctx context.Context, option string) ([]agent.Action, error) {
	picked, ok, err := b.descend(ctx, b.menu, option, askAction, actionInstructions)
	if !ok {
		return nil, err
	}
	parts := picked.parts
	if parts == nil {
		parts = []item{picked}
	}

	var unasked []turnout.Question
	for _, part := range parts {
		if _, asked := b.values[valueID(part)]; part.needsValue && !asked {
			unasked = append(unasked, b.valueQuestion(part, followUpBytes/len(parts)))
		}
	}
	if err := b.ask(ctx, unasked); err != nil {
		return nil, err
	}

	var actions []agent.Action
	for _, part := range parts {
		action, ok, err := b.bind(ctx, part, picked.parts == nil)
		if err != nil {
			return nil, err
		}
		if ok && b.now.Allows(action) {
			actions = append(actions, action)
		}
	}
	return actions, nil
}

// bind returns an item's action with the value that the model picked for it. The
// text model writes only for a field that was picked for its own sake.
func (b *ballot) bind(ctx context.Context, it item, mayWrite bool) (agent.Action, bool, error) {
	if !it.needsValue {
		return it.action, true, nil
	}
	id := valueID(it)
	value, ok, err := b.descend(ctx, b.values[id], b.Answer(id).Choice, id, valueInstructions(it.action))
	if ok || err != nil || !mayWrite || !b.now.CanWrite() || it.action.Verb != agent.Type || it.action.Target.Type == "password" {
		return value.action, ok, err
	}
	it.action.Value, err = b.now.Write(ctx, it.action.Target)
	return it.action, err == nil, err
}

// descend returns the item that option stands for, opening groups until it reaches one.
func (b *ballot) descend(ctx context.Context, m menu, option, id, instructions string) (item, bool, error) {
	for {
		i := slices.IndexFunc(m.groups, func(g group) bool { return g.id == option })
		if i < 0 {
			it, ok := m.item(option)
			return it, ok, nil
		}
		m = newMenu(slices.Clone(m.groups[i].items), followUpBytes)
		within := id + "_within"
		if err := b.ask(ctx, []turnout.Question{choiceQuestion(within, instructions, m)}); err != nil {
			return item{}, false, err
		}
		option = b.Answer(within).Choice
	}
}

// abstention returns [agent.ErrCannotJudge] if the model would not pick an action.
func abstention(resp turnout.Response) error {
	if why := resp.Answer(askAction).Abstained; why != "" {
		return fmt.Errorf("%w: %s", agent.ErrCannotJudge, why)
	}
	return nil
}
