package app

import (
	"testing"

	"github.com/turnout/turnout/agent"
)

func TestATableAsJSONLosesNoCell(t *testing.T) {
	for want, table := range map[string]agent.Table{
		`[{"z":"<1>","a":"2"},{"z":"3"}]`: {Columns: []string{"z", "a"}, Rows: [][]string{{"<1>", "2"}, {"3"}}},
		`[["a","a"],["1","2"]]`:           {Columns: []string{"a", "a"}, Rows: [][]string{{"1", "2"}}},
		`[["a"],["1","2"]]`:               {Columns: []string{"a"}, Rows: [][]string{{"1", "2"}}},
		`[["1"]]`:                         {Rows: [][]string{{"1"}}},
		`[]`:                              {Columns: []string{"a"}},
	} {
		if got, err := FormatTable(table, "json"); got != want+"\n" || err != nil {
			t.Errorf("got %s, %v; want %s", got, err, want)
		}
	}
}
