package expr_test

import (
	"testing"

	"github.com/turnout/turnout/internal/expr"
)

func TestANumberEqualsAWholeOne(t *testing.T) {
	scope := expr.Scope{Types: map[string]expr.Type{"n": expr.Number, "note": expr.Text}}
	for _, source := range []string{`n == 2`, `n!=-3 && n != 2.5`, `n == 2 && note == "x == 1"`, `note == 'x == 1' && note != "" && n == 2`} {
		guard, err := scope.Guard(source)
		if err != nil {
			t.Errorf("%s: %v", source, err)
		} else if got, _ := guard.Eval(map[string]any{"n": 2.0, "note": "x == 1"}); got != true {
			t.Errorf("%s is %v", source, got)
		}
	}
}
