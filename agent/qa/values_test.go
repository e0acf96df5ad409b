package qa

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestConcealIsUndoneByExpand(t *testing.T) {
	word := rapid.SampledFrom([]string{"ada", "ada lane", "2", "{who}", "{{n}}", "{", "}", "é", "lanes", " ", "-", "/"})
	rapid.Check(t, func(t *rapid.T) {
		known := values{}.with("who", word.Draw(t, "who")).with("n", word.Draw(t, "n"))
		text := strings.Join(rapid.SliceOf(word).Draw(t, "text"), " ")
		if got, err := known.expand(known.conceal(text), nil); err != nil || got != text {
			t.Fatalf("%q became %q and then %q: %v", text, known.conceal(text), got, err)
		}
	})
}

func TestAnotherBaseURLMovesOnlyTheSuitesOwnSite(t *testing.T) {
	for _, test := range []struct{ written, start, want string }{
		{"https://shop.example", "cart", "http://stage/v2/cart"},
		{"https://shop.example", "https://shop.example/cart?a=1", "http://stage/v2/cart?a=1"},
		{"https://shop.example", "https://shop.example.org/", "https://shop.example.org/"},
		{"https://shop.example", "/go?to=https://x/", "http://stage/v2/go?to=https://x/"},
		{"", "https://shop.example/cart", "http://stage/v2/cart"},
	} {
		sc := scope{Options: &Options{BaseURL: "http://stage/v2/"}, base: "http://stage/v2", written: test.written}
		if got, err := sc.address(test.start); got != test.want || err != nil {
			t.Errorf("%s became %s: %v", test.start, got, err)
		}
	}
}
