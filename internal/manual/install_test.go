package manual

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/mod/zip"

	"github.com/turnout/turnout/internal/shop"
	"github.com/turnout/turnout/internal/testenv"
)

const module = "github.com/turnout/turnout"

// run returns what a command prints in dir, and fails the test if it fails.
func run(t *testing.T, dir string, command ...string) string {
	t.Helper()
	var problems bytes.Buffer
	cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
	cmd.Dir, cmd.Stderr = dir, &problems
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", cmd, err, out, &problems)
	}
	return string(out)
}

// A trackedFile is a path from Root, as package zip takes one.
type trackedFile string

func (f trackedFile) Path() string                 { return string(f) }
func (f trackedFile) Lstat() (os.FileInfo, error)  { return os.Lstat(filepath.Join(Root, string(f))) }
func (f trackedFile) Open() (io.ReadCloser, error) { return os.Open(filepath.Join(Root, string(f))) }

// `go install` from a URL builds from the module's zip, which refuses some
// names, and leaves out links, nested modules and whatever git ignores.
func TestTheModuleZipHoldsEveryEmbeddedFile(t *testing.T) {
	var files []zip.File
	for name := range strings.SplitSeq(run(t, Root, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"), "\x00") {
		if name != "" {
			files = append(files, trackedFile(name))
		}
	}
	checked, err := zip.CheckFiles(files)
	if err != nil {
		t.Fatal(err)
	}
	const embedded = `{{if and .Module .Module.Main}}{{range .EmbedFiles}}{{$.ImportPath}}/{{.}} {{end}}{{end}}`
	needed := strings.Fields(run(t, Root, "go", "list", "-deps", "-f", embedded, "./cmd/turnout"))
	if !slices.Contains(needed, module+"/web/dist/index.html") {
		t.Fatalf("the studio is not among the embedded files: %v", needed)
	}
	for _, name := range needed {
		if !slices.Contains(checked.Valid, strings.TrimPrefix(name, module+"/")) {
			t.Errorf("%s is embedded, and would be missing from the module", name)
		}
	}
}

// program is a newcomer's main.go. A snippet may use the decider that an earlier one opened.
const program = `package main

import (
	"context"
	"fmt"
	"log"

	"MODULE/agent"
	"MODULE/agent/browser"
	"MODULE/agent/steps"
	"MODULE/flow"
	"MODULE/provider"
	"MODULE/reflex/lab"
)

func main() {
	ctx := context.Background()
	decider, err := provider.Open(ctx, provider.Config{})
	if err != nil {
		log.Fatal(err)
	}
	defer decider.Close()
	for _, snippet := range []func() error{SNIPPETS} {
		if err := snippet(); err != nil {
			log.Fatal(err)
		}
	}
}
`

func TestAnotherModuleRunsTheReadmesGo(t *testing.T) {
	t.Setenv("TURNOUT_PROVIDER", "local")
	site, err := shop.Start("127.0.0.1:0", shop.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer site.Close()
	root, err := filepath.Abs(Root)
	if err != nil {
		t.Fatal(err)
	}

	readme := Read(t, "README.md")
	var snippets strings.Builder
	for _, snippet := range readme.Blocks("go") {
		fmt.Fprintf(&snippets, "func() error {\n%s},\n", strings.ReplaceAll(snippet, DemoURL, site.URL))
	}
	// Our own requirements stand in for those that `go get` would fetch.
	requirements := strings.Replace(Read(t, "go.mod").text, module, "example.com/newcomer", 1)
	dir := t.TempDir()
	for name, text := range map[string]string{
		"go.mod":    requirements + fmt.Sprintf("require %[1]s v0.0.0\nreplace %[1]s => %q\n", module, root),
		"go.sum":    Read(t, "go.sum").text,
		"main.go":   strings.NewReplacer("MODULE", module, "SNIPPETS", snippets.String()).Replace(program),
		"flow.yaml": readme.Blocks("yaml")[0],
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}

	promised := captures(regexp.MustCompile(`fmt\.Println\(.*\) // (.*)`), snippets.String())
	if got, want := run(t, dir, "go", "run", "."), strings.Join(promised, "\n")+"\n"; got != want {
		t.Errorf("the snippets print\n%sand their comments promise\n%s", got, want)
	}
}

func TestTheExampleWorkflowPassesActionlint(t *testing.T) {
	run(t, Root, testenv.Actionlint(t), Workflow)
}
