package flow

import (
	"encoding/json"
	"errors"
	"strconv"
	"strings"

	"github.com/turnout/turnout/internal/expr"
)

// A template is a reply: runs of text, each followed by a blank or by nothing.
type template []templatePart

type templatePart struct {
	text, source string
	blank        *expr.Expr
	place        *string // of the reply in the file
}

// template compiles the text that ptr points to.
func (f *Flow) template(ptr *string) (template, error) {
	var t template
	for rest := *ptr; rest != ""; {
		text, after, opens := strings.Cut(rest, "{{")
		if !opens || len(f.def.Data)+len(f.fields) == 0 {
			return append(t, templatePart{text: rest}), nil
		}
		source, after, closes := strings.Cut(after, "}}")
		blank, err := f.scope.Compile(source)
		if !closes {
			err = errors.New(`a "{{" is not closed; add "}}"`)
		}
		if err != nil {
			return nil, f.source.Errorf(ptr, "%w", err)
		}
		t, rest = append(t, templatePart{text, strings.TrimSpace(source), blank, ptr}), after
	}
	return t, nil
}

// render fills in a template. What is not known is left blank.
func (r *run) render(t template) string {
	var b strings.Builder
	for _, part := range t {
		b.WriteString(part.text)
		if part.blank != nil {
			b.WriteString(r.show(part.source, r.eval(part.blank, part.place)))
		}
	}
	return b.String()
}

func (f *Flow) show(name string, value any) string {
	if fields := f.fields[name]; len(fields) > 0 && value != nil {
		return fields[len(fields)-1].Show(value)
	}
	switch value := value.(type) {
	case nil:
		return ""
	case string:
		return value
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	text, _ := json.Marshal(value) // it is of JSON's own types
	return string(text)
}
