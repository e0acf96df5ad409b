package steps

import (
	"cmp"
	"context"
	"strings"
	"unicode/utf8"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/internal/lazy"
)

var (
	keyNames = map[string]string{
		"ctrl": "Control", "cmd": "Meta", "command": "Meta", "option": "Alt", "return": "Enter", "esc": "Escape", "del": "Delete",
		"spacebar": "Space", "pageup": "PageUp", "pagedown": "PageDown",
		"up": "ArrowUp", "down": "ArrowDown", "left": "ArrowLeft", "right": "ArrowRight",
	}
	keyNoise = strings.NewReplacer(" ", "", "arrow", "")
	keyJoint = lazy.Compile(`\b[+-]`)
)

// key spells a key as browsers do: "ctrl + a" is Control+a.
func key(text string) string {
	text, _ = unquote(text)
	parts := keyJoint.Split(keyNoise.Replace(strings.ToLower(text)), -1)
	for i, part := range parts {
		if utf8.RuneCountInString(part) > 1 {
			parts[i] = cmp.Or(keyNames[part], strings.ToUpper(part[:1])+part[1:])
		}
	}
	return strings.Join(parts, "+")
}

func (p *policy) press(ctx context.Context, in instruction) (move, error) {
	action := p.onPage(agent.Press, key(in.first().value))
	if text := in.first().target; text != "" {
		c, err := p.find(ctx, p.controls(clickable), text)
		if action.Target = c; err != nil {
			return move{}, err
		}
	} else if focused := p.controls(func(c agent.Control) bool { return c.Is(agent.Focused) && c.Can(agent.Press) }); len(focused) > 0 {
		action.Target = focused[0]
	}
	m := finish(action)
	m.quiet = action.Value != "Enter" // most keys only move a caret or the focus
	return m, nil
}
