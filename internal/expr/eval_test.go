package expr_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/turnout/turnout/internal/expr"
)

func TestEvalTellsTheUnknownFromTheWrong(t *testing.T) {
	scope := expr.Scope{Types: map[string]expr.Type{"o": expr.Object, "unset": expr.Number}}
	variables := map[string]any{"o": map[string]any{
		"n": 5.0, "text": "900", "none": nil, "id": 9007199254740993.0, "exact": 9007199254740991.0,
		"gaps": []any{1.0, nil}, "long": slices.Repeat([]any{1.0}, 1000),
	}}
	for source, want := range map[string]string{
		`o.n * 2.0`:       "10",
		`o.none == null`:  "true",
		`o.exact`:         "9.007199254740991e+15",
		`o.id > 0`:        "true",
		`unset > 1`:       "<nil>",
		`o.absent > 1`:    "<nil>",
		`o.none > 1`:      "<nil>",
		`o.none.name`:     "<nil>",
		`size(o.none)`:    "<nil>",
		`o.gaps[7]`:       "<nil>",
		`[1][int(o.n)]`:   "<nil>",
		`o.gaps[1] + 1.0`: "<nil>",

		`o.n * 2`:                            `in "o.n * 2", its types do not fit`,
		`o.text > 50`:                        "its types do not fit",
		`int(o.text + "x")`:                  "conversion",
		`o.n / 0.0`:                          "is no number",
		`o.id`:                               "too large to be exact",
		`{"ids": [o.id]}`:                    "too large to be exact",
		`o.long.all(a, o.long.all(b, a==b))`: "more than 100000 units",
	} {
		e, err := scope.Compile(source)
		if err != nil {
			t.Fatal(err)
		}
		value, err := e.Eval(variables)
		if err == nil && fmt.Sprint(value) != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, %v; want %s", source, value, err, want)
		}
	}

	guard, err := scope.Guard("o.text")
	if err != nil {
		t.Fatal(err)
	}
	if value, err := guard.Eval(variables); err == nil {
		t.Errorf("a guard that is text gives %v", value)
	}
}
