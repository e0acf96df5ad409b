package browser

import (
	"context"
	"slices"
	"strings"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/internal/clip"
)

// choose selects a value in a select element, or in a dropdown that a page has built itself.
func (p *Page) choose(ctx context.Context, n node, value string) (agent.Effect, error) {
	before, err := inspect(ctx, n)
	switch {
	case err != nil || before.Disabled:
		return problem("it is disabled"), err
	case before.Kind != "select":
		return p.chooseOption(ctx, n, before, value)
	}
	i := matchChoice(before.Choices, value)
	if i < 0 {
		return problem("it has no one choice %q", value), nil
	}
	chosen := []int{i}
	if before.Multiple {
		chosen = slices.Compact(slices.Sorted(slices.Values(append(chosen, before.Chosen...))))
	}
	if slices.Equal(chosen, before.Chosen) {
		return agent.Effect{Verified: true}, nil
	}
	effect, err := p.setChosen(ctx, n, chosen)
	effect.Undo = func(ctx context.Context) error { return restored(p.setChosen(ctx, n, before.Chosen)) }
	return effect, err
}

// setChosen stands in for a select's popup, which is the browser's and takes no input of ours.
func (p *Page) setChosen(ctx context.Context, n node, chosen []int) (agent.Effect, error) {
	out, err := p.watch(ctx, n, otherInput, func() error {
		return n.frame.run(ctx, "turnout.setChosen", n.id, chosen)
	})
	if err != nil {
		return out.Effect, err
	}
	after, err := inspect(ctx, n)
	if gone(err) {
		return out.Effect, nil
	}
	if out.Verified = slices.Equal(after.Chosen, chosen); !out.Verified {
		out.Problem = "the page changed the choice to “" + after.Value + "”"
	}
	return out.Effect, err
}

// matchChoice returns the choice that is value, or else the only one that has its words, or -1.
func matchChoice(choices []string, value string) int {
	value = clip.OneLine(value)
	if i := slices.Index(choices, value); i >= 0 {
		return i
	}
	if i := slices.IndexFunc(choices, func(c string) bool { return strings.EqualFold(c, value) }); i >= 0 {
		return i
	}
	holds := func(choice string) bool {
		return strings.Contains(" "+strings.ToLower(strings.ReplaceAll(choice, ",", ""))+" ", " "+strings.ToLower(value)+" ")
	}
	if i := slices.IndexFunc(choices, holds); i >= 0 && !slices.ContainsFunc(choices[i+1:], holds) {
		return i
	}
	return -1
}

// chooseOption opens a dropdown, or types into it, and clicks the option that appears.
func (p *Page) chooseOption(ctx context.Context, n node, before field, value string) (effect agent.Effect, err error) {
	closed, err := n.tab.view(ctx)
	if err != nil {
		return effect, err
	}
	option, found := findOption(closed, closed, value, before.Choices)
	if !found {
		if before.Editable {
			effect, err = p.write(ctx, n, before, value)
		} else if before.Expanded != "true" {
			effect, err = p.click(ctx, n, agent.Click)
		}
		if err != nil || effect.Problem != "" {
			return effect, err
		}
		open, err := n.tab.view(ctx)
		if err != nil {
			return effect, err
		}
		if option, found = findOption(closed, open, value, nil); !found {
			effect.Verified, effect.Problem = false, "it offers no one choice “"+value+"”"
			return effect, nil
		}
	}
	target, err := p.find(ctx, option)
	if err != nil {
		return effect, err
	}
	if option.Is(agent.Selected) && slices.Contains(strings.Split(before.Value, ", "), option.Name) && !effect.Changed {
		return agent.Effect{Verified: true}, nil // another click might take it out again
	}
	out, err := p.tap(ctx, target, agent.Click)
	if effect = followedBy(effect, out.Effect); err != nil || effect.Problem != "" {
		return effect, err
	}
	after, err := inspect(ctx, n)
	if gone(err) {
		return effect, nil
	}
	effect.Verified = out.Changed && strings.Contains(strings.ToLower(after.Shown), strings.ToLower(value))
	if before.Value != "" && !before.Editable {
		effect.Undo = func(ctx context.Context) error { return restored(p.choose(ctx, n, before.Value)) }
	}
	return effect, err
}

// findOption looks for value among the controls that opening a dropdown brought
// up, and among the options that it is known to own.
func findOption(closed, open agent.View, value string, owned []string) (agent.Control, bool) {
	old := map[string]bool{}
	for _, c := range closed.Controls {
		old[c.ID] = true
	}
	var options []agent.Control
	var names []string
	for _, c := range open.Controls {
		isOption := c.Role == "option" && (owned == nil || slices.Contains(owned, c.Name))
		// The gate judged only the choice, so nothing is clicked that says more or does more.
		if (isOption || !old[c.ID]) && (c.Can(agent.Click) || c.Can(agent.Tick)) && !c.Is(agent.Danger) && !c.Is(agent.Submits) &&
			(c.Role == "option" || strings.HasPrefix(strings.ToLower(c.Name), strings.ToLower(value))) && !c.Can(agent.Select) {
			options, names = append(options, c), append(names, c.Name)
		}
	}
	if i := matchChoice(names, value); i >= 0 {
		return options[i], true
	}
	return agent.Control{}, false
}
