package typescript_test

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/flow/convert/typescript"
	"github.com/turnout/turnout/flow/suite"
	"github.com/turnout/turnout/internal/fakehost"
	"github.com/turnout/turnout/internal/testenv"
	"github.com/turnout/turnout/provider/local"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// echo writes the last paragraph of its instructions, which has the written reply.
var echo = turnout.WriterFunc(func(_ context.Context, p turnout.Prompt) (turnout.Draft, error) {
	return turnout.Draft{Text: p.Instructions[strings.LastIndex(p.Instructions, "\n\n"):], Model: "echo"}, nil
})

// A folder holds an exported project.
type folder string

// export writes out a flow's project, and returns how the Go engine plays its cases.
func export(t *testing.T, path string, models flow.Models) (folder, []suite.Result) {
	t.Helper()
	f, err := flow.Load(path)
	must(t, err)
	cases, err := suite.Load(f, suite.Beside(path), suite.Columns{})
	must(t, err)
	project, err := typescript.Export(t.Context(), f, models, cases)
	must(t, err)
	dir := t.TempDir()
	for _, file := range project.Files {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, file.Path)), 0o750))
		must(t, os.WriteFile(filepath.Join(dir, file.Path), []byte(file.Text), 0o600))
	}
	report, err := suite.Run(t.Context(), f, models, cases, suite.Options{})
	must(t, err)
	return folder(dir), report.Cases
}

// npm runs a command with no keys but those in env, and checks its exit code.
func (dir folder) npm(t *testing.T, code int, args string, env ...string) []byte {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), "npm", strings.Fields("--silent "+args)...)
	cmd.Dir, cmd.Stderr = string(dir), &stderr
	cmd.Env = slices.Concat(os.Environ(), []string{"TYPESAFE_API_KEY=", "OPENAI_API_KEY="}, env)
	out, err := cmd.Output()
	if cmd.ProcessState.ExitCode() != code {
		t.Fatalf("npm %s: %v, want exit code %d\n%.6000s%s", args, err, code, out, &stderr)
	}
	return out
}

func (dir folder) replace(t *testing.T, name, old, with string) {
	t.Helper()
	path := filepath.Join(string(dir), name)
	text, err := os.ReadFile(path)
	must(t, err)
	must(t, os.WriteFile(path, bytes.ReplaceAll(text, []byte(old), []byte(with)), 0o600))
}

// agrees checks that the project's suite passes, and that each turn goes as it did in Go.
func (dir folder) agrees(t *testing.T, results []suite.Result) {
	t.Helper()
	type turn struct {
		State, Actions []string
		Moved          bool
		Reply          string
		Values         map[string]any
	}
	var got []struct{ Turns []turn }
	must(t, json.Unmarshal(dir.npm(t, 0, "test -- --json"), &got))
	if len(got) != len(results) {
		t.Fatalf("it played %d cases of %d", len(got), len(results))
	}
	for i, result := range results {
		var want []turn
		for _, played := range result.Turns {
			one := turn{State: played.State, Moved: played.Moved, Reply: played.Reply, Values: played.Values}
			for _, call := range played.Actions {
				one.Actions = append(one.Actions, call.Name)
			}
			want = append(want, one)
		}
		if diff := gocmp.Diff(want, got[i].Turns, cmpopts.EquateEmpty()); diff != "" {
			t.Errorf("%s (-Go +TypeScript):\n%s", result.Name, diff)
		}
	}
}

func TestExportedProjects(t *testing.T) {
	model, err := local.Open(t.Context(), local.Options{})
	must(t, err)
	t.Cleanup(func() { must(t, model.Close()) })
	models := flow.Models{Decider: model, Writer: echo}

	// The code is the same in every project and reads its data at run time, so one install and one type check serve all.
	const booking = "testdata/booking.yaml"
	first, _ := export(t, booking, models)
	first.npm(t, 0, "ci --prefer-offline --no-audit")
	first.npm(t, 0, "run typecheck")
	installed := func(t *testing.T, path string) (folder, []suite.Result) {
		t.Helper()
		dir, results := export(t, path, models)
		must(t, os.Symlink(filepath.Join(string(first), "node_modules"), filepath.Join(string(dir), "node_modules")))
		return dir, results
	}

	paths, err := filepath.Glob("../../../examples/*.yaml")
	must(t, err)
	paths = slices.DeleteFunc(paths, func(path string) bool { return strings.Count(filepath.Base(path), ".") > 1 }) // suites
	for _, path := range append(paths, booking) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			dir, results := installed(t, path)
			dir.agrees(t, results)
			dir.replace(t, "workflow.json", `"when": "`, `"when": "Never: `)
			if out := dir.npm(t, 2, "test"); !bytes.Contains(out, []byte("is not recorded")) {
				t.Errorf("with spoilt criteria it says:\n%s", out)
			}
		})
	}

	t.Run("example and a failed check", func(t *testing.T) {
		t.Parallel()
		dir, _ := installed(t, booking)
		if out := dir.npm(t, 0, "run example"); !bytes.Contains(out, []byte("Booked for 2027-03-02.")) {
			t.Errorf("the example says:\n%s", out)
		}
		dir.replace(t, "cases.json", `"write_log"`, `"other"`)
		dir.npm(t, 1, "test")
		dir.replace(t, "cases.json", " 2027-06-14", "banana")
		if out := dir.npm(t, 2, "test"); !bytes.Contains(out, []byte(`"date" must be a valid date`)) {
			t.Errorf("with a date that is none it says:\n%s", out)
		}
	})

	t.Run("data of the wrong type", func(t *testing.T) {
		t.Parallel()
		dir, results := installed(t, "testdata/refund.yaml")
		dir.agrees(t, results)
		dir.replace(t, "cases.json", "900", `"900"`)
		if out := dir.npm(t, 2, "test"); !bytes.Contains(out, []byte(`cannot work out "order.total > 50"`)) {
			t.Errorf("with a total that is text it says:\n%s", out)
		}
	})

	t.Run("recording from live hosts", func(t *testing.T) {
		t.Parallel()
		dir, _ := installed(t, booking)
		const cases = `{"version": 1, "now": "2027-01-01", "cases": [{"name": "a", "turns": [{"say": "Out", "state": ["outside"], "reply_contains": ["Gladly"]}]}]}`
		must(t, os.WriteFile(filepath.Join(string(dir), "cases.json"), []byte(cases), 0o600))
		host := fakehost.New(t)
		host.Answer(func(q fakehost.Question) []float64 {
			if slices.Contains(q.Outcomes, "outside") {
				return q.Pick("outside", 0.95)
			}
			return q.Pick("stay", 0.95)
		})
		host.Write(func(string) string { return "Gladly." })
		var env []string
		for name, value := range host.Env() {
			env = append(env, name+"="+value)
		}
		dir.npm(t, 0, "run record", env...)
		dir.npm(t, 0, "test")
	})

	t.Run("actionlint", func(t *testing.T) {
		t.Parallel()
		if out, err := exec.CommandContext(t.Context(), testenv.Actionlint(t), filepath.Join(string(first), ".github/workflows/check.yml")).CombinedOutput(); err != nil {
			t.Errorf("%v\n%s", err, out)
		}
	})
}
