package secret

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"io"
	"net/url"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/turnout/turnout"
)

func TestEverySpellingIsMasked(t *testing.T) {
	asJSON := func(s string) string {
		text, _ := json.Marshal(s)
		return string(text[1 : len(text)-1])
	}
	encodings := map[string]func(string) string{
		"plain":       strings.Clone,
		"query":       url.QueryEscape,
		"path":        url.PathEscape,
		"URL in URL":  func(s string) string { return url.PathEscape(url.PathEscape(s)) },
		"HTML":        html.EscapeString,
		"JSON":        asJSON,
		"nested JSON": func(s string) string { return asJSON(asJSON(s)) },
		"Markdown":    strings.NewReplacer("*", `\*`, "_", `\_`).Replace,
		"base64":      func(s string) string { return base64.RawStdEncoding.EncodeToString([]byte(s)) },
	}
	rapid.Check(t, func(t *rapid.T) {
		value := rapid.StringMatching(`qZ7[a-c&<>"'*_%+/\\ é€]{3,12}Zq`).Draw(t, "secret")
		var set Set
		set.Add(value)
		for name, encode := range encodings {
			if got := set.Scrub("before " + encode(value) + " after"); got != "before "+Mask+" after" {
				t.Fatalf("%s: got %q", name, got)
			}
		}
	})
}

func TestShortAndOverlappingSecrets(t *testing.T) {
	var set Set
	set.Add("12", "", "pass", "password1")
	if got, want := set.Scrub("PIN 12 in 2012, password1"), "PIN [secret] in 2012, [secret]"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestScrubbedLeavesTheOriginalAlone(t *testing.T) {
	type inner struct{ ID, Text string }
	type outer struct {
		Rows    [][]string
		Inner   *inner
		Content turnout.Content
	}
	var set Set
	set.Add("hunter2")
	content, _ := turnout.JSON([]string{"hunter2"})
	original := outer{Rows: [][]string{{"hunter2"}}, Inner: &inner{ID: "hunter2", Text: "hunter2"}, Content: content}

	got := Scrubbed(&set, original)
	if got.Rows[0][0] != Mask || *got.Inner != (inner{"hunter2", Mask}) || got.Content.String() != `["[secret]"]` || got.Content.IsText() {
		t.Errorf("got %+v, %+v", got, got.Inner)
	}
	if original.Rows[0][0] != "hunter2" || original.Inner.Text != "hunter2" {
		t.Error("the original changed")
	}
	if err := set.Error(fmt.Errorf("hunter2: %w", io.EOF)); err.Error() != "[secret]: EOF" || !errors.Is(err, io.EOF) {
		t.Errorf("got %v", err)
	}
}

func TestScrubbedReachesAllThatJSONWould(t *testing.T) {
	type hidden struct{ Text string }
	type outer struct {
		hidden
		Notes map[string]string
	}
	var set Set
	set.Add("hunter2")
	original := outer{hidden{"hunter2"}, map[string]string{"a": "hunter2"}}
	if got := Scrubbed(&set, original); got.Text != Mask || got.Notes["a"] != Mask || original.Notes["a"] != "hunter2" {
		t.Errorf("got %+v from %+v", got, original)
	}
}
