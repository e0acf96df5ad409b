package workspace_test

import (
	"errors"
	"os"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/turnout/turnout/internal/fault"
	"github.com/turnout/turnout/internal/workspace"
)

const homePage = "version: 1\nbase_url: http://shop.test\ncases:\n  - {name: Home, expect: {text: Welcome}}\n"

func TestSuitesAndFlowsAreToldApart(t *testing.T) {
	f := open(t, "shop.qa.yaml", homePage, "broken.qa.yaml", "states: [", "empty.qa.yml", "", "faq.qa.yaml", door, "plain.yaml", homePage,
		"old.qa.jsonl", `{"id": "a", "start": "http://shop.test", "goal": "look", "expect": {"text": "Hi"}}`)
	must(0, os.Mkdir(f.path("shop.qa.recordings"), 0o700))
	if got := must(f.Suites()); !slices.Equal(got, []string{"broken.qa.yaml", "empty.qa.yml", "old.qa.jsonl", "shop.qa.yaml"}) {
		t.Errorf("the suites are %q", got)
	}
	if flows := must(f.List()); len(flows) != 1 || flows[0].Name != "faq.qa" {
		t.Errorf("the flows are %+v", flows)
	}
	if suite := must(f.Suite("shop.qa.yaml")); suite.Path != f.path("shop.qa.yaml") {
		t.Errorf("the suite is at %s", suite.Path)
	}
	for name, want := range map[string]error{"old.qa.jsonl": nil, "broken.qa.yaml": fault.ErrInvalid, "faq.qa.yaml": fault.ErrNotFound, "../shop.qa.yaml": fault.ErrNotFound} {
		if _, err := f.Suite(name); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", name, err, want)
		}
	}
	if err := f.EditSuite("faq.qa.yaml", func([]byte) ([]byte, error) { return []byte(homePage), nil }); !errors.Is(err, fault.ErrConflict) {
		t.Errorf("writing a suite over a flow gave %v", err)
	}
}

func TestRecordingsAreNeverOutsideTheFolder(t *testing.T) {
	f := open(t, "shop.qa.yaml", homePage)
	must(0, os.Symlink(t.TempDir(), f.path("shop.qa.recordings")))
	if _, err := f.Suite("shop.qa.yaml"); !errors.Is(err, fault.ErrInvalid) {
		t.Errorf("got %v", err)
	}
}

func TestASuitesChangesAreAnnounced(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f, changes := open(t), make(chan workspace.Change, 10)
		defer f.WatchSuites(func(c workspace.Change) { changes <- c }).Close()
		defer f.Watch(func(c workspace.Change) { t.Errorf("%+v was taken for a flow", c) }).Close()
		f.write("shop.qa.yaml", homePage)
		time.Sleep(time.Second)
		must(0, os.Remove(f.path("shop.qa.yaml")))
		if made, gone := <-changes, <-changes; made.Name != "shop.qa.yaml" || made.Deleted || !gone.Deleted {
			t.Errorf("heard %+v and %+v", made, gone)
		}
	})
}
