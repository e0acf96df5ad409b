package local

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/internal/hub"
)

func TestCacheNeverChangesAnAnswer(t *testing.T) {
	dir := t.TempDir()
	q := turn(shop, "", "please reimburse me")
	first := open(t, dir)
	want := ask(t, first, q)
	path := filepath.Join(first.disk.dir, hub.NewestFirst(first.disk.dir)[0].Name())
	whole, err := os.ReadFile(path)
	must(t, err)
	flipped := append([]byte{}, whole...)
	flipped[len(flipped)/2] ^= 1

	for name, data := range map[string][]byte{"whole": whole, "flipped": flipped, "truncated": whole[:len(whole)/2], "empty": nil} {
		must(t, os.WriteFile(path, data, 0o644))
		d := open(t, dir)
		if diff := cmp.Diff(want, ask(t, d, q)); diff != "" {
			t.Errorf("%s file:\n%s", name, diff)
		}
		if relearnt := d.reader.remembered.Len() > 1; relearnt != (name != "whole") {
			t.Errorf("%s file: relearnt = %v", name, relearnt)
		}
	}
	if diff := cmp.Diff(want, ask(t, open(t, path), q)); diff != "" {
		t.Errorf("with a file where the cache should be:\n%s", diff)
	}
}

func TestANewExampleIsEmbeddedAlone(t *testing.T) {
	dir := t.TempDir()
	ask(t, open(t, dir), turn(shop, "", "hello"))

	q := turn(shop, "", "please reimburse me")
	q.Options[1].Examples = turnout.NewExamples("track my order")
	d := open(t, dir)
	got := ask(t, d, q)
	if embedded := d.reader.remembered.Len(); embedded != 2 {
		t.Errorf("embedded %d texts, want the example and the message", embedded)
	}
	if diff := cmp.Diff(ask(t, open(t, t.TempDir()), q), got); diff != "" {
		t.Errorf("differs from learning afresh:\n%s", diff)
	}
}

// controls returns options like those of a web page.
func controls(page int) []turnout.Option {
	options := []turnout.Option{described("cart", "button Add to cart")}
	for i := range 300 {
		options = append(options, described(fmt.Sprint("e", i), fmt.Sprintf("link Article %d", page+i)))
	}
	return options
}

func TestOneOffOptionsStayOffTheDisk(t *testing.T) {
	d := open(t, t.TempDir())
	if a := ask(t, d, turn(controls(0), "", "put it in the shopping cart")); destination(a, 0.7) != "cart" {
		t.Errorf("got %s at %.2f", a.Choice, a.Confidence)
	}
	if files := hub.NewestFirst(d.disk.dir); len(files) > 0 {
		t.Errorf("%d files were written", len(files))
	}
}

func TestTrimDropsTheLeastRecentlyUsed(t *testing.T) {
	d := openDisk(t.TempDir(), "model")
	l := &lesson{firstText: []uint32{0, 0}}
	for i, key := range []string{"a", "b", "c"} {
		d.save(key, l)
		must(t, os.Chtimes(d.path(key), time.Time{}, time.Unix(int64(1+i)*1000, 0)))
	}
	d.load("a")
	d.trim(10, int64(2*len(l.encode())))
	if d.load("b") != nil || d.load("a") == nil || d.load("c") == nil {
		t.Error("want b dropped, and a and c kept")
	}
	if d.trim(1, 1<<20); len(hub.NewestFirst(d.dir)) != 1 {
		t.Error("want one file kept")
	}
}

func BenchmarkOneOffOptions(b *testing.B) {
	d := open(b, b.TempDir())
	ask(b, d, turn(controls(0), "", "add to cart"))
	for page := 1; b.Loop(); page++ {
		ask(b, d, turn(controls(page), "", "add to cart"))
	}
}

func BenchmarkLoadLesson(b *testing.B) {
	d := Lexical(Options{CacheDir: b.TempDir()})
	q := turn(optionsFrom(readMessages(b, "banking77", "train")), "", "where is my card")
	ask(b, d, q)
	for b.Loop() {
		d.memory = newMemory()
		ask(b, d, q)
	}
}
