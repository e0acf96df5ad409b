package workspace_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/turnout/turnout/internal/fault"
	"github.com/turnout/turnout/internal/testenv"
	"github.com/turnout/turnout/internal/workspace"
)

const door = `# A door.
states:
  shut:
    to: [wide_open]
  wide_open:
    when: The visitor knocks.
    final: true
`

type folder struct {
	*workspace.Folder
	t   *testing.T
	dir string
}

// open serves a new folder with the given files, as name, text.
func open(t *testing.T, files ...string) folder {
	t.Helper()
	f := folder{t: t, dir: t.TempDir()}
	for pair := range slices.Chunk(files, 2) {
		f.write(pair[0], pair[1])
	}
	f.Folder = must(workspace.Open(f.dir))
	t.Cleanup(func() { f.Close() })
	return f
}

func (f folder) path(name string) string { return filepath.Join(f.dir, name) }

func (f folder) write(name, text string) {
	f.t.Helper()
	f.ok(os.WriteFile(f.path(name), []byte(text), 0o600))
}

func (f folder) holds(name, want string) {
	f.t.Helper()
	if diff := cmp.Diff(want, string(must(os.ReadFile(f.path(name))))); diff != "" {
		f.t.Errorf("%s: %s", name, diff)
	}
}

func (f folder) ok(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestOnlyFlowsAreListed(t *testing.T) {
	f := open(t,
		"door.yaml", door, "door.test.yaml", "cases: []",
		"broken.yml", "states:\n  a: [", "typo.json", `{"initial": "a", "sates": {}}`,
		"package.json", `{"name": "app", "version": "1.0.0"}`, "tsconfig.json", "// comment\n{}",
		"compose.yaml", "services:\n  db: {}\n", "k8s.yaml", "kind: A\n---\nkind: B\n", ".hidden.yaml", door)
	var got []string
	for _, item := range must(f.List()) {
		got = append(got, fmt.Sprint(item.Name, " ", item.Error != ""))
	}
	if diff := cmp.Diff([]string{"broken true", "door false", "typo true"}, got); diff != "" {
		t.Error(diff)
	}
	if _, err := f.Create(workspace.NewFlow{Name: "compose"}); !errors.Is(err, fault.ErrConflict) {
		t.Errorf("creating a flow over another file gave %v", err)
	}
}

func TestABrokenFlowKeepsRunningAsItLastLoaded(t *testing.T) {
	f := open(t, "door.yaml", door)
	broken := strings.Replace(door, "[wide_open]", "[wide_opne]", 1) // of the same size, and maybe the same time
	f.write("door.yaml", broken)
	file := must(f.File("door"))
	if file.Text != broken || file.Definition != nil || file.Error.Line != 4 || file.Error.State != "shut" {
		t.Errorf("got %+v with %+v", file, file.Error)
	}
	if loaded := must(f.Flow("door")); loaded.Revision == file.Revision || loaded.Flow.CheckState("wide_open") != nil {
		t.Errorf("the flow in use is %+v", loaded)
	}
	f.write("door.yaml", "")
	file = must(f.File("door"))
	if mended := must(f.Save("door", workspace.Edit{Revision: file.Revision, Text: new(door)})); mended.Error != nil {
		t.Error(mended.Error)
	}
}

func TestOneOfRacingSavesWins(t *testing.T) {
	f := open(t, "door.yaml", door)
	file := must(f.File("door"))
	var wins atomic.Int32
	var racers sync.WaitGroup
	for i := range 8 {
		racers.Go(func() {
			def := *file.Definition
			def.Name = fmt.Sprint("Door ", i)
			if _, err := f.Save("door", workspace.Edit{Revision: file.Revision, Definition: &def}); err == nil {
				wins.Add(1)
			} else if !errors.Is(err, fault.ErrConflict) {
				t.Error(err)
			}
		})
	}
	racers.Wait()
	for i := range 8 {
		racers.Go(func() { must(f.AddExample("door", "wide_open", fmt.Sprint("knock ", i))) })
	}
	racers.Wait()
	if examples := must(f.File("door")).Definition.States[1].Examples; wins.Load() != 1 || len(examples) != 8 {
		t.Errorf("%d saves won, and the examples are %q", wins.Load(), examples)
	}
}

func TestASaveKeepsTheMarkTheLineEndsTheModeAndTheLink(t *testing.T) {
	windows := func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") }
	f := open(t, "real.txt", windows(door))
	f.ok(os.Symlink("real.txt", f.path("door.yaml")))
	f.ok(os.Chmod(f.path("real.txt"), 0o660))
	file := must(f.AddExample("door", "wide_open", "knock"))
	f.holds("real.txt", windows(strings.Replace(door, "    final", "    examples:\n      - knock\n    final", 1)))
	must(f.Save("door", workspace.Edit{Revision: file.Revision, Text: new(door)}))
	f.holds("real.txt", windows(door))
	if mode := must(os.Stat(f.path("real.txt"))).Mode(); mode != 0o660 || len(must(os.ReadDir(f.dir))) != 2 {
		t.Errorf("the mode is %v, and the folder holds %v", mode, must(os.ReadDir(f.dir)))
	}
}

func TestNothingLeadsOutside(t *testing.T) {
	f, outside := open(t, "door.yaml", door), open(t, "other.yaml", door, "cases.yaml", "private")
	up := filepath.Join("..", filepath.Base(outside.dir))
	f.ok(os.Symlink(filepath.Join(up, "other.yaml"), f.path("link.yaml")))
	f.ok(os.Symlink(outside.path("cases.yaml"), f.path("door.test.yaml")))
	for _, name := range []string{"link", filepath.Join(up, "other"), outside.path("other"), "", "door.test"} {
		if _, err := f.File(name); !errors.Is(err, fault.ErrNotFound) {
			t.Errorf("reading %q gave %v", name, err)
		}
		if _, err := f.Create(workspace.NewFlow{Name: name}); err == nil {
			t.Errorf("%q was created", name)
		}
	}
	if _, data, err := f.Download("door", true); err == nil {
		t.Errorf("downloaded %q", data)
	}
	if _, err := f.AddCase("door", leadsTo("knock", "wide_open")); err == nil {
		t.Error("a case was written through the link")
	}
	outside.holds("cases.yaml", "private")
	outside.holds("other.yaml", door)
}

func TestChangesAreAnnounced(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := open(t, "door.yaml", door)
		changes := make(chan workspace.Change, 10)
		defer f.Watch(func(c workspace.Change) { changes <- c }).Close()
		expect := func(want workspace.Change) {
			t.Helper()
			time.Sleep(time.Second)
			synctest.Wait()
			if n := len(changes); n != 1 {
				t.Fatalf("%d changes were announced, want %+v", n, want)
			}
			if got := <-changes; got != want {
				t.Errorf("got %+v, want %+v", got, want)
			}
		}

		f.write("door.new", door+"# Edited.\n")
		f.ok(os.Rename(f.path("door.new"), f.path("door.yaml")))
		want := workspace.Change{Name: "door", Revision: must(f.File("door")).Revision}
		expect(want)
		f.write("door.test.csv", "text,label\nknock,wide_open\n")
		want.CasesRevision = must(f.CasesFile("door")).Revision
		expect(want)
		f.ok(os.Remove(f.path("door.yaml")))
		expect(workspace.Change{Name: "door", Deleted: true})
	})
}

