package yamlfile_test

import (
	"fmt"
	"runtime"
	"testing"

	"github.com/turnout/turnout/internal/yamlfile"
)

func TestALongFileIsOneDocument(t *testing.T) {
	want := shelf{Name: "ends in blank lines\n\n", Open: true}
	for i := range 50 {
		want.Tags = append(want.Tags, fmt.Sprintf("tag\n%d\n\n", i))
		want.Books = append(want.Books, book{ID: fmt.Sprint(i), Title: "and so on\n...\n", Pages: i % 2})
	}
	text, err := yamlfile.Encode("a.yaml", want)
	if err != nil {
		t.Fatal(err)
	}
	mustHold(t, "a.yaml", text, want)
}

func TestEncodingTakesLittleMemoryForEachValue(t *testing.T) {
	const books, bytesEach = 5_000, 9_000 // one encoder for them all takes 11,000
	var many shelf
	for i := range books {
		many.Books = append(many.Books, book{ID: fmt.Sprint(i), Title: "Emma", Pages: 1})
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	if _, err := yamlfile.Encode("a.yaml", many); err != nil {
		t.Fatal(err)
	}
	runtime.ReadMemStats(&after)
	if each := (after.TotalAlloc - before.TotalAlloc) / books; each > bytesEach {
		t.Errorf("a book took %d bytes", each)
	}
}
