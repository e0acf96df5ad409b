package cli

import (
	"bufio"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/turnout/turnout/internal/manual"
)

// named returns the command that args name, and what follows its name. Every
// flag among that must exist, even in a synopsis such as [--addr ADDRESS].
func named(args []string) (*cobra.Command, []string, error) {
	root := rootCommand()
	root.InitDefaultCompletionCmd()
	root.InitDefaultHelpCmd()
	cmd, rest, err := root.Find(args)
	if err != nil {
		return nil, nil, err
	}
	if cmd.HasSubCommands() && len(rest) > 0 && !strings.HasPrefix(rest[0], "-") {
		return nil, nil, fmt.Errorf("%s has no command %s", cmd.CommandPath(), rest[0])
	}
	cmd.InitDefaultHelpFlag()
	cmd.InitDefaultVersionFlag()
	for _, arg := range rest {
		flag, _, _ := strings.Cut(strings.Trim(arg, "[]…."), "=")
		name, long := strings.CutPrefix(flag, "--")
		short := len(flag) == 2 && flag[0] == '-'
		if long && cmd.Flag(name) == nil || short && cmd.Flags().ShorthandLookup(flag[1:]) == nil {
			return nil, nil, fmt.Errorf("%s has no flag %s", cmd.CommandPath(), flag)
		}
	}
	return cmd, rest, nil
}

// accepted also checks the flags' values and the number of arguments, unless args are a synopsis.
func accepted(args []string) error {
	cmd, rest, err := named(args)
	if err != nil || slices.ContainsFunc(rest, func(arg string) bool { return strings.HasPrefix(arg, "[") }) {
		return err
	}
	if err := cmd.ParseFlags(rest); err != nil {
		return err
	}
	return cmd.ValidateArgs(cmd.Flags().Args())
}

func TestTheManualsCommandsExist(t *testing.T) {
	for _, wrong := range []string{"flow tset a", "serve [--adr X]", "flow check -z a", "flow check", "qa a --repeat x"} {
		if accepted(strings.Fields(wrong)) == nil {
			t.Fatalf("turnout %s would pass this test", wrong)
		}
	}
	expression := regexp.MustCompile(`\$\{\{.*?\}\}`) // a workflow's
	check := func(page, shell string) {
		for _, args := range manual.Commands(strings.ReplaceAll(expression.ReplaceAllString(shell, "1"), "- run:", "run:")) {
			if err := accepted(args); err != nil {
				t.Errorf("%s: turnout %s: %v", page, strings.Join(args, " "), err)
			}
		}
	}
	for _, page := range manual.Pages(t) {
		check(page.Name, strings.Join(page.Blocks("sh", "yaml"), ""))
		for _, quote := range page.Quotes() { // which may be only a part of a command
			for _, args := range manual.Commands(strings.ReplaceAll(quote, "\n", " ")) {
				if _, _, err := named(args); err != nil {
					t.Errorf("%s: %s: %v", page.Name, quote, err)
				}
			}
		}
	}
	check(manual.Workflow, manual.Read(t, manual.Workflow).Prose())
}

// The commands run in order, beside the examples and the README's flow. Only the ports are changed.
func TestTheReadmesCommandsRun(t *testing.T) {
	t.Parallel()
	readme, dir := manual.Read(t, "README.md"), t.TempDir()
	examples, err := filepath.Glob(filepath.Join(manual.Root, "examples", "*.*"))
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{"flow.yaml": readme.Blocks("yaml")[0]}
	for _, path := range examples {
		if name := "examples/" + filepath.Base(path); !strings.HasPrefix(filepath.Base(path), ".") {
			files[name] = manual.Read(t, name).Prose()
		}
	}
	if err := os.Mkdir(filepath.Join(dir, "examples"), 0o700); err != nil {
		t.Fatal(err)
	}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}

	turnout := func(args ...string) *exec.Cmd {
		cmd := exec.CommandContext(t.Context(), "turnout", args...)
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "TURNOUT_PROVIDER=local")
		return cmd
	}
	var shop string
	for _, args := range manual.Commands(strings.Join(readme.Blocks("sh"), "")) {
		switch {
		case slices.Contains(args, "--provider"): // it needs a key
			continue
		case args[0] == "serve", args[0] == "demo":
			shop = announced(t, turnout(append(args, "--addr", "127.0.0.1:0")...))
			continue
		case args[0] == "qa":
			args = append(args, "--base-url", manual.DemoURL)
		}
		if i := slices.Index(args, manual.DemoURL); i >= 0 {
			args[i] = shop
		}
		if out, err := turnout(args...).CombinedOutput(); err != nil {
			t.Errorf("turnout %s: %v\n%s", strings.Join(args, " "), err, out)
		}
	}
	if shop == "" {
		t.Error("the README starts no server")
	}
}

// announced starts a server that lasts as long as the test, and returns the address that it prints.
func announced(t *testing.T, server *exec.Cmd) string {
	t.Helper()
	server.Stderr = t.Output()
	out, err := server.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() }) // the test's context has killed it
	words := bufio.NewScanner(out)
	words.Split(bufio.ScanWords)
	for words.Scan() {
		if link, err := url.Parse(words.Text()); err == nil && link.Scheme == "http" {
			return "http://" + link.Host
		}
	}
	t.Fatalf("%s printed no address", server)
	return ""
}
