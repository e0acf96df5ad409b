package workspace_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/turnout/turnout/flow/suite"
	"github.com/turnout/turnout/internal/fault"
)

func leadsTo(say, state string) suite.Case {
	return suite.Case{Turns: []suite.Step{{Say: say, State: []string{state}}}}
}

func TestATableStaysATableWhileItsCasesFit(t *testing.T) {
	const head = "Exported in May\r\nid;Message;Intent;note\r\n"
	f := open(t, "door.yaml", door, "door.test.csv", head+"1;\"knock\";Wide Open;loud\r\n;;;\r\n2;ring;;=B2\r\n3;wave;;\r\n4;knock;shut;")
	file := must(f.CasesFile("door"))
	cases := file.Cases
	cases = []suite.Case{cases[0], leadsTo("ring", "shut"), cases[3]}
	must(f.SaveCases("door", file.Revision, cases))
	must(f.AddCase("door", leadsTo("=A1; b", "shut")))
	const table = head + "1;\"knock\";Wide Open;loud\r\n;;;\r\n2;ring;shut;=B2\r\n4;knock;shut;\r\n;\" =A1; b\";shut;\r\n"
	f.holds("door.test.csv", table)

	tagged := leadsTo("bang", "wide_open")
	tagged.Tags = []string{"rude"}
	file = must(f.AddCase("door", tagged))
	if file.Format != "yaml" || len(file.Cases) != 5 || file.Cases[3].Name != "=A1; b" {
		t.Errorf("got %+v", file)
	}
	f.holds("door.test.csv.bak", table)
}

func TestSavingCasesKeepsCommentsAndAddsNoNames(t *testing.T) {
	const text = `cases:
  # Seen in May.
  - turns:
      - {say: knock, state: wide_open} # twice, really

  - name: Quiet
    turns:
      - say: hello
        moved: no
`
	f := open(t, "door.yaml", door, "door.test.yaml", text)
	file := must(f.CasesFile("door"))
	file.Cases[0].Turns = leadsTo("tap", "wide_open").Turns
	must(f.SaveCases("door", file.Revision, file.Cases))
	again := leadsTo("hm", "shut")
	again.Name = "Quiet"
	must(f.AddCase("door", again))
	f.holds("door.test.yaml", strings.Replace(text, "knock", "tap", 1)+"\n  - name: Quiet (2)\n    turns:\n      - say: hm\n        state: shut\n")
}

func TestCasesThatMissAStateAreMendedOneByOne(t *testing.T) {
	f := open(t, "door.yaml", door, "door.test.csv", "text,label\nknock,ajar\nring,ajar\n")
	if _, err := f.Cases("door"); !errors.Is(err, fault.ErrInvalid) {
		t.Errorf("the cases gave %v", err)
	}
	file := must(f.CasesFile("door"))
	for i, say := range []string{"knock", "ring"} {
		if file.Error == nil || file.Error.Line != i+2 {
			t.Fatalf("the error is %+v", file.Error)
		}
		file = must(f.SaveCases("door", file.Revision, slices.Replace(file.Cases, i, i+1, leadsTo(say, "wide_open"))))
	}
	must(f.Cases("door"))
}

func TestCasesThatCannotBeReadAreNotWrittenOver(t *testing.T) {
	const text = "cases:\n  - turns: [\n"
	f := open(t, "door.yaml", door, "door.test.yaml", text)
	if _, err := f.SaveCases("door", must(f.CasesFile("door")).Revision, nil); !errors.Is(err, fault.ErrInvalid) {
		t.Errorf("the save gave %v", err)
	}
	f.holds("door.test.yaml", text)
}

func TestTheFormatOfCasesIsOneThatTheAPIDeclares(t *testing.T) {
	const table, cases = "text\tlabel\nknock\tshut\n", `{"cases": [{"turns": [{"say": "knock", "state": "shut"}]}]}`
	for ext, want := range map[string]string{".tsv": "csv", ".CSV": "csv", ".YML": "yaml", ".JSON": "json"} {
		text := cases
		if want == "csv" {
			text = table
		}
		if got := must(open(t, "door.yaml", door, "door.test"+ext, text).CasesFile("door")); got.Format != want || len(got.Cases) != 1 {
			t.Errorf("%s: got %+v, want %s", ext, got, want)
		}
	}
}
