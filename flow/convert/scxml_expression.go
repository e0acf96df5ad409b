package convert

import (
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/internal/lazy"
)

// constant returns an attribute, or its "expr" twin if that needs no script to work out.
func (e *element) constant(attr string) (string, bool) {
	if expr := e.attrs[attr+"expr"]; expr != "" {
		return unquote(strings.TrimSpace(expr))
	}
	return e.attrs[attr], true
}

const quoted = `'[^'\\]*'|"[^"\\]*"`

var (
	quotedText = lazy.Compile(`^(?:` + quoted + `)$`)
	// condToken matches what means the same in ECMAScript and CEL, and any other character alone.
	condToken = lazy.Compile(`In\(\s*(?:` + quoted + `)\s*\)|` + quoted + `|[\w.]+|[=!]==?|[<>]=?|&&|\|\||(?s:.)`)
	condSame  = lazy.Compile(`^(true|false|\d+(\.\d+)?|[<>]=?|&&|\|\||[!()]|\s)$`)
)

func unquote(expr string) (string, bool) {
	if !quotedText.MatchString(expr) {
		return "", false
	}
	return expr[1 : len(expr)-1], true
}

// stateTested returns the id in a token such as In('id').
func stateTested(token string) (string, bool) {
	argument, isTest := strings.CutPrefix(token, "In(")
	id, ok := unquote(strings.TrimSpace(strings.TrimSuffix(argument, ")")))
	return id, isTest && ok
}

// declare makes a datum of a <data> whose value is a literal.
func (r *scxmlReader) declare(e *element) {
	datum := flow.Datum{Name: e.attrs["id"], Default: strings.TrimSpace(e.attrs["expr"])}
	if text, ok := unquote(datum.Default); ok {
		datum.Type, datum.Default = "text", text
	} else if gjson.Valid(datum.Default) {
		switch value := gjson.Parse(datum.Default); {
		case value.IsBool():
			datum.Type = "bool"
		case value.IsArray():
			datum.Type = "list"
		case value.IsObject():
			datum.Type = "object"
		case value.Type == gjson.Number:
			datum.Type = "number"
		}
	}
	if datum.Type == "" || !r.free(datum.Name) {
		r.leaveOut(e)
		return
	}
	r.addData(datum)
}

// guard translates a transition's cond: In(), data, literals, comparisons and logic.
func (r *scxmlReader) guard(e *element) string {
	cond := strings.TrimSpace(e.attrs["cond"])
	if cond == "" {
		return ""
	}
	if guard, ok := r.translate(cond); ok {
		return guard
	}
	return r.standIn(e.place(), strconv.Quote(cond), "cond_line_"+strconv.Itoa(e.line))
}

func (r *scxmlReader) translate(cond string) (string, bool) {
	var guard, trial strings.Builder // the trial names no state, and so can be checked alone
	for _, token := range condToken.FindAllString(cond, -1) {
		if id, ok := stateTested(token); ok && r.byID[id] != nil {
			if token == cond {
				return isActive(id), true
			}
			guard.WriteString("(" + isActive(id) + ")")
			trial.WriteString("true")
			continue
		}
		switch {
		case strings.HasPrefix(token, "==") || strings.HasPrefix(token, "!="):
			token = token[:2]
		case !condSame.MatchString(token) && !quotedText.MatchString(token) && r.scope.Types[token] == "":
			return "", false
		}
		guard.WriteString(token)
		trial.WriteString(token)
	}
	_, err := r.scope.Guard(trial.String())
	return guard.String(), err == nil
}
