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

var types = []string{"number", "money", "date", "email", "phone", "pattern", "text", "choice"}

// Check says what is wrong with the field, if anything.
func (f Field) Check() error {
	switch {
	case !slices.Contains(types, f.Type):
		return fmt.Errorf("type %q is not one of %s", f.Type, strings.Join(types, ", "))
	case (f.Type == "pattern") != (f.Pattern != ""):
		return errors.New("`type: pattern` and `pattern` go together; give both or neither")
	case (f.Type == "choice") != (len(f.Choices) > 0):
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
func (f Field) Numeric() bool { return f.Type == "number" || f.Type == "money" }

// Show returns a value of the field as a reply says it. An amount that is not whole has two decimals.
func (f Field) Show(value any) string {
	n, ok := value.(float64)
	if !ok {
		return fmt.Sprint(value)
	}
	text := strconv.FormatFloat(n, 'f', -1, 64)
	if f.Type == "money" && n != math.Trunc(n) && text[len(text)-2] == '.' {
		text += "0"
	}
	return text
}

// label is what a model is told that the field is.
func (f Field) label() string {
	if f.About != "" {
		return f.About
	}
	return strings.Join(words(f.Name), " ")
}

// mentions reports whether a word that carries meaning is among those of text.
func mentions(text, word string) bool {
	return !filler(word) && slices.ContainsFunc(words(text), func(w string) bool {
		return strings.TrimSuffix(w, "s") == strings.TrimSuffix(word, "s")
	})
}

// namedBy reports whether the words right beside a mention name the field, as in "the total is 30" and "4 guests".
func (f Field) namedBy(m mention) bool {
	terms, name := f.Name+" "+f.About, " "+strings.Join(words(f.Name), " ")
	if f.Numeric() && (mentions(terms, m.next()) || m.follows && !filler(m.next())) {
		return mentions(terms, m.next())
	}
	for lead := words(m.lead); len(lead) > 0; lead = lead[:len(lead)-1] {
		if strings.HasSuffix(" "+strings.Join(lead, " "), name) {
			return true
		}
		if last := lead[len(lead)-1]; !filler(last) {
			return mentions(terms, last)
		}
	}
	return false
}
