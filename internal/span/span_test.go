package span

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestCut(t *testing.T) {
	for text, want := range map[string]string{
		`type "Hi, there!" or 'it's ok' but don't`:       "quoted Hi, there!; quoted it's ok; name Hi",
		"mail ada@example.org, see https://a.example/x.": "email ada@example.org; url https://a.example/x",
		"from 3 March 2027 to 04/05/2027 at 9:30 pm":     "date 3 March 2027; date 04/05/2027; time 9:30 pm",
		"pay $1,200.50 or 30 euros, not -4.5%":           "money $1,200.50; money 30 euros; number -4.5%",
		"ring +44 20 7946 0958 or (555) 010-4477":        "phone +44 20 7946 0958; phone (555) 010-4477",
		"order B-77 and #1042 of os.path in 3.11.2":      "code B-77; code #1042; code os.path; code 3.11.2",
		"fly to São Paulo with 2 bags":                   "number 2; name São Paulo",
	} {
		var got []string
		for _, s := range Cut(text) {
			got = append(got, fmt.Sprint(s.Kind, " ", s.Text))
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%s\n got %s\nwant %s", text, strings.Join(got, "; "), want)
		}
	}
}

func TestPhrases(t *testing.T) {
	got := Texts(Phrases("find red shoes, then red.", 2))
	if want := []string{"find red shoes", "find", "red", "shoes", "then", "find red", "red shoes", "then red"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestASpanIsAlwaysTheTextsOwn(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.OneOf(rapid.String(), rapid.StringMatching(`[A-Za-z0-9 "'$.,:@/-]{0,60}`)).Draw(t, "text")
		for _, s := range append(Cut(text), Phrases(text, 3)...) {
			if s.Text == "" || text[s.Start:s.End] != s.Text {
				t.Fatalf("got %+v", s)
			}
		}
	})
}
