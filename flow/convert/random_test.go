package convert_test

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/flow/convert"
)

// A charter makes random charts out of all that SCXML and XState have in common.
type charter struct {
	*rand.Rand
	states, actions, timers int
	// inside lists each state's descendants.
	inside map[string][]string
	// together lists the pairs of states that lie in different regions.
	together [][2]string
}

var (
	sentEvents  = []string{"a", "a.x", "a.x.y", "ax", "b", "b.x", "c", "+2500ms"}
	descriptors = []string{"a", "a.*", "a.x", "ax", "b", "b", "b.x", "c", "c", "r", "r.x", "*", "done.state"}
)

func oneOf[T any](c *charter, list []T) T { return list[c.IntN(len(list))] }

func (c *charter) oneIn(n int) bool { return c.IntN(n) == 0 }

func (c *charter) chart() flow.Definition {
	c.states, c.actions, c.timers, c.inside, c.together = 0, 0, 0, map[string][]string{}, nil
	var root flow.State
	c.grow(&root, 0)
	def := flow.Definition{Version: flow.Version, Name: "random", Initial: root.Initial, States: root.States}
	if c.oneIn(5) {
		def.Initial = oneOf(c, c.inside[""])
	}
	c.connect(&root, def, convert.Differs(def))
	def.On, def.After = root.On, root.After
	differs := convert.Differs(def)
	for s := range def.All() {
		if !s.Final && s.History == "" {
			c.connect(s, def, differs)
		}
	}
	return def
}

func (c *charter) grow(parent *flow.State, depth int) {
	for i := range 2 + c.IntN(2) {
		c.states++
		s := flow.State{ID: fmt.Sprintf(oneOf(c, []string{"s%d", "s%d", "%d", "s.%d"}), c.states), Entry: c.do(), Exit: c.do()}
		switch {
		case i > 0 && !parent.Parallel && c.oneIn(7-2*min(depth, 2)):
			s.Final = true
		case depth < 3 && (c.oneIn(2+depth) || parent.Parallel && depth < 2):
			s.Parallel = c.oneIn(2) && !parent.Parallel
			c.grow(&s, depth+1)
		}
		own := append([]string{s.ID}, c.inside[s.ID]...)
		if parent.Parallel && i > 0 {
			c.together = append(c.together, [2]string{oneOf(c, c.inside[parent.ID]), oneOf(c, own)})
		}
		parent.States, c.inside[parent.ID] = append(parent.States, s), append(c.inside[parent.ID], own...)
	}
	if !parent.Parallel && c.oneIn(3) {
		parent.Initial = oneOf(c, parent.States).ID
	}
	if depth > 0 && c.oneIn(2) {
		history := flow.State{ID: "h" + parent.ID, History: oneOf(c, []string{"shallow", "deep"})}
		if !parent.Parallel && c.oneIn(2) {
			history.Initial = oneOf(c, parent.States).ID
		}
		parent.States = append(parent.States, history)
	}
}

func (c *charter) do() []flow.Action {
	c.actions++
	actions := []flow.Action{{Name: fmt.Sprint("do", c.actions)}}
	if c.oneIn(12) {
		actions = append(actions, flow.Action{Raise: oneOf(c, []string{"r", "r.x"})})
	}
	return actions
}

func (c *charter) connect(s *flow.State, def flow.Definition, differs func(string, string, flow.Transition) bool) {
	all := slices.Collect(def.All())
	for range 1 + c.IntN(3) {
		t := flow.Transition{Target: oneOf(c, all).ID, Internal: c.oneIn(3), Do: c.do()}
		switch inside := c.inside[s.ID]; {
		case c.oneIn(8):
			t.Target, t.Internal = "", false
		case c.oneIn(8) && c.together != nil:
			pair := oneOf(c, c.together)
			t.Target, t.Also = pair[0], pair[1:]
		case c.oneIn(4) && inside != nil:
			t.Target = oneOf(c, inside)
		case c.oneIn(2) && s.ID != "":
			near := slices.Index(all, s) + c.IntN(5) - 2
			t.Target = all[max(0, min(near, len(all)-1))].ID
		}
		if c.oneIn(4) {
			t.If = oneOf(c, []string{"false", fmt.Sprintf("%q in active", oneOf(c, c.inside[""]))})
		}
		name, list := "on", &s.On
		switch {
		case c.oneIn(12) && t.Target != "" && s.ID != "":
			name, list = "always", &s.Always
		case c.oneIn(8):
			c.timers++
			t.Delay = fmt.Sprint(1000+c.timers*50+c.IntN(50), "ms")
			name, list = "after", &s.After
		default:
			t.Event = []string{oneOf(c, descriptors)}
			if len(s.States) > 0 && s.ID != "" && c.oneIn(3) {
				t.Event = append(t.Event, "done.state."+s.ID)
			}
		}
		if !differs(s.ID, name, t) {
			*list = append(*list, t)
		}
	}
}
