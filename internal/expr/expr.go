// Package expr compiles and evaluates a flow's CEL: guards, arguments and the
// blanks in replies.
package expr

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"cel.dev/cel-go/cel"

	"github.com/turnout/turnout/internal/lazy"
	"github.com/turnout/turnout/internal/spell"
)

// maxCost stops an expression that loops over large data, after some milliseconds.
const maxCost = 100_000

// maxExpressions bounds the time and memory of loading a flow, as each takes some 3 KB.
const maxExpressions = 50_000

// A Type is what a name may hold.
type Type string

// The types, which are those of JSON.
const (
	Text   Type = "text"
	Number Type = "number"
	Bool   Type = "bool"
	List   Type = "list"
	Object Type = "object"
)

// Phrase returns the type as a sentence has it, such as "an object".
func (t Type) Phrase() string {
	switch t {
	case Text:
		return "text"
	case Object:
		return "an object"
	}
	return "a " + string(t)
}

// TypeOf returns the type of a value that was decoded from JSON, or "" for null.
func TypeOf(value any) Type {
	switch value.(type) {
	case string:
		return Text
	case float64:
		return Number
	case bool:
		return Bool
	case []any, []string:
		return List
	case map[string]any:
		return Object
	}
	return ""
}

// A Scope is the names that expressions may use.
type Scope struct {
	Types map[string]Type
	env   *cel.Env // made on first use, as most flows have no expression
	count int      // of the expressions compiled
}

// An Expr is a checked expression. It is safe for concurrent use.
type Expr struct {
	program cel.Program
	result  *cel.Type
	source  string
	guard   bool
}

var (
	// wholeEquality finds "== 2", and whatever must be stepped over to tell it: quoted text, and "== 2.5".
	wholeEquality = lazy.Compile(`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[=!]= *-?\d[\w.]*`)
	undeclared    = lazy.Compile(`undeclared reference to '(.+?)'`)
)

// eased lets source compare a number with a whole one for equality, which CEL's
// checker refuses though it evaluates well.
func eased(source string) string {
	return wholeEquality.ReplaceAllStringFunc(source, func(match string) string {
		operator, operand := match[:2], strings.TrimSpace(match[2:])
		if _, err := strconv.Atoi(operand); err != nil {
			return match
		}
		return operator + " dyn(" + operand + ")"
	})
}

// Compile checks source against the scope.
func (s *Scope) Compile(source string) (*Expr, error) {
	if s.count++; s.count > maxExpressions {
		return nil, fmt.Errorf("the flow has more than %d guards, arguments and blanks; split it", maxExpressions)
	}
	if err := s.open(); err != nil {
		return nil, err
	}
	ast, issues := s.env.Compile(source)
	if issues.Err() != nil {
		if other, more := s.env.Compile(eased(source)); more.Err() == nil {
			ast, issues = other, nil
		}
	}
	if issues.Err() != nil {
		return nil, s.explain(source, issues.Errors()[0].Message)
	}
	program, err := s.env.Program(ast, cel.CostLimit(maxCost))
	return &Expr{program: program, result: ast.OutputType(), source: strings.TrimSpace(source)}, err
}

// Guard is [Scope.Compile] for an expression that must be true or false.
func (s *Scope) Guard(source string) (*Expr, error) {
	e, err := s.Compile(source)
	if err != nil {
		return nil, err
	}
	if !e.result.IsAssignableType(cel.BoolType) {
		return nil, fmt.Errorf("%q is not true or false; compare it with something", source)
	}
	e.guard = true
	return e, nil
}

func (s *Scope) open() (err error) {
	if s.env != nil {
		return nil
	}
	types := map[Type]*cel.Type{
		Text: cel.StringType, Number: cel.DoubleType, Bool: cel.BoolType,
		List: cel.ListType(cel.DynType), Object: cel.MapType(cel.StringType, cel.DynType),
	}
	options := []cel.EnvOption{cel.CrossTypeNumericComparisons(true)}
	for name, t := range s.Types {
		options = append(options, cel.Variable(name, types[t]))
	}
	s.env, err = cel.NewEnv(options...)
	return err
}

func (s *Scope) explain(source, message string) error {
	if name := undeclared.FindStringSubmatch(message); name != nil {
		return fmt.Errorf("in %q, %q is not collected or declared; %s", source, name[1], spell.Advice(name[1], slices.Sorted(maps.Keys(s.Types))))
	}
	remedy := "correct the expression"
	if strings.Contains(message, "double") && strings.Contains(message, "int") {
		remedy = "write whole numbers like 2.0"
	}
	return fmt.Errorf("in %q, %s; %s", source, message, remedy)
}
