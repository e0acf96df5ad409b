package yamlfile_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/turnout/turnout/internal/textfile"
	"github.com/turnout/turnout/internal/yamlfile"
)

// A shelf has a field of every kind that a file can fill.
type shelf struct {
	Name  string         `json:"name,omitempty"`
	Open  bool           `json:"open,omitempty"`
	Width float64        `json:"width,omitempty"`
	Tags  []string       `json:"tags,omitempty" file:"single"`
	Books []book         `json:"books,omitempty"`
	Extra map[string]any `json:"extra,omitempty"`
}

type book struct {
	ID    string `json:"id" file:"key"`
	Title string `json:"title,omitempty" file:"short"`
	Pages int    `json:"pages,omitempty"`
}

var shelves = []string{
	"# top\nname: no # beside\nopen: yes\nwidth: 1.10\ntags: [007, \"b\"]\nbooks:\n  a: Emma\n  b: {pages: 3}\n",
	"name: >\r\n  folded\r\n  text\r\ntags:\r\n- a\r\n\r\n# group\r\n- 'b'\r\n",
	"books:\n  a: &a {title: x, pages: 1}\n  b:\n    <<: *a\n    pages: 2\nextra: {n: 1, list: [true, null, {k: v}]}",
	`{"name": "\ud83d\ude00", "tags": ["a"], "extra": {"n": 1e3}}`,
}

// readShelf reads data as a file is read, and returns its text too.
func readShelf(name string, data []byte) (s shelf, text []byte, err error) {
	if text, err = textfile.Decode(name, data); err == nil {
		_, err = yamlfile.Decode(name, text, 1, &s)
	}
	return s, text, err
}

func mustHold(t *testing.T, name string, text []byte, want shelf) {
	t.Helper()
	got, _, err := readShelf(name, text)
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); err != nil || diff != "" {
		t.Fatalf("%q: %v\n%s", text, err, diff)
	}
}

// What is read can be written, as YAML or as JSON, and reads the same again.
func FuzzDecode(f *testing.F) {
	for _, text := range shelves {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		s, _, err := readShelf("a.yaml", data)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "a.yaml") {
				t.Fatalf("%q does not say where", err)
			}
			return
		}
		for _, name := range []string{"b.yaml", "b.json"} {
			text, err := yamlfile.Encode(name, s)
			if err != nil {
				t.Fatal(err)
			}
			mustHold(t, name, text, s)
		}
	})
}

// No change leaves every byte, and a change is made in full or refused.
func FuzzUpdate(f *testing.F) {
	for _, text := range shelves {
		f.Add([]byte(text), "a: #b\n")
	}
	f.Fuzz(func(t *testing.T, data []byte, word string) {
		want, text, err := readShelf("a.yaml", data)
		if err != nil {
			return
		}
		same, err := yamlfile.Update("a.yaml", text, 1, func(s shelf) shelf { return s })
		if err != nil || !bytes.Equal(same, text) {
			t.Fatalf("no change gave %q, %v", same, err)
		}
		word = strings.ToValidUTF8(word, "?")
		want.Name, want.Tags, want.Books = word, append(want.Tags, word), want.Books[len(want.Books)/2:]
		if edited, err := yamlfile.Update("a.yaml", text, 1, func(shelf) shelf { return want }); err == nil {
			mustHold(t, "a.yaml", edited, want)
		}
	})
}
