package expr

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"

	"cel.dev/cel-go/interpreter"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/turnout/turnout/internal/lazy"
)

// maxExact is the greatest whole number that no other is rounded to on becoming a double.
const maxExact = 1<<53 - 1

// missing matches CEL's errors for a name, key or item that is not there. It exports no type for them.
var missing = lazy.Compile(`^(?:no such attribute|no such key|index out of bounds|index '.*' out of range)`)

// Eval returns the expression's value as JSON would decode it, or nil if it needs
// something that the variables lack or hold as null. Whatever else keeps it from
// a right answer is an error, lest that pass for a false guard or an empty argument.
func (e *Expr) Eval(variables map[string]any) (any, error) {
	value, err := e.eval(variables)
	if err == nil {
		return value, nil
	}
	if _, stopped := errors.AsType[interpreter.EvalCancelledError](err); stopped {
		return nil, fmt.Errorf("%q takes more than %d units of CEL's cost; give it less data", e.source, maxCost)
	}
	// CEL has the same error for a null as for a wrong type, so see whether it stays without the nulls.
	if _, err = e.eval(withoutNulls(variables).(map[string]any)); err == nil {
		return nil, nil
	}
	if strings.HasPrefix(err.Error(), "no such overload") {
		err = errors.New("its types do not fit; check those of the data, and in arithmetic write whole numbers like 2.0")
	}
	return nil, fmt.Errorf("in %q, %w", e.source, err)
}

func (e *Expr) eval(variables map[string]any) (any, error) {
	result, _, err := e.program.Eval(variables)
	if err != nil {
		if missing.MatchString(err.Error()) {
			return nil, nil
		}
		return nil, err
	}
	native, err := result.ConvertToNative(reflect.TypeFor[*structpb.Value]())
	if err != nil {
		return nil, err
	}
	if err := checkNumbers(native.(*structpb.Value)); err != nil {
		return nil, err
	}
	value := native.(*structpb.Value).AsInterface()
	if t := TypeOf(value); e.guard && t != Bool && t != "" {
		return nil, fmt.Errorf("the result is %s, not true or false; compare it with something", t.Phrase())
	}
	return value, nil
}

// checkNumbers refuses a number that JSON cannot hold, or that may not be the one the application sent.
func checkNumbers(value *structpb.Value) error {
	switch n := value.GetNumberValue(); {
	case math.IsNaN(n) || math.IsInf(n, 0):
		return errors.New("the result is no number, as after dividing by 0; guard against that")
	case math.Abs(n) > maxExact:
		return errors.New("a number is too large to be exact; supply a long id as text")
	}
	for _, part := range slices.AppendSeq(slices.Clip(value.GetListValue().GetValues()), maps.Values(value.GetStructValue().GetFields())) {
		if err := checkNumbers(part); err != nil {
			return err
		}
	}
	return nil
}

func withoutNulls(value any) any {
	switch value := value.(type) {
	case map[string]any:
		kept := map[string]any{}
		for key, part := range value {
			if part != nil {
				kept[key] = withoutNulls(part)
			}
		}
		return kept
	case []any:
		var kept []any
		for _, part := range value {
			if part != nil {
				kept = append(kept, withoutNulls(part))
			}
		}
		return kept
	}
	return value
}