func TestEveryTemplateMakesAFlowThatCanBeCopied(t *testing.T) {
	f := open(t)
	must(f.Create(workspace.NewFlow{Name: "blank", Title: "Blank"}))
	for _, template := range must(workspace.Templates()) {
		made := must(f.Create(workspace.NewFlow{Name: template.Name, Template: template.Name}))
		copied := must(f.Create(workspace.NewFlow{Name: template.Name + "2", CopyOf: template.Name}))
		if cases := must(f.Cases(copied.Name)); copied.Text != made.Text || len(cases) != template.Cases {
			t.Errorf("the copy of %+v has %d cases and reads\n%s", template, len(cases), copied.Text)
		}
	}
}

func TestALargeImportIsEditedByTheLine(t *testing.T) {
	f := open(t)
	table := must(os.ReadFile(testenv.Data(t, "intents/clinc150/train.csv")))
	if got := must(f.Import("large", workspace.Upload{Filename: "train.csv", Content: table}))[0]; got.States < 150 || got.Examples < 15000 {
		t.Fatalf("imported %+v", got)
	}
	file := must(f.File("large"))
	def := *file.Definition
	def.States = slices.Clone(def.States)
	def.States[75].When = "A new criterion."
	saved := must(f.Save("large", workspace.Edit{Revision: file.Revision, Definition: &def}))
	if saved.Text == file.Text || strings.Replace(saved.Text, "    when: A new criterion.\n", "", 1) != file.Text {
		t.Error("the save did not add just its one line")
	}
}

func BenchmarkALargeFlow(b *testing.B) {
	f := must(workspace.Open(b.TempDir()))
	defer f.Close()
	upload := workspace.Upload{Filename: "train.csv", Content: must(os.ReadFile(testenv.Data(b, "intents/clinc150/train.csv")))}
	must(f.Import("large", upload))
	def := must(f.Flow("large")).Flow.Definition()
	for name, step := range map[string]func(){
		"list":  func() { must(f.List()) },
		"get":   func() { must(f.File("large")) },
		"check": func() { must(f.Check("large", def)) },
		"save": func() {
			def.Name += "x"
			must(f.Save("large", workspace.Edit{Revision: must(f.Flow("large")).Revision, Definition: &def}))
		},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				step()
			}
		})
	}
}
