package flow_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/turnout/turnout/flow"
)

func TestDelaysOfZeroMustComeToAnEnd(t *testing.T) {
	f, err := flow.Parse("f.yaml", []byte(`
data: {again: bool}
states:
  a: {after: {delay: 0s, target: b}}
  b: {after: [{delay: 0s, if: again, target: a}, {delay: 0s, target: c}]}
  c: {after: {delay: 1ms, target: a}}
`))
	if err != nil {
		t.Fatal(err)
	}
	if conv, _, err := play(t, f, nil, "+0s", "+0s"); err != nil || !slices.Equal(conv.State, []string{"c"}) {
		t.Errorf("with a pause in the circle it is in %v: %v", conv.State, err)
	}
	if conv, _, err := play(t, f, map[string]any{"again": true}, "+0s"); !errors.Is(err, flow.ErrLoop) || !slices.Equal(conv.State, []string{"a"}) {
		t.Errorf("with none it is in %v: %v", conv.State, err)
	}
}
