package flow_test

import (
	"os"
	"strings"
	"testing"

	"github.com/turnout/turnout/flow"
)

// A flow that loads can be checked and begun, and is the same flow once written out.
func FuzzParse(f *testing.F) {
	orders, err := os.ReadFile("../examples/orders.yaml")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(orders)
	f.Add([]byte("states:\n  no: {to: [007], after: {delay: 1s, target: no}}\n  007: {when: x, collect: {n: number}, always: {if: n > 1, target: no}}\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		first, err := flow.Parse("a.yaml", data)
		if err != nil {
			return
		}
		first.Check()
		first.Start()
		text, err := first.Definition().Encode("a.yaml")
		if err != nil {
			t.Fatal(err)
		}
		if second, err := flow.Parse("a.yaml", text); err != nil || second.Digest() != first.Digest() {
			t.Fatalf("it is another flow as\n%s%v", text, err)
		}
	})
}

// A reply keeps its own text, and a value stays text whatever it holds.
func FuzzTemplate(f *testing.F) {
	f.Add("Hello", "{{name}}")
	f.Add("{{ size(name) }} and {{[name, 1.5]}} }} {", "Ada")
	f.Fuzz(func(t *testing.T, reply, name string) {
		greeter, err := flow.New(flow.Definition{
			Data:   []flow.Datum{{Name: "name", Type: "text"}},
			States: []flow.State{{ID: "a", Reply: "<{{name}}>" + reply + "."}},
		})
		if err != nil {
			return
		}
		_, turn, err := greeter.Begin(flow.Start{Data: map[string]any{"name": name}})
		if err != nil {
			return
		}
		plain, _, _ := strings.Cut(reply, "{{")
		if want := "<" + strings.ToValidUTF8(name, "") + ">" + plain; strings.ToValidUTF8(name, "") == name && !strings.HasPrefix(turn.Reply, want) {
			t.Fatalf("got %q, want it to start with %q", turn.Reply, want)
		}
	})
}
