// Package prose takes text apart for the embedded model: into words, passages
// and topics. Words are split in any script, and all else assumes English.
package prose

import (
	"encoding/json"
	"strings"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/internal/lazy"
)

// MaxBytes is how much of a text is read. The encoder stops sooner.
const MaxBytes = 8 << 10

// Clip returns as much of text as is read.
func Clip(text string) string {
	return strings.ToValidUTF8(strings.TrimSpace(text[:min(len(text), MaxBytes)]), "")
}

// Of returns content's text or, of JSON, its string values without the keys.
func Of(content turnout.Content) string {
	if content.IsText() {
		return content.String()
	}
	var values []string
	text := content.String()
	dec := json.NewDecoder(strings.NewReader(text))
	for token, err := dec.Token(); err == nil; token, err = dec.Token() {
		if s, ok := token.(string); ok && !strings.HasPrefix(text[dec.InputOffset():], ":") {
			values = append(values, s)
		}
	}
	return strings.Join(values, "\n")
}

var (
	camelHump = lazy.Compile(`(\p{Ll})(\p{Lu})`)
	idJoints  = strings.NewReplacer("_", " ", "-", " ", ".", " ", "/", " ")
)

// Name returns what an option is called, as words.
func Name(o turnout.Option) string {
	if o.Name != "" {
		return o.Name
	}
	return idJoints.Replace(camelHump.ReplaceAllString(o.ID, "$1 $2"))
}
