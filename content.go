package turnout

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/turnout/turnout/internal/plainjson"
)

// Content is something that a model reads: text, or a JSON object or array
// whose keys keep their order. The zero value is no content, and is JSON null.
type Content struct {
	value      string
	structured bool // value is compact JSON, not text
}

// Text returns s as content.
func Text(s string) Content { return Content{value: s} }

// JSON returns v, which must encode as a string, an object or an array, as
// content. Use a struct, not a map, where the order of the keys matters.
func JSON(v any) (Content, error) {
	data, err := plainjson.Marshal(v)
	if err != nil {
		return Content{}, fmt.Errorf("encoding content: %w", err)
	}
	var c Content
	err = json.Unmarshal(data, &c)
	return c, err
}

// IsZero reports whether there is no content.
func (c Content) IsZero() bool { return c == Content{} }

// IsText reports whether c is text rather than an object or an array.
func (c Content) IsText() bool { return !c.structured }

// String returns the text, or the compact JSON of an object or an array.
func (c Content) String() string { return c.value }

// MarshalJSON implements [json.Marshaler].
func (c Content) MarshalJSON() ([]byte, error) {
	switch {
	case c.IsZero():
		return []byte("null"), nil
	case c.structured:
		return []byte(c.value), nil
	}
	return plainjson.Marshal(c.value) // escaping is left to the encoder that called us
}

// UnmarshalJSON implements [json.Unmarshaler].
func (c *Content) UnmarshalJSON(data []byte) error {
	var buf bytes.Buffer
	if err := json.Compact(&buf, data); err != nil {
		return err
	}
	switch buf.Bytes()[0] {
	case 'n', '"':
		*c = Content{}
		return json.Unmarshal(data, &c.value)
	case '{', '[':
		*c = Content{value: buf.String(), structured: true}
		return nil
	}
	return errors.New("content must be a string, an object or an array")
}
