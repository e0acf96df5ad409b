package labelled

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

func TestTablesAsPeopleSaveThem(t *testing.T) {
	want := []Row{{Text: `Hi, my 5" screen`, Label: "repair"}, {Text: "weather"}}
	for name, text := range map[string]string{
		"clean":                "text,label\n\"Hi, my 5\"\" screen\",repair\nweather,\n",
		"semicolons":           "text;label\r\nHi, my 5\" screen;repair\r\nweather;\r\n",
		"tabs":                 "text\tlabel\nHi, my 5\" screen\trepair\nweather\t",
		"old Mac line ends":    "text|label\rHi, my 5\" screen|repair\rweather|\r",
		"a separator hint":     "sep=;\ntext;label\nHi, my 5\" screen;repair\nweather;\n",
		"a title and gaps":     "Messages, March;\n;\n\ntext;label\n;\nHi, my 5\" screen;repair\n \nweather;\n;\n",
		"other names":          "ID, INTENT , User_Message\n1, repair, \"Hi, my 5\"\" screen\"\n2,, weather \n",
		"spare columns":        ";Utterances;Labels;;\n;Hi, my 5\" screen;repair;;\n;weather;;;\n",
		"two files end on end": "text;label\nHi, my 5\" screen;repair\nText;Label\nweather;\n",
	} {
		got, err := Parse("t.csv", []byte(text), Columns{})
		if diff := cmp.Diff(want, got, cmpopts.IgnoreFields(Row{}, "Line")); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func TestColumnsByName(t *testing.T) {
	got, err := Parse("t.csv", []byte("title\nBody,category,intent\n\"two\nlines\",a,b\nmore,c,d\n"), Columns{Text: "body", Label: "Intent"})
	want := []Row{{Text: "two\nlines", Label: "b", Line: 3}, {Text: "more", Label: "d", Line: 5}}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestWhatIsAmbiguousIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		"":                                  "t.csv: the file is empty",
		"text,label\n":                      "t.csv: there are no messages",
		"hello,greeting\n":                  "t.csv: no header names a message column",
		"text,category,intent\na,b,c\n":     `t.csv: both "category" and "intent" could hold the labels`,
		"text,label\na,b\nHi, there,b\n":    "t.csv:3: this row has 3 cells under 2 columns",
		"text,label\na,b\nTotal: 1\n":       `t.csv:3: this row lacks its "label" cell`,
		"text,label\n,b\n":                  `t.csv:2: this row has nothing under "text"`,
		"label,text\na,\"open\nb,swallowed": "t.csv:2: a quote is not closed",
	} {
		if _, err := Parse("t.csv", []byte(text), Columns{}); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q:\n got %v\nwant %s", text, err, want)
		}
	}
}

func TestFold(t *testing.T) {
	for pair, same := range map[[2]string]bool{
		{"Card-Arrival.", "card_arrival"}: true,
		{"caf\u00e9", "cafe\u0301"}:       true,
		{"-1", "1"}:                       false,
		{"A-", "A"}:                       false,
	} {
		if got := Fold(pair[0]) == Fold(pair[1]); got != same {
			t.Errorf("%q: same is %v", pair, got)
		}
	}
}

func TestRelabellingARowMakesNoFormulaOfItsText(t *testing.T) {
	const text = "text,label,note\n\" =A1\",old,\" @note\"\n"
	got, err := Rewrite([]byte(text), []Row{{Text: "=A1", Label: "old"}}, []Row{{Text: "=A1", Label: "new"}})
	if want := strings.Replace(text, "old", "new", 1); string(got) != want || err != nil {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}
