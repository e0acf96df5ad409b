package convert_test

import (
	"slices"
	"testing"

	"github.com/turnout/turnout/flow/convert"
)

func TestAMessageUnderTwoLabelsIsNoted(t *testing.T) {
	all, err := convert.Parse("t.csv", []byte("text,label\nWhere is it?,delivery\nWhere is it?,delivery\nWhere is it?,refund\n"), convert.Options{})
	if err != nil {
		t.Fatal(err)
	}
	want := []string{`Rows that repeat a message under another label (1) are all kept: line 4 has "refund" where line 2 has "delivery". Keep one of each.`}
	if !slices.Equal(all[0].Notes, want) {
		t.Errorf("the notes are %q", all[0].Notes)
	}
}
