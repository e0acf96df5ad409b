package flow_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/turnout/turnout/flow"
)

func TestAnExpressionThatFailsFailsItsTurn(t *testing.T) {
	const head = "data: {order: object}\nstates:\n a:\n"
	for name, tc := range map[string]struct{ line, input string }{
		"a guard":          {`on: [{event: go, if: "order.total > 50", target: a}, {event: go, target: b}]`, "!go"},
		"an offer's guard": {`to: [{target: b, if: "order.total > 50"}]`, "b"},
		"a timer's guard":  {`after: [{delay: 1s, if: "order.total > 50", target: b}]`, "+1s"},
		"an argument":      {`on: [{event: go, target: b, do: {name: pay, with: {sum: order.fee * 2}}}]`, "!go"},
		"a blank":          {`on: [{event: go, target: b, reply: "Order {{order.id}}"}]`, "!go"},
		"a stay's blank":   {`stay: {reply: "{{order.fee / 0.0}}"}`, "Hello"},
	} {
		f, err := flow.Parse("f.yaml", []byte(head+"  "+tc.line+"\n b: {when: B., final: true}"))
		if err != nil {
			t.Fatal(err)
		}
		conv, _, err := play(t, f, map[string]any{"order": map[string]any{"total": "900", "fee": 5, "id": int64(1)<<53 + 1}}, tc.input)
		if !errors.Is(err, flow.ErrExpression) || !strings.HasPrefix(err.Error(), "f.yaml:4: ") || !slices.Equal(conv.State, []string{"a"}) {
			t.Errorf("%s leads to %v, with the error %v", name, conv.State, err)
		}
	}
}
