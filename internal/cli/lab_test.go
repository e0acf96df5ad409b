package cli_test

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/turnout/turnout/internal/fakehost"
)

func TestLabScripts(t *testing.T) {
	examples, err := filepath.Abs("../../examples/lab")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata/lab",
		Setup: func(env *testscript.Env) error {
			env.Setenv("EXAMPLES", examples)
			env.Setenv("TURNOUT_CACHE_DIR", filepath.Join(env.WorkDir, "cache")) // which stays empty, as the embedded model is never loaded
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits,
			// hosted starts a fake that picks the first option and always plans alike or, given "down", only fails.
			"hosted": func(ts *testscript.TestScript, _ bool, args []string) {
				host := fakehost.New(t)
				host.Write(func(string) string {
					return `{"rationale":"Rock ahead.","mode":"CAUTIOUS_BYPASS","side":"left","safety_distance":80,"scan":false}`
				})
				if slices.Contains(args, "down") {
					host.Fail(slices.Repeat([]fakehost.Fault{{Status: 500}}, 1000)...)
				}
				for name, value := range host.Env() {
					ts.Setenv(name, value)
				}
			},
		},
	})
}
