package manual

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestCommandsAreCutFromShell(t *testing.T) {
	got := Commands("KEY=x turnout browse 'a # b' URL \\\n  --json > out && turnout qa # twice\ndocker run turnout serve\n")
	if diff := cmp.Diff([][]string{{"browse", "a # b", "URL", "--json"}, {"qa"}}, got); diff != "" {
		t.Error(diff)
	}
}

var (
	link        = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.+)$`)
	punctuation = regexp.MustCompile(`[^\pL\pN _-]`)
)

// anchors names a page's headings as GitHub does.
func anchors(page Page) []string {
	titles := captures(heading, page.Prose())
	for i, title := range titles {
		titles[i] = strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(title), ""), " ", "-")
	}
	return titles
}

func TestLinksLeadSomewhere(t *testing.T) {
	for _, page := range Pages(t) {
		for _, target := range captures(link, inline.ReplaceAllString(page.Prose(), "")) {
			if strings.Contains(target, "://") {
				continue
			}
			file, anchor, _ := strings.Cut(target, "#")
			name := page.Name
			if file != "" {
				name = path.Join(path.Dir(page.Name), file)
			}
			if _, err := os.Stat(filepath.Join(Root, name)); err != nil {
				t.Errorf("%s links to %s, which does not exist", page.Name, target)
			} else if anchor != "" && !slices.Contains(anchors(Read(t, name)), anchor) {
				t.Errorf("%s links to %s, which is not a heading there", page.Name, target)
			}
		}
	}
}

func TestTheReadmeListsEveryPage(t *testing.T) {
	pages := Pages(t)
	listed := captures(link, pages[0].Prose())
	for _, page := range pages[1:] {
		if !slices.Contains(listed, page.Name) {
			t.Errorf("README.md does not link to %s", page.Name)
		}
	}
}
