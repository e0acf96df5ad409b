// Package manual reads the README and the pages under docs, so that tests can
// hold them to the product.
package manual

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const (
	// Root is the repository, as seen from a test of a package directly under internal.
	Root = "../.."
	// Workflow is the example for GitHub Actions, as a path from Root.
	Workflow = "examples/.github/workflows/turnout.yml"
	// DemoURL is where the manual finds the demo shop. Tests serve it on a free port.
	DemoURL = "http://127.0.0.1:7421"
)

var (
	fenced = regexp.MustCompile("(?ms)^ *```(\\w*)\n(.*?)^ *```$")
	inline = regexp.MustCompile("`([^`]+)`")
	word   = regexp.MustCompile(`(?:[^\s'"]|'[^']*'|"[^"]*")+`)
)

// A Page is one Markdown file.
type Page struct {
	Name string // its path from Root
	text string
}

// Read returns the page at a path from Root.
func Read(t testing.TB, name string) Page {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(Root, name))
	if err != nil {
		t.Fatal(err)
	}
	return Page{Name: name, text: string(text)}
}

// Pages returns the README, and then every page under docs.
func Pages(t testing.TB) []Page {
	t.Helper()
	files, err := os.ReadDir(filepath.Join(Root, "docs"))
	if err != nil {
		t.Fatal(err)
	}
	pages := []Page{Read(t, "README.md")}
	for _, file := range files {
		if filepath.Ext(file.Name()) == ".md" {
			pages = append(pages, Read(t, "docs/"+file.Name()))
		}
	}
	return pages
}

// Blocks returns the page's fenced code in any of the languages.
func (p Page) Blocks(languages ...string) []string {
	var blocks []string
	for _, match := range fenced.FindAllStringSubmatch(p.text, -1) {
		if slices.Contains(languages, match[1]) {
			blocks = append(blocks, match[2])
		}
	}
	return blocks
}

// Prose returns the page without its fenced code.
func (p Page) Prose() string { return fenced.ReplaceAllString(p.text, "") }

// Quotes returns the code within the page's sentences and tables.
func (p Page) Quotes() []string { return captures(inline, p.Prose()) }

func captures(pattern *regexp.Regexp, text string) []string {
	var found []string
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

// Commands returns the arguments of each turnout command in a piece of shell.
func Commands(shell string) [][]string {
	var commands [][]string
	for line := range strings.Lines(strings.ReplaceAll(shell, "\\\n", " ")) {
		starts, within := true, false // whether a command may start here, and whether one of ours has
		for _, w := range word.FindAllString(line, -1) {
			if strings.HasPrefix(w, "#") {
				break
			}
			switch {
			case slices.Contains([]string{"&&", "||", "|", `\|`, "&", ";", "run:"}, w):
				starts, within = true, false
			case slices.Contains([]string{">", ">>", "<"}, w), strings.HasPrefix(w, "<<"), strings.HasPrefix(w, "2>"):
				within = false
			case within:
				last := len(commands) - 1
				commands[last] = append(commands[last], strings.Trim(w, `'"`))
			case starts && w == "turnout":
				commands, starts, within = append(commands, []string{}), false, true
			default:
				starts = starts && strings.Contains(w, "=") // a variable for the command to come
			}
		}
	}
	return commands
}
