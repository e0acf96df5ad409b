package collect

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A Field is a value to collect, as a flow file states it.
type Field struct {
	Name string `json:"name" file:"key"`
	// Type is number, money, date, email, phone, pattern, text or choice.
	Type string `json:"type" file:"short"`
	// Ask is said while the value is missing.
	Ask string `json:"ask,omitempty"`
	// About says what the value is, where its name does not.
	About   string   `json:"about,omitempty"`
	Pattern string   `json:"pattern,omitempty"`
	Choices []string `json:"choices,omitempty" file:"inline"`
}

// The types of field. Those that have a shape are called as their [span.Kind] is.
const (
	typeNumber  = "number"
	typeMoney   = "money"
	typeDate    = "date"
	typeEmail   = "email"
	typePhone   = "phone"
	typePattern = "pattern"
	typeText    = "text"
	typeChoice  = "choice"
)

var types = []string{typeNumber, typeMoney, typeDate, typeEmail, typePhone, typePattern, typeText, typeChoice}

// Check says what is wrong with the field, if anything.
func (f Field) Check() error {
	switch {
	case !slices.Contains(types, f.Type):
		return fmt.Errorf("type %q is not one of %s", f.Type, strings.Join(types, ", "))
	case (f.Type == typePattern) != (f.Pattern != ""):
		return errors.New("`type: pattern` and `pattern` go together; give both or neither")
	case (f.Type == typeChoice) != (len(f.Choices) > 0):
		return errors.New("`type: choice` and `choices` go together; give both or neither")
	}
	seen := map[string]bool{"": true, wording.None: true}
	for _, choice := range f.Choices {
		key := strings.ToLower(tidy(choice))
		if seen[key] {
			return fmt.Errorf("choice %q is empty, reserved or listed twice; reword or remove it", choice)
		}
		seen[key] = true
	}
	pattern, err := regexp.Compile(f.Pattern)
	if err != nil {
		return fmt.Errorf("the pattern is not a regular expression: %w", err)
	}
	if f.Pattern != "" && pattern.MatchString("") {
		return fmt.Errorf("pattern %q matches empty text; make it need a character", f.Pattern)
	}
	return nil
}

// Numeric reports whether the field's value is a float64 rather than a string.
func (f Field) Numeric() bool { return f.Type == typeNumber || f.Type == typeMoney }

// Show returns a value of the field as a reply says it. An amount that is not whole has two decimals.
func (f Field) Show(value any) string {
	n, ok := value.(float64)
	if !ok {
		return fmt.Sprint(value)
	}
	text := strconv.FormatFloat(n, 'f', -1, 64)
	if f.Type == typeMoney && n != math.Trunc(n) && text[len(text)-2] == '.' {
		text += "0"
	}
	return text
}

// Accept returns a value that came from no message in the form that a collected one
// would have, or says why the field cannot hold it. It checks text, and passes a number.
func (f Field) Accept(value any) (any, error) {
	text, isText := value.(string)
	if !isText || f.Type == typeText {
		return value, nil
	}
	var accepted any
	var wanted string
	switch text = tidy(text); f.Type {
	case typeDate:
		accepted, wanted = isoDate(text), "a date like 2027-03-14"
	case typeEmail:
		accepted, wanted = email(text), "an email address"
	case typePhone:
		accepted, wanted = phone(text), fmt.Sprintf("a phone number of %d to %d digits", minPhoneDigits, maxPhoneDigits)
	case typePattern:
		accepted, wanted = f.matching(text), "text that matches "+f.Pattern
	case typeChoice:
		accepted, wanted = f.choice(text), "one of "+strings.Join(f.Choices, ", ")
	}
	if accepted == nil {
		return nil, fmt.Errorf("%q must be %s, or null while it is unknown", f.Name, wanted)
	}
	return accepted, nil
}

// matching returns text in the case that the field's pattern wants, or nil. Only a code, with
// a digit, is recased: otherwise any word of six letters would match [A-Z]{6}.
func (f Field) matching(text string) any {
	whole, err := regexp.Compile(`^(?:` + f.Pattern + `)$`)
	if err != nil {
		return nil // Check reports it
	}
	for _, form := range []string{text, strings.ToUpper(text), strings.ToLower(text)} {
		if whole.MatchString(form) && (form == text || strings.ContainsAny(text, "0123456789")) {
			return form
		}
	}
	return nil
}

// choice returns the choice that text spells in any letter case, or nil.
func (f Field) choice(text string) any {
	for _, choice := range f.Choices {
		if strings.EqualFold(tidy(choice), text) {
			return choice
		}
	}
	return nil
}

// label is what a model is told that the field is.
func (f Field) label() string {
	if f.About != "" {
		return f.About
	}
	return strings.Join(words(f.Name), " ")
}
