package learner

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/internal/cachedir"
	"github.com/turnout/turnout/internal/hub"
	"github.com/turnout/turnout/provider/local/internal/fixture"
)

func shop(deliveryExamples ...string) Choice {
	return among(
		described("refund", "The customer wants money back.", "I was charged twice", "Cancel it and refund me"),
		described("delivery", "The customer asks where a parcel is.", deliveryExamples...),
	)
}

const message = "please reimburse me"

func TestCacheNeverChangesAnAnswer(t *testing.T) {
	dir := t.TempDir()
	c := shop()
	first := open(t, dir)
	want := judge(t, first, c, message)
	path := filepath.Join(first.disk.dir, cachedir.NewestFirst(first.disk.dir)[0].Name())
	whole, err := os.ReadFile(path)
	must(t, err)
	flipped := append([]byte{}, whole...)
	flipped[len(flipped)/2] ^= 1

	for name, data := range map[string][]byte{"whole": whole, "flipped": flipped, "truncated": whole[:len(whole)/2], "empty": nil} {
		must(t, os.WriteFile(path, data, 0o644))
		lr := open(t, dir)
		if diff := cmp.Diff(want, judge(t, lr, c, message)); diff != "" {
			t.Errorf("%s file:\n%s", name, diff)
		}
		if relearnt := lr.reader.remembered.Len() > 1; relearnt != (name != "whole") {
			t.Errorf("%s file: relearnt = %v", name, relearnt)
		}
	}
	if diff := cmp.Diff(want, judge(t, open(t, path), c, message)); diff != "" {
		t.Errorf("with a file where the cache should be:\n%s", diff)
	}
}

func TestANewExampleIsEmbeddedAlone(t *testing.T) {
	dir := t.TempDir()
	judge(t, open(t, dir), shop(), "hello")

	c := shop("track my order")
	lr := open(t, dir)
	got := judge(t, lr, c, message)
	if embedded := lr.reader.remembered.Len(); embedded != 2 {
		t.Errorf("embedded %d texts, want the example and the message", embedded)
	}
	if diff := cmp.Diff(judge(t, open(t, t.TempDir()), c, message), got); diff != "" {
		t.Errorf("differs from learning afresh:\n%s", diff)
	}
}

// controls returns options like those of a web page.
func controls(page int) Choice {
	options := []turnout.Option{described("cart", "button Add to cart")}
	for i := range 300 {
		options = append(options, described(fmt.Sprint("e", i), fmt.Sprintf("link Article %d", page+i)))
	}
	return among(options...)
}

func TestOneOffOptionsStayOffTheDisk(t *testing.T) {
	lr := open(t, t.TempDir())
	if p := judge(t, lr, controls(0), "put it in the shopping cart"); p[0] < fixture.Threshold {
		t.Errorf("the cart has %.2f", p[0])
	}
	if files := cachedir.NewestFirst(lr.disk.dir); len(files) > 0 {
		t.Errorf("%d files were written", len(files))
	}
}

func TestTrimDropsTheLeastRecentlyUsed(t *testing.T) {
	d := openDisk(t.TempDir(), "model")
	l := &Lesson{firstText: []uint32{0, 0}}
	for i, key := range []string{"a", "b", "c"} {
		d.save(key, l)
		must(t, os.Chtimes(d.path(key), time.Time{}, time.Unix(int64(1+i)*1000, 0)))
	}
	d.load("a")
	cachedir.Trim(d.dir, 10, int64(2*len(l.encode())))
	if d.load("b") != nil || d.load("a") == nil || d.load("c") == nil {
		t.Error("want b dropped, and a and c kept")
	}
	if cachedir.Trim(d.dir, 1, 1<<20); len(cachedir.NewestFirst(d.dir)) != 1 {
		t.Error("want one file kept")
	}
}

func BenchmarkOneOffOptions(b *testing.B) {
	lr := open(b, b.TempDir())
	judge(b, lr, controls(0), "add to cart")
	for page := 1; b.Loop(); page++ {
		judge(b, lr, controls(page), "add to cart")
	}
}

func BenchmarkLoadLesson(b *testing.B) {
	lr := New(nil, "words", hub.Options{CacheDir: b.TempDir()})
	c := among(fixture.OptionsFrom(fixture.Messages(b, "banking77", "train"))...)
	judge(b, lr, c, message)
	for b.Loop() {
		lr.memory = newMemory()
		judge(b, lr, c, message)
	}
}
