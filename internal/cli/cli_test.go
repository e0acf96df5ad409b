package cli_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/turnout/turnout/internal/cachedir"
	"github.com/turnout/turnout/internal/cli"
	"github.com/turnout/turnout/internal/fakehost"
	"github.com/turnout/turnout/internal/hub"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"turnout": func() { os.Exit(cli.Main()) }})
}

func TestScripts(t *testing.T) {
	if _, err := hub.Fetch(t.Context(), hub.Default, hub.Options{}); err != nil {
		t.Fatal(err)
	}
	cache, err := cachedir.Find("")
	if err != nil {
		t.Fatal(err)
	}
	examples, err := filepath.Abs("../../examples")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("EXAMPLES", examples)
			env.Setenv("TURNOUT_CACHE_DIR", cache)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits,
			// hosted points every hosted provider at a fake that picks the first option.
			"hosted": func(ts *testscript.TestScript, _ bool, _ []string) {
				for name, value := range fakehost.New(t).Env() {
					ts.Setenv(name, value)
				}
			},
		},
	})
}

// exits runs a command that must end with the given status: exits 2 turnout flow check.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	exit, ok := errors.AsType[*exec.ExitError](ts.Exec(args[1], args[2:]...))
	if !ok || strconv.Itoa(exit.ExitCode()) != args[0] {
		ts.Fatalf("got %v, want exit status %s", exit, args[0])
	}
}
