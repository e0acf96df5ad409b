package qa

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

// A suite that loads has no case that could not fail, and is otherwise refused by name.
func FuzzParse(f *testing.F) {
	f.Add("roles: {no: {expect: {url: /}}}\nsetup: [POST /a]\ncases:\n- name: 007\n  role: no\n  steps: [go, {expect: {controls: {A: checked}}}]\n")
	f.Add("# JevOnly\n" + `{"id":7,"start":"http://a/{b}","goal":"g","facts":{"n":1.10},"expect":{"text":["x"],"selected":"y"}}` + "\r\n")
	f.Fuzz(func(t *testing.T, text string) {
		s, err := Parse("suite", []byte(text))
		if err != nil {
			if !strings.HasPrefix(err.Error(), "suite") {
				t.Fatalf("%q does not say where", err)
			}
			return
		}
		for _, c := range s.Cases {
			checks := !c.Expect.isZero() || slices.ContainsFunc(c.Steps, func(s Step) bool { return !s.Expect.isZero() })
			if !checks || isBlank(c.Name) || c.Line < 1 {
				t.Fatalf("took %+v", c)
			}
		}
	})
}

// Text that was made literal is filled in as itself, and so is a value.
func FuzzExpand(f *testing.F) {
	f.Add(`{a} {{ a }} \{a} {b`)
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) || len(text) > maxFilledBytes {
			return
		}
		v := values{}.with("a", text)
		for _, written := range []string{literal(text), "{a}"} {
			if got, err := v.expand(written, nil); got != text || err != nil {
				t.Fatalf("%q gave %q, %v; want %q", written, got, err, text)
			}
		}
	})
}
