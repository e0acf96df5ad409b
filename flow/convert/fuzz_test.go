package convert_test

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/flow/convert"
)

// An import is refused by name, or gives a flow whose file loads with the same states.
func FuzzImport(f *testing.F) {
	for _, text := range []string{
		"text;label\nhello;no\nbye;007\nwait;\n",
		`{"name":"p","initial":"a","states":[{"id":"a","transitions":["b"]},{"id":"b","terminal":true}],"cases":[{"turns":["x"],"expectedState":"b"}]}`,
		`{"id":"m","initial":"a","context":{"n":1},"states":{"a":{"on":{"GO":[{"target":"#m.b.c","guard":"ok"}]},"after":{"5":"b"},"invoke":{"src":"s","onDone":"b"}},"b":{"type":"parallel","states":{"c":{},"h":{"type":"history"}}}}}`,
		`<scxml initial="a"><datamodel><data id="n" expr="1"/></datamodel><state id="a"><onentry><send event="t" delay="1s"/></onentry><transition event="t" cond="n==1" target="b"/><history id="h"/><state/></state><final id="b"/></scxml>`,
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) {
			return
		}
		all, err := convert.Parse("export", []byte(text), convert.Options{})
		if err != nil && !strings.HasPrefix(err.Error(), "export") {
			t.Fatalf("%q does not say where", err)
		}
		for _, imported := range all {
			want, err := flow.New(imported.Flow)
			if err != nil {
				t.Fatal(err)
			}
			file, err := imported.Flow.Encode("a.yaml")
			if err != nil {
				t.Fatal(err)
			}
			if got, err := flow.Parse("a.yaml", file); err != nil || !slices.Equal(got.States(), want.States()) {
				t.Fatalf("it is another flow as\n%s%v", file, err)
			}
		}
	})
}
