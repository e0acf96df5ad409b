package steps

import "testing"

// A task is cut into numbered steps, each of which can be acted on or reported.
func FuzzParse(f *testing.F) {
	f.Add(`Please type "a, b" into Name and click Save, then wait 2 seconds`)
	f.Add("1. In the Cart, set A to 1 and B to 2 2. drag “x” to y\n- read the total as sum; don't pay")
	f.Fuzz(func(t *testing.T, task string) {
		for i, in := range parse(task) {
			if in.number != i+1 || in.text == "" || in.kind != unknown && len(in.readings) == 0 {
				t.Fatalf("step %d of %q is %+v", i+1, task, in)
			}
		}
	})
}
