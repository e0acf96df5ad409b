package web_test

import (
	"os"
	"os/exec"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/turnout/turnout/internal/cli"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"turnout": func() { os.Exit(cli.Main()) }})
}

// The tests in e2e drive the built studio in Chromium, against `turnout serve`.
func TestTheStudioInChromium(t *testing.T) {
	if _, err := os.Stat("../node_modules/playwright-core"); err != nil {
		t.Fatal("run `npm ci` first, as `make test` does")
	}
	for _, name := range []string{"studio", "viewer", "lab"} {
		t.Run(name, func(t *testing.T) {
			node := exec.CommandContext(t.Context(), "node", "--test", "--test-reporter=spec", "e2e/"+name+".test.js")
			if out, err := node.CombinedOutput(); err != nil {
				t.Fatalf("%v\n%s", err, out)
			}
		})
	}
}
