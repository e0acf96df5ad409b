package browser

import (
	"context"
	"math"
	"strconv"
	"strings"

	"github.com/turnout/turnout/agent"
)

// maxNudges is how many arrow keys may be spent on a slider that has no field.
const maxNudges = 500

// pick sets a date, a colour or a slider, which a person would do in a picker that no page can see.
func (p *Page) pick(ctx context.Context, n node, before field, value string) (agent.Effect, error) {
	value, same := strings.TrimSpace(value), func(a, b string) bool { return a == b }
	if before.Kind == "range" {
		if math.IsNaN(number(value)) {
			return problem("%q is not a number", value), nil
		}
		value, same = strings.TrimSuffix(value, "%"), sameNumber
	} else if before.Kind != "color" && value != "" {
		var err error
		if value, err = formatDate(value, before.Kind, before.Locale); err != nil {
			return problem("%v", err), nil
		}
	}
	out, err := p.watch(ctx, n, otherInput, func() (err error) {
		value, err = evaluate[string](ctx, n.frame, "turnout.setValue", n.id, value)
		return err
	})
	if err != nil {
		return out.Effect, err
	}
	return readBack(ctx, n, before, out.Effect, value, same)
}

// nudge moves an ARIA slider with the arrow keys until it reaches or passes a value.
func (p *Page) nudge(ctx context.Context, n node, before field, value string) (agent.Effect, error) {
	want := number(value)
	if math.IsNaN(want) {
		return problem("%q is not a number", value), nil
	}
	if focused, err := n.focus(ctx); err != nil || !focused {
		return unfocusable, err
	}
	key, sign := keystroke("ArrowUp"), 1.0
	if want < number(before.Value) {
		key, sign = keystroke("ArrowDown"), -1
	}
	out, err := p.watch(ctx, n, otherInput, func() (err error) {
		now, last := before, ""
		for i := 0; err == nil && i < maxNudges && now.Value != last && sign*(want-number(now.Value)) > 0; i++ {
			if last, err = now.Value, n.tab.keys(ctx, key); err == nil {
				now, err = inspect(ctx, n)
			}
		}
		return err
	})
	if err != nil {
		return out.Effect, err
	}
	return readBack(ctx, n, before, out.Effect, value, sameNumber)
}

// number returns NaN for what is not a number.
func number(text string) float64 {
	x, err := strconv.ParseFloat(strings.TrimSuffix(strings.TrimSpace(text), "%"), 64)
	if err != nil {
		return math.NaN()
	}
	return x
}

func sameNumber(a, b string) bool { return number(a) == number(b) }
