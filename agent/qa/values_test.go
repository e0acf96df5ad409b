package qa

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/turnout/turnout/agent"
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

func BenchmarkConceal(b *testing.B) {
	var known values
	for i := range 50 {
		known = append(known, agent.Fact{Name: fmt.Sprint("fact", i), Value: fmt.Sprint("customer number ", i)})
	}
	for b.Loop() {
		known.conceal("Orders of Customer Number 42 | 3 items | sent on the first of May | $120.00")
	}
}

func TestFactsCannotDoubleWithoutEnd(t *testing.T) {
	v := values{}.with("a", "x")
	for range 40 {
		doubled, err := v.expand("{a}{a}", nil)
		if err != nil {
			return
		}
		if v = v.with("a", doubled); len(doubled) > maxFilledBytes {
			t.Fatalf("filled in %d bytes", len(doubled))
		}
	}
}
